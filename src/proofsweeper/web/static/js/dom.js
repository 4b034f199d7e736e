// Building elements. Strings only ever become text nodes, so nobody's text can turn into markup.

/**
 * An element. An attribute that is `false` or undefined is left out; `onclick` and its like listen.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined | ((event: any) => void)>} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  return fill(element, ...children);
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Child[]} children */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const kept = document.createDocumentFragment();
  for (const child of children) if (child) kept.append(child);
  element.replaceChildren(kept);
  return element;
}

/** @param {string} text @param {() => void} onclick */
export function button(text, onclick, kind = "") {
  return h("button", { type: "button", class: kind || undefined, onclick }, text);
}

/** A button that stays pressed. @param {string} text @param {string} title @param {(on: boolean) => void} changed */
export function toggle(text, title, changed = () => {}) {
  const element = h("button", { type: "button", class: "toggle", title }, text);
  const state = {
    element,
    get on() {
      return element.ariaPressed === "true";
    },
    set on(on) {
      element.ariaPressed = String(on);
    },
  };
  state.on = false;
  element.addEventListener("click", () => {
    state.on = !state.on;
    changed(state.on);
  });
  return state;
}

/** The cause of a failure, as a sentence. A message may open with a name, whose case must stay. */
export function cause(/** @type {unknown} */ error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
