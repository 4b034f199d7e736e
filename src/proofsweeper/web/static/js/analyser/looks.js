// The looks of a screenshot's cells. One that is not established is a question, and any can be renamed.

import { button, cause, fill, h } from "../dom.js";
import { download } from "../files.js";
import { keptAnswers } from "./screenshot.js";

/** The looks that are still asked about. Setting all of one's cells by hand answers it too. @param {Draft} draft */
export function questionsIn({ reading, unsure }) {
  const isAsked = (/** @type {Look} */ look) =>
    look.rivals.length > 0 && look.cells.some((cell) => unsure.includes(cell));
  return reading?.looks.filter(isAsked) ?? [];
}

export class Looks {
  #questions = h("div", { class: "samples", role: "group", "aria-label": "Questions" });
  #named = h("div", { class: "samples" });
  #notes = h("div");
  #summary = h("summary");
  /** What is drawn, so that an answer about something else leaves an open list alone. */
  #shown = /** @type {unknown[]} */ ([]);

  /** @param {(cell: string, symbol: string) => void} name @param {() => void} forget */
  constructor(name, forget) {
    this.name = name;
    const save = button("Save answers", () => download("looks.json", keptAnswers()));
    save.title = "For the command line: analyze --looks looks.json";
    this.memory = h("div", { class: "bar" }, save, button("Forget answers", forget));
    const help = "A correction mends every cell of that look, and is remembered for this program.";
    const all = h("details", {}, this.#summary, h("p", { class: "quiet" }, help));
    all.append(this.#named, this.memory);
    this.element = h("div", { class: "looks", hidden: true }, this.#questions, all, this.#notes);
  }

  /** @param {Draft} draft */
  show(draft) {
    const [{ reading, picture }, asked] = [draft, questionsIn(draft)];
    this.element.hidden = !reading;
    this.memory.hidden = !keptAnswers();
    if (!reading || (this.#shown[0] === reading && this.#shown[1] === asked.length)) return;
    this.#shown = [reading, asked.length];
    this.element.style.setProperty("--picture", `url("${picture}")`);
    const named = reading.looks.filter((look) => !asked.includes(look));
    fill(this.#questions, ...asked.map((look) => this.#sample(look, reading, true)));
    fill(this.#named, ...named.map((look) => this.#sample(look, reading, false)));
    fill(this.#summary, "Is a kind of cell misread?");
    fill(this.#notes, ...reading.notes.map((note) => h("p", { class: "quiet" }, cause(note))));
  }

  /** @param {Look} look @param {Reading} reading @param {boolean} isAsked */
  #sample({ cells, at: [row, col], symbol, rivals }, { symbols }, isAsked) {
    const [cell = ""] = cells;
    const face = h("i", { class: "face" });
    face.style.setProperty("--row", String(row));
    face.style.setProperty("--column", String(col));
    const words = new Map(symbols);
    const choice = h("select", { "aria-label": `What ${cell} shows` });
    if (isAsked) choice.append(new Option("Choose", ""));
    for (const each of new Set([...(isAsked ? [symbol, ...rivals] : []), ...words.keys()])) {
      choice.append(new Option(words.get(each), each));
    }
    choice.value = isAsked ? "" : symbol;
    choice.addEventListener("change", () => choice.value && this.name(cell, choice.value));
    const alike = cells.length > 1 ? `${cell} and ${cells.length - 1} more` : cell;
    const where = isAsked ? `What is ${cell}?` : alike;
    return h("label", { class: isAsked ? "asked" : "" }, face, h("span", {}, where), choice);
  }
}
