// The position's text, and what can be said about it.

import { h } from "../dom.js";
import { shapeInBrief } from "../mechanics.js";
import { SIDES } from "./draft.js";

const PROMPT = "Paste a position, a link or a screenshot here, or drop a file.";
const TYPED = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };

export class PositionForm {
  text = h("textarea", { "aria-label": "Position", placeholder: PROMPT, wrap: "off", ...TYPED });
  #cropped = h("input", { type: "checkbox" });
  #shape = h("select", {}, new Option("As the rules say", ""));
  /** Offered only while the position has such cells. */
  #drawn = new Option("Drawn cells");
  #fields = {
    mines: h("input", { inputmode: "numeric", placeholder: "automatic", ...TYPED }),
    closed: h("input", { placeholder: "automatic", ...TYPED }),
    zero: h("input", { placeholder: "automatic", ...TYPED }),
    no_clue: h("input", { placeholder: "none", ...TYPED }),
    rules: h("select"),
  };

  /**
   * @param {Catalog} catalog
   * @param {(changes: Partial<Draft>, isDone: boolean) => void} changed `isDone` is false while typing.
   * @param {Node[]} actions
   */
  constructor(catalog, changed, ...actions) {
    const { mines, closed, zero, no_clue, rules } = this.#fields;
    for (const { name, title } of catalog.rule_sets) rules.append(new Option(title, name));
    for (const [key, field] of Object.entries(this.#fields)) {
      field.addEventListener("input", () => changed({ [key]: field.value }, false));
      field.addEventListener("change", () => changed({ [key]: field.value }, true));
    }
    for (const { name, title } of catalog.shapes) this.#shape.append(new Option(title, name));
    this.#shape.addEventListener("change", () => changed({ shape: this.#shape.value }, true));
    this.#cropped.addEventListener("change", () => {
      changed({ cropped: this.#cropped.checked ? SIDES : [] }, true);
    });
    const labelled = (name = "", /** @type {Node} */ field) =>
      h("label", {}, h("span", {}, name), field);
    const cropped = { class: "tick", title: "The board goes on beyond these edges" };
    this.more = h(
      "details",
      {},
      h("summary", {}, "Symbols and rules"),
      h(
        "div",
        {},
        labelled("Closed symbol", closed),
        labelled("Zero symbol", zero),
        labelled("No-clue symbol", no_clue),
        labelled("Rules", rules),
        labelled("Shape", this.#shape),
      ),
    );
    this.element = h(
      "form",
      {},
      this.text,
      labelled("Mine total", mines),
      h("label", cropped, this.#cropped, "Cropped"),
      this.more,
      ...actions,
    );
  }

  /** @param {Draft} draft */
  show(draft) {
    for (const [key, field] of Object.entries({ text: this.text, ...this.#fields })) {
      const value = String(draft[/** @type {keyof Draft} */ (key)]);
      if (field.value !== value) field.value = value;
    }
    this.#drawn.value = draft.shape;
    if (shapeInBrief(draft.shape) === "drawn") this.#shape.append(this.#drawn);
    else this.#drawn.remove();
    this.#shape.value = draft.shape;
    this.#cropped.checked = draft.cropped.length > 0;
    this.more.open ||= Boolean(draft.closed || draft.zero || draft.no_clue);
    this.more.open ||= draft.rules !== "classic" || draft.shape !== "";
  }
}
