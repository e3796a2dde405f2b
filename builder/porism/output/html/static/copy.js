// Copying: an item's link and citation by a button, and formulas as the TeX that made them.

import { button, element } from "./dom.js";

export function addCopyButtons(root) {
  const link = root.querySelector('[data-copy="link"]');
  if (!link) return;
  const citation = root.querySelector('[data-copy="citation"]');
  if (link.textContent !== link.getAttribute("href")) {
    // The site was built without site_url, so only the browser knows the address.
    link.textContent = link.href;
    citation.append(` ${link.href}`);
  }
  for (const source of [link, citation]) {
    const label = `Copy ${source.dataset.copy}`;
    const copy = button(label, async () => {
      copy.textContent = (await copyText(source)) ? "Copied" : "Selected: copy it";
      setTimeout(() => (copy.textContent = label), 2000);
    });
    copy.ariaLive = "polite";
    source.after(" ", copy);
  }
}

async function copyText(source) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    return true;
  } catch {
    // Browsers keep the clipboard from a page that is served over plain HTTP.
    getSelection().selectAllChildren(source);
    return false;
  }
}

const formulaAround = (node) => (node instanceof Element ? node : node.parentElement)?.closest("[data-tex]");

document.addEventListener("copy", (event) => {
  const selection = getSelection();
  if (selection.isCollapsed || event.target.closest?.("input, textarea")) return;
  const range = selection.getRangeAt(0).cloneRange();
  const [first, last] = [range.startContainer, range.endContainer].map(formulaAround);
  if (first) range.setStartBefore(first); // part of a formula has no TeX of its own
  if (last) range.setEndAfter(last);
  const copied = element("div", { className: "p-copied" }, range.cloneContents());
  const formulas = copied.querySelectorAll("[data-tex]");
  if (!formulas.length) return;
  for (const formula of formulas) {
    const tex = formula.dataset.tex;
    const text = formula.getAttribute("display") === "block" ? `$$${tex}$$` : `$${tex}$`;
    formula.replaceWith(element("span", { className: "p-tex" }, text));
  }
  document.body.append(copied); // only text that is laid out has its line breaks
  event.clipboardData.setData("text/plain", copied.innerText.trim());
  copied.remove();
  event.preventDefault();
});
