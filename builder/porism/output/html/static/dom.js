// What the other scripts share.

export const ROOT = new URL("../../", import.meta.url);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(text, onclick, properties = {}) {
  return element("button", { type: "button", className: "p-button", onclick, ...properties }, text);
}

export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** One of the site's own files, as an inert document. Null if it can't be had. */
export async function fetchDocument(url) {
  try {
    const response = await fetch(url);
    return response.ok ? new DOMParser().parseFromString(await response.text(), "text/html") : null;
  } catch {
    return null;
  }
}
