// Finishing that would otherwise cost markup on every page.

import { element } from "./dom.js";

const OPENING = /[([“‘]$/;
const CLOSING = /^(?:[.,;:!?)\]”’]{1,3}|-)/;
const LONG_LINK = 70; // characters

export function polishText(root) {
  for (const formula of root.querySelectorAll("[data-tex]:not([display], .p-keep > *, .p-chart *)")) {
    keepPunctuation(formula);
  }
  // A title that stands for a citation can be longer than the sentence that cites it.
  for (const link of root.querySelectorAll(".p-section :is(p, li, td) a:not([class])")) {
    if (link.textContent.length > LONG_LINK) link.dataset.long = "";
  }
}

/** Browsers break a line on either side of a formula, even before a comma. */
function keepPunctuation(formula) {
  const [before, after] = [formula.previousSibling, formula.nextSibling];
  const opening = before instanceof Text && OPENING.exec(before.data)?.[0];
  const closing = after instanceof Text && CLOSING.exec(after.data)?.[0];
  if (!opening && !closing) return;
  const kept = element("span", { className: "p-keep" });
  formula.replaceWith(kept);
  kept.append(opening || "", formula, closing || "");
  if (opening) before.deleteData(before.length - 1, 1);
  if (closing) after.deleteData(0, closing.length);
}
