// Small helpers for the document. Text is never inserted as HTML.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function makeSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * Leaves unchanged text alone, so that a screen reader does not say it again. A name between Unicode
 * isolates gets its own element, so that a long name is truncated instead of the sentence.
 * @param {string | Element} target An element, or its selector.
 * @param {string} text
 */
export function setText(target, text) {
  const element = typeof target === "string" ? find(target, HTMLElement) : target;
  const parts = text.split(/[\u2068\u2069]/);
  if (element.textContent === parts.join("")) return;
  element.replaceChildren(
    ...parts.map((part, index) => (index % 2 ? make("bdi", {}, part) : part)),
  );
}

/**
 * @param {string} selector
 * @param {unknown} isShown
 */
export const showIf = (selector, isShown) => (find(selector, HTMLElement).hidden = !isShown);

/** @param {string} screen A name that `data-screens` has in the document. */
export function showScreen(screen) {
  document.body.dataset.screen = screen;
  for (const part of document.querySelectorAll("[data-screens]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-screens~=${screen}]`));
  }
}
