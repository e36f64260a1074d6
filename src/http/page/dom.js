// Small helpers for the document. Text only ever goes in as text.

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

/** @param {number} player 0 for none */
export function piece(player) {
  const element = make("span", { className: "piece" });
  if (player) element.dataset.player = String(player);
  element.style.setProperty("--player", String(player));
  return element;
}

/** @param {unknown} [error] Leave it out to clear the last one. */
export function showRefusal(error) {
  const box = find("#refusal", HTMLElement);
  box.hidden = !error;
  box.textContent = error instanceof Error ? error.message : "";
}

/** @param {"setup" | "game" | "record" | "none"} screen */
export function showScreen(screen) {
  for (const part of document.querySelectorAll("[data-screens]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-screens~=${screen}]`));
  }
}
