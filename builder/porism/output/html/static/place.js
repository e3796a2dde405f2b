// Back, Forward and a reload return to the reader's place: the folds, the scroll and the focus.
// The place is an element and its height in the window. A distance from the top would not do, since
// cards that are far off have only a guessed size.

const SAVE_AFTER = 200; // ms
const HOLD = 3000; // ms in which fonts, cards and lists may still change the layout
const SMALL = 200; // pixels
const STORED = "porism-place";

const article = () => document.querySelector("article");
let shownPath, saving, followed;
let release = null;
// By address, since Material's instant navigation overwrites the history's state.
const places = new Map(isReload() ? withStorage((storage) => JSON.parse(storage.getItem(STORED))) : []);

function isReload() {
  return performance.getEntriesByType("navigation")[0]?.type === "reload";
}

function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // the reader has turned it off
  }
}

/** The nearest id, and the way down from it. */
function pathTo(part) {
  const steps = [];
  for (; !part.id && part !== article(); part = part.parentElement) {
    steps.unshift([...part.parentElement.children].indexOf(part));
  }
  return { id: part.id, steps };
}

const partAt = ({ id, steps }) =>
  steps.reduce((part, step) => part?.children[step], id ? document.getElementById(id) : article());

/** By the nearest id, so that a fold that the author adds elsewhere does not shift the names. */
function folds() {
  const counts = new Map();
  return [...article().querySelectorAll("details:not(.p-elsewhere *)")].map((fold) => {
    const place = fold.closest("[id]")?.id ?? "";
    counts.set(place, (counts.get(place) ?? 0) + 1);
    return [`${place} ${counts.get(place)}`, fold];
  });
}

/** The first small block in sight. */
function firstInSight(part) {
  const top = Math.max(0, document.querySelector(".md-header")?.getBoundingClientRect().bottom ?? 0);
  const child = [...part.children].find((each) => each.getBoundingClientRect().bottom > top + 1);
  if (!child) return part;
  return child.offsetHeight > SMALL && !child.matches("p, .p-chart") ? firstInSight(child) : child;
}

function save() {
  clearTimeout(saving);
  if (release || shownPath !== location.pathname || !article()) return;
  const first = firstInSight(article());
  const focus = followed ?? document.activeElement;
  const place = {
    folds: Object.fromEntries(folds().map(([name, fold]) => [name, fold.open])),
    first: scrollY > 0 && pathTo(first),
    top: first.getBoundingClientRect().top,
    focus: article().contains(focus) && pathTo(focus),
  };
  places.set(location.href, place);
  withStorage((storage) => storage.setItem(STORED, JSON.stringify([[location.href, place]])));
  // Material's instant navigation reads `y`.
  history.replaceState({ ...history.state, x: scrollX, y: scrollY, place }, "");
}

function saveSoon() {
  clearTimeout(saving);
  saving = setTimeout(save, SAVE_AFTER);
}

/** For each page that is shown. */
export function returnToPlace() {
  shownPath = location.pathname;
  restore();
}

function restore() {
  clearTimeout(saving);
  release?.();
  const place = history.state && (history.state.place ?? places.get(location.href));
  if (!place || shownPath !== location.pathname || !article()) return;
  for (const [name, fold] of folds()) fold.open = place.folds[name] ?? fold.open;

  function settle() {
    const first = place.first && partAt(place.first);
    if (first) scrollBy(0, first.getBoundingClientRect().top - place.top);
    else if (!place.first) scrollTo(0, 0);
    if (place.focus) partAt(place.focus)?.focus({ preventScroll: true });
  }
  // The browser and Material each go to the address's anchor, a little later.
  const held = new AbortController();
  const soon = () => requestAnimationFrame(() => held.signal.aborted || settle());
  const layout = new ResizeObserver(soon);
  const timer = setTimeout(() => release(), HOLD);
  release = () => {
    release = null;
    clearTimeout(timer);
    layout.disconnect();
    held.abort();
  };
  const options = { capture: true, passive: true, signal: held.signal };
  for (const type of ["hashchange", "pageshow"]) addEventListener(type, soon, options);
  for (const type of ["wheel", "pointerdown", "keydown", "click"]) addEventListener(type, () => release(), options);
  layout.observe(article());
  settle();
}

function leave({ target }) {
  followed = target.closest?.("a[href]");
  if (!followed) return;
  release?.();
  // A link in a preview goes with it, so the place is that of the link which opened the preview.
  if (followed.closest(".p-preview")) followed = document.querySelector("[aria-describedby=p-preview]");
  save();
  followed = null;
}

// The browser makes no new entry for the address that it is at, so Back would skip this place.
function followAgain(event) {
  const isPlain = !event.defaultPrevented && !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (isPlain && location.hash && event.target.closest?.("article a")?.href === location.href) {
    history.pushState(null, "");
  }
}

addEventListener("popstate", restore);
addEventListener("click", leave, true);
addEventListener("click", followAgain);
addEventListener("beforeunload", save);
for (const type of ["scroll", "toggle", "focusin"]) addEventListener(type, saveSoon, true);
// What is saved while a reload starts may be lost, so a fold that the reader opens does not wait.
addEventListener("toggle", ({ target }) => target.contains(document.activeElement) && save(), true);
