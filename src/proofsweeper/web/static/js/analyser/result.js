// The board with its proofs and risks, beside the picture that it was read from.

import { Board } from "../board.js";
import { cause, fill, h } from "../dom.js";
import { listenForPointing } from "../input.js";
import { claim, claimHead, claimList } from "../record.js";
import { pictureOf } from "./editor.js";
import { questionsIn } from "./looks.js";

const BY_TOUCH = "Tap a cell for its risk. To change cells, choose a symbol above and tap or drag.";
const BY_MOUSE =
  "Point at a cell for its risk. To change cells, choose a symbol above and click or drag, " +
  "or select a cell and type its label, F or Space.";

export class Result {
  /** @type {Report | null} */
  report = null;
  /** @type {Board | null} */
  #board = null;
  #heading = h("h2", { "aria-live": "polite" });
  #best = h("p", { class: "best" });
  #notes = h("div", { class: "notes" });
  #warnings = h("div", { class: "warnings" });
  #stage = h("div", { class: "stage" });
  #image = h("img", { alt: "The board in your picture" });
  #marks = h("div", { class: "marks" });
  #original = h("div", { class: "original", hidden: true }, this.#image, this.#marks);
  #message = h("p", { class: "message" });
  #list = claimList("Advice and proofs");
  #pointer = h("i", { class: "pointer", hidden: true });

  /** @param {import("./editor.js").Editor} editor @param {Node} looks @param {Node} tools */
  constructor(editor, looks, tools) {
    this.editor = editor;
    const pair = h("div", { class: "pair" }, this.#stage, this.#original);
    const field = h("div", { class: "field" }, this.#heading, this.#best, looks);
    field.append(editor.element, pair, this.#warnings, this.#message, tools, this.#notes);
    this.element = h("div", { class: "table" }, field, h("div", { class: "side" }, this.#list));
  }

  /** @param {Report} report @param {Draft} draft */
  show(report, draft) {
    const { shape, summary, notes, warnings, advice, proofs, clash } = report;
    if (JSON.stringify({ ...shape, mines: 0 }) !== JSON.stringify(this.#board?.shape)) {
      this.#board = new Board({ ...shape, mines: 0 });
      this.editor.attach(this.#board);
      listenForPointing(this.#board, (cell) => this.#point(cell));
      fill(this.#stage, this.#board.element);
      this.element.style.setProperty("--columns", String(shape.columns.length));
      this.element.style.setProperty("--rows", String(shape.height));
    }
    this.report = report;
    this.editor.offer(report.labels);
    this.draw(report.rows, draft);
    fill(this.#heading, summary);
    fill(this.#best, clash ? cause(clash.text) : advice[0]?.text);
    this.#best.classList.toggle("error", Boolean(clash));
    fill(this.#warnings, ...warnings.map((text) => h("p", {}, cause(text))));
    fill(this.#notes, ...notes.map((note) => h("p", { class: "quiet" }, cause(note))));

    /** @param {Spot | null} spot */
    const light = (spot, reveal = false) => {
      this.#light(spot);
      if (spot && reveal) this.#board?.bringIntoView(spot.cell);
    };
    fill(this.#list);
    const add = (tone = "", /** @type {Spot | null} */ spot, /** @type {Node[]} */ ...parts) =>
      this.#list.append(claim(tone, spot, light, ...parts));
    const asked = new Set(questionsIn(draft).flatMap((look) => look.cells));
    for (const cell of draft.unsure.filter((each) => !asked.has(each))) {
      const check = h("p", {}, "This may be misread. Set it again once you have checked it.");
      add("guess", { cell, clues: [], given: [] }, claimHead("unsure", cell), check);
    }
    for (const { text, spot, tone = "advice" } of advice.slice(1))
      add(tone, spot, h("p", {}, text));
    for (const { mine, reason, level, spot } of proofs) {
      const head = claimHead(mine ? "mine" : "safe", spot.cell, level ? `level ${level}` : "");
      add(mine ? "mine" : "proved", spot, head, h("p", {}, reason));
    }
    this.#point(undefined);
  }

  /** Show rows at once, before their analysis comes. @param {Rows} rows @param {Draft} draft */
  draw(rows, { picture, unsure }) {
    const [board, report] = [this.#board, this.report];
    if (!board || !report || rows.flat().length !== board.names.length) return;
    const drawn = pictureOf(rows, board.names);
    const isClosed = new Set(board.names.filter((_, index) => drawn.labels[index] === null));
    const risks = Object.entries(report.risks).filter(([cell]) => isClosed.has(cell));
    board.draw(drawn, Object.fromEntries(risks));
    const [doubted, clashing] = [new Set(unsure), new Set(report.clash?.cells)];
    for (const [name, cell] of board.cells) {
      cell.classList.toggle("unsure", doubted.has(name));
      cell.classList.toggle("clash", clashing.has(name));
    }
    this.#original.hidden = !picture;
    if (picture && this.#image.src !== picture) this.#image.src = picture;
    const marks = unsure.map((cell) => this.#placed(h("i", { class: "unsure" }), cell));
    fill(this.#marks, ...marks, this.#pointer);
  }

  /** @param {number} row @param {number} col */
  nameOf(row, col) {
    return `${this.report?.shape.columns[col]}${row + 1}`;
  }

  /** Scroll to what matters most: a clash, or else the best move. */
  bringIntoView() {
    const cell = this.report?.clash?.cells[0] ?? this.#resting?.cell;
    if (cell) this.#board?.bringIntoView(cell);
  }

  get #resting() {
    return this.report?.advice[0]?.spot ?? null;
  }

  /** @param {Spot | null} spot */
  #light(spot) {
    this.#board?.light(spot ?? this.#resting);
    this.#pointer.hidden = !spot;
    if (spot) this.#placed(this.#pointer, spot.cell);
  }

  /** Put a mark on a cell of the picture. @param {HTMLElement} mark @param {string} cell */
  #placed(mark, cell) {
    const index = this.#board?.names.indexOf(cell) ?? 0;
    const width = this.#board?.shape.columns.length ?? 1;
    mark.style.gridArea = `${Math.floor(index / width) + 1} / ${(index % width) + 1}`;
    return mark;
  }

  /** @param {string | undefined} cell */
  #point(cell = "") {
    const { risks = {}, proofs = [] } = this.report ?? {};
    const [risk, proof] = [risks[cell], proofs.find(({ spot }) => spot.cell === cell)];
    this.#light(cell ? (proof?.spot ?? { cell, clues: [], given: [] }) : null);
    const help = matchMedia("(pointer: coarse)").matches ? BY_TOUCH : BY_MOUSE;
    const reason = proof ? `; ${proof.reason}` : "";
    fill(this.#message, risk ? `${cell}: ${risk.text}${reason}.` : help);
  }
}
