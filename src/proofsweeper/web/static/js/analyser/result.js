// The board with its proofs and risks, beside the picture that it was read from.

import { Board } from "../board.js";
import { button, cause, fill, h } from "../dom.js";
import { listenForPointing } from "../input.js";
import { claim, claimHead, claimList } from "../record.js";
import { Walk } from "../why/walk.js";
import { pictureOf } from "./editor.js";
import { questionsIn } from "./looks.js";

const BY_TOUCH =
  "Tap a cell for its risk or its proof. To change cells, choose a symbol above and tap or drag.";
const BY_MOUSE =
  "Point at a cell for its risk or its proof. To change cells, choose a symbol above and click or drag, " +
  "or select a cell and type its label, F or Space.";
const REST_MS = 60;

export class Result {
  /** @type {Report | null} */
  report = null;
  /** @type {Board | null} */
  #board = null;
  #heading = h("h2", { "aria-live": "polite" });
  #caption = h("div", { class: "caption" });
  toSticking = h("button", { type: "button" }, "Show where it sticks");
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

  #side = h("div", { class: "side" }, this.#list);
  /** The proved cell that was last selected, or else the best move. */
  #selected = "";
  why = button("Why?", () => this.#explain(this.#selected));
  /** The draft that the report is about. @type {Draft | null} */
  #draft = null;
  /** Those that have been asked for, by cell. @type {Map<string, Promise<CellArgument>>} */
  #arguments = new Map();
  #pointed = "";
  /** @type {Walk | null} */
  #walk = null;

  /**
   * @param {import("./editor.js").Editor} editor
   * @param {Node} looks
   * @param {HTMLElement} tools
   * @param {(draft: Draft, cell: string) => Promise<CellArgument>} argue
   */
  constructor(editor, looks, tools, argue) {
    this.editor = editor;
    this.argue = argue;
    tools.prepend(this.why);
    const pair = h("div", { class: "pair" }, this.#stage, this.#original);
    const field = h("div", { class: "field" }, this.#caption, this.#heading, this.#best, looks);
    field.append(editor.element, pair, this.#warnings, this.#message, tools, this.#notes);
    this.element = h("div", { class: "table" }, field, this.#side);
    this.#stage.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement) this.#select(target.dataset.cell);
    });
  }

  /** @param {Report} report @param {Draft} draft */
  show(report, draft) {
    const { shape, summary, notes, warnings, advice, proofs, clash } = report;
    this.#walk?.close();
    if (JSON.stringify({ ...shape, mines: 0 }) !== JSON.stringify(this.#board?.shape)) {
      this.#board = new Board({ ...shape, mines: 0 });
      this.editor.attach(this.#board);
      listenForPointing(this.#board, (cell) => this.#point(cell));
      fill(this.#stage, this.#board.element);
      this.element.style.setProperty("--columns", String(shape.columns.length));
      this.element.style.setProperty("--rows", String(shape.height));
    }
    this.report = report;
    this.#draft = draft;
    this.#arguments.clear();
    this.#select();
    this.editor.offer(report.labels, shape);
    this.draw(report.rows, draft);
    const [title, ...words] = report.caption;
    fill(
      this.#caption,
      title && h("h2", {}, title),
      ...words.map((line) => h("p", {}, line)),
      report.level &&
        h("p", {}, cause(report.level.text), " ", report.level.stuck_at && this.toSticking),
    );
    fill(this.#heading, summary);
    fill(this.#best, clash ? cause(clash.text) : advice[0]?.text);
    this.#best.classList.toggle("error", Boolean(clash));
    fill(this.#warnings, ...warnings.map((text) => h("p", {}, cause(text))));
    fill(this.#notes, ...notes.map((note) => h("p", { class: "quiet" }, cause(note))));

    /** @param {Spot | null} spot */
    const light = (spot, reveal = false) => {
      if (spot && this.#isProved(spot.cell) && !spot.given.length) this.#point(spot.cell);
      else this.#point(undefined, spot);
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
    for (const { cell, mine, level } of proofs) {
      const why = () => this.#explain(cell);
      const head = claimHead(mine ? "mine" : "safe", cell, level ? `level ${level}` : "", why);
      add(mine ? "mine" : "proved", { cell, clues: [], given: [] }, head);
    }
    this.#point(undefined);
  }

  /** Show rows at once, before their analysis comes. @param {Rows} rows @param {Draft} draft */
  draw(rows, { picture, unsure }) {
    this.#walk?.close();
    const [board, report] = [this.#board, this.report];
    if (!board || !report || rows.flat().length !== board.names.length) return;
    const drawn = { ...report.board, ...pictureOf(rows, board.names) };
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
    const [row, col] = this.#board?.placeOf(cell) ?? [0, 0];
    mark.style.gridArea = `${row + 1} / ${col + 1}`;
    return mark;
  }

  #isProved(cell = "") {
    return Boolean(this.report?.risks[cell]?.proved);
  }

  #select(cell = "") {
    const choices = [cell, this.#resting?.cell, this.report?.proofs[0]?.cell];
    this.#selected = choices.find((each) => this.#isProved(each)) ?? "";
    const verdict = this.report?.risks[this.#selected]?.proved === "mine" ? "a mine" : "safe";
    fill(this.why, this.#selected ? `Why is ${this.#selected} ${verdict}?` : "Why?");
    this.why.disabled = !this.#selected;
  }

  /** Null if another report has come meanwhile. @param {string} cell */
  async #argumentFor(cell) {
    const { report } = this;
    if (!this.#draft) return null;
    const asked = this.#arguments.get(cell) ?? this.argue(this.#draft, cell);
    this.#arguments.set(cell, asked);
    try {
      const argument = await asked;
      return report === this.report ? argument : null;
    } catch (error) {
      this.#arguments.delete(cell);
      fill(this.#message, cause(error));
      return null;
    }
  }

  /** @param {string} cell */
  async #explain(cell) {
    const argument = await this.#argumentFor(cell);
    const [board, report, draft] = [this.#board, this.report, this.#draft];
    if (!argument || !board || !report || !draft) return;
    this.#walk?.close();
    this.#walk = new Walk(board, argument.cards, () => {
      this.#walk = null;
      this.draw(report.rows, draft);
      this.#point(undefined);
    });
    board.draw({ ...report.board, ...pictureOf(report.rows, board.names) });
    this.#walk.open(this.#side);
  }

  /** A proof is fetched once the pointer rests on its cell. @param {string | undefined} cell @param {Spot | null} other */
  async #point(cell = "", other = null) {
    if (this.#walk) return;
    this.#board?.showReach(cell);
    const risk = this.report?.risks[cell];
    const help = matchMedia("(pointer: coarse)").matches ? BY_TOUCH : BY_MOUSE;
    this.#pointed = cell;
    this.#light(cell ? { cell, clues: [], given: [] } : other);
    fill(this.#message, risk ? `${cell}: ${risk.text}.` : help);
    if (!risk?.proved) return;
    if (!this.#arguments.has(cell)) await new Promise((rested) => setTimeout(rested, REST_MS));
    const argument = this.#pointed === cell && (await this.#argumentFor(cell));
    if (!argument || this.#pointed !== cell || this.#walk) return;
    this.#light(argument.spot);
    fill(this.#message, `${cell}: ${risk.text}; ${argument.reason}.`);
  }
}
