// Finds a result or a page by the words of its title, id or alias, to go there in the graph.

import { go, itemEntry } from "./explorer-panel.js";
import { grouped, tag } from "./library-data.js";

const SHOWN = 12;
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

export function attachFinder(box, library) {
  const [input, list] = box.children;
  let entries;

  function everything() {
    const names = grouped(library.named.keys(), (name) => library.named.get(name));
    return [...library.items, ...library.pages].map((found) => {
      const known = (names.get(found) ?? [found.id]).map(folded);
      return {
        found,
        names: known,
        title: folded(found.title),
        text: folded(`${found.title} ${known.join(" ")}`),
      };
    });
  }

  function update() {
    const typed = folded(input.value).trim();
    const words = typed.split(/\s+/);
    const cost = ({ names, title }) =>
      names.includes(typed)
        ? 0
        : title.length + 200 * !title.includes(typed) + 40 * !title.startsWith(typed);
    const hits = typed
      ? (entries ??= everything()).filter(({ text }) => words.every((word) => text.includes(word)))
      : [];
    const best = hits.sort((a, b) => cost(a) - cost(b)).slice(0, SHOWN);
    const entry = ({ found }) =>
      found.kind
        ? itemEntry(found, { focus: found.id })
        : [tag("small", {}, "Page "), go({ page: found.id }, found.title)];
    list.replaceChildren(
      ...(best.length ? best.map(entry) : ["Nothing has those words."]).map((each) =>
        tag("li", {}, each),
      ),
    );
    list.hidden = !typed;
  }

  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  list.addEventListener("mousedown", (event) => event.preventDefault()); // or the list would close first
  list.addEventListener("click", () => {
    input.value = "";
    list.hidden = true;
  });
  box.addEventListener("focusout", ({ relatedTarget }) => {
    if (!box.contains(relatedTarget)) list.hidden = true;
  });
  box.addEventListener("keydown", (event) => {
    const stops = [input, ...(list.hidden ? [] : list.querySelectorAll("a"))];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    else if (event.key === "Enter" && event.target === input) stops[1]?.click();
    else if (event.key === "Escape") {
      input.focus();
      list.hidden = true;
    } else return;
    event.preventDefault();
  });
}
