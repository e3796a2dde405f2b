// Under the development server: errors in other files, which would stop a build all the same.

import { element, fetchDocument } from "./dom.js";

export async function showErrors(box) {
  const found = await fetchDocument(new URL("errors.html", import.meta.url));
  const list = found?.querySelector(".p-faults");
  if (!list) return;
  const shown = new Set([...document.querySelectorAll(".p-faults li")].map((li) => li.textContent));
  for (const fault of [...list.children]) if (shown.has(fault.textContent)) fault.remove();
  if (!list.children.length) return;
  const summary = element("summary", {}, "Errors elsewhere in the library will stop a build");
  const open = list.children.length <= 5;
  box.replaceChildren(element("details", { className: "p-fold", open }, summary, list));
  box.hidden = false;
}
