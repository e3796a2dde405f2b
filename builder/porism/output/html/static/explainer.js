// "What the chips mean" holds a link to the one page that says so. Opened, it shows that text.

import { fetchDocument } from "./dom.js";

async function fill({ target: fold }) {
  const link = fold.matches?.(".p-explainer[open]") && fold.querySelector(":scope > p > a");
  if (!link) return;
  link.parentElement.hidden = true;
  const text = (await fetchDocument(link.href))?.querySelector(".p-explained");
  if (text) link.parentElement.replaceWith(text);
  else link.parentElement.hidden = false;
}

document.addEventListener("toggle", fill, true);
