// What a link's preview shows. Links carry no mark for this: their addresses say enough.

import { ROOT, element, fetchDocument } from "./dom.js";

const ITEM = /^item\/([^/]+?)(?:\/|\/index\.html|\.html)$/;
const PARTS = ".p-row, .p-note, .p-declaration, .p-member";
const ADDED_SECTIONS = /^(depends-on|used-by|dependency-tree|rests-on|sources)$/;

const documents = new Map();

async function load(url) {
  const key = url.href.split("#")[0];
  if (!documents.has(key)) documents.set(key, fetchDocument(key));
  const found = await documents.get(key);
  if (!found) documents.delete(key); // the network may come back
  return found;
}

/** A function that makes the preview's elements (or null), if the link has a preview. */
export function previewer(link) {
  const url = new URL(link.href);
  if (!url.href.startsWith(ROOT.href)) return null;
  const anchor = decoded(url.hash.slice(1));
  if (url.pathname === location.pathname) {
    const part = partAt(document, anchor);
    return part && !part.contains(link) ? async () => [copyOf(part, url)] : null;
  }
  const path = url.pathname.slice(ROOT.pathname.length);
  const id = ITEM.exec(path)?.[1];
  if (id) {
    const isPart = anchor && !ADDED_SECTIONS.test(anchor);
    return async () => (isPart && (await partOfPage(url, anchor))) || statement(id, url);
  }
  return path.startsWith("lean/") && anchor ? () => partOfPage(url, anchor) : null;
}

function decoded(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // an author's own link, with a bare %
  }
}

/** The fact, step, footnote, Lean declaration or numbered equation at an anchor. */
function partAt(page, anchor) {
  let target = page.getElementById(anchor);
  if (target?.matches(PARTS)) return target;
  while (target?.matches("span[id]:empty")) target = target.nextElementSibling;
  return target?.matches(".p-display") ? target : null;
}

async function partOfPage(url, anchor) {
  const page = await load(url);
  const part = page && partAt(page, anchor);
  if (!part) return null;
  const title = copyOf(page.querySelector("article h1"), url).childNodes;
  const heading = element("p", { className: "p-preview-title" }, element("a", { href: url }, ...title));
  return [heading, copyOf(part, url)];
}

async function statement(id, url) {
  const address = new URL(`previews/${id}.html`, import.meta.url);
  const fragment = await load(address);
  if (!fragment) return null;
  const copy = fragment.body.cloneNode(true);
  for (const link of copy.querySelectorAll('a[href^="#"]')) {
    link.href = new URL(link.getAttribute("href").replace("#preview--", "#"), url);
  }
  return [...copyOf(copy, address).childNodes];
}

/** Its addresses hold on any page, and its ids clash with none. */
function copyOf(original, base) {
  const copy = original.cloneNode(true); // not yet imported, or its images would load from here
  for (const fold of copy.querySelectorAll(".p-claims, .p-declaration > details")) fold.remove();
  for (const part of [copy, ...copy.querySelectorAll("[id], [href], [src]")]) {
    part.removeAttribute("id");
    for (const name of ["href", "src"].filter((name) => part.hasAttribute(name))) {
      part.setAttribute(name, absolute(part.getAttribute(name), base));
    }
  }
  return copy;
}

const absolute = (address, base) => (URL.canParse(address, base) ? new URL(address, base) : address);
