// One paper puzzle. A mark is only pencil: it opens nothing, and costs nothing if it is wrong.

import { Board } from "../board.js";
import { button, cause, fill, h, toggle } from "../dom.js";
import { ask } from "../engine.js";
import { listenForMoves, listenForPointing, listenForShortcuts } from "../input.js";
import { Walk } from "../why/walk.js";
import { keyOf, workOn, write } from "./notebook.js";

const UNSAVED = "This browser will forget these marks when the tab is closed.";
const NO_FAULT = "No clue is broken so far. A mark may still be wrong.";

export class Sheet {
  /** @type {Marks[]} */
  #before = [];
  #solved = false;
  /** @type {Walk | null} */
  #walk = null;
  #waiting = 0;
  #count = h("span", { class: "meter mines" });
  #message = h("p", { class: "message", role: "status" });
  #undo = button("Undo", () => this.#takeBack());
  #clear = button("Clear", () => this.#change({ mines: [], safe: [] }));
  #hint = button("Hint", () => this.#giveHint());
  #flags = toggle("Flags", "A tap or a click marks a mine", () => this.#sayHow());

  /**
   * @param {Settings} settings
   * @param {PaperPuzzle} puzzle
   * @param {AbortSignal} signal
   * @param {() => Child} onSolved Returns what to offer next.
   */
  constructor(settings, puzzle, signal, onSolved) {
    this.settings = settings;
    this.puzzle = puzzle;
    this.signal = signal;
    this.onSolved = onSolved;
    this.key = keyOf(settings);
    const { mines, safe } = workOn(this.key);
    /** @type {Marks} */
    this.marks = { mines, safe };
    // A zero opens nothing here, so it is a clue like any other, and no dot.
    const { shape } = puzzle;
    this.board = new Board(shape.drawn_as === "count" ? { ...shape, drawn_as: "text" } : shape);
    listenForPointing(this.board, (cell) => this.board.showReach(cell));
    listenForMoves(
      this.board,
      (...press) => this.#mark(...press),
      () => this.#flags.on,
    );
    listenForShortcuts({ h: this.#hint, z: this.#undo }, signal);

    const check = button("Check", () => this.#check(true));
    const top = h(
      "div",
      { class: "bar top" },
      h("div", { class: "bar status" }, this.#count, this.#flags.element, this.#clear),
      h("div", { class: "bar tools advice" }, this.#undo, check, this.#hint),
    );
    const stage = h("div", { class: "stage" }, this.board.element);
    const words = puzzle.explained.map((sentence) => h("p", {}, sentence));
    const grade = h("p", { class: "quiet" }, cause(puzzle.grade.text));
    this.side = h("div", { class: "side" }, h("div", { class: "about" }, ...words, grade));
    const field = h("div", { class: "field" }, top, stage, this.#message);
    this.element = h("div", { class: "table" }, field, this.side);
    this.#draw();
    this.#sayHow();
    this.#check(false);
  }

  /** A mark that is made again is rubbed out. @type {import("../input.js").Act} */
  #mark(gesture, cell) {
    if (gesture === "chord" || this.board.cells.get(cell)?.dataset.state === "open") return;
    const kind = gesture === "mark" ? "mines" : "safe";
    const without = (/** @type {string[]} */ cells) => cells.filter((each) => each !== cell);
    const marks = { mines: without(this.marks.mines), safe: without(this.marks.safe) };
    if (!this.marks[kind].includes(cell)) marks[kind].push(cell);
    this.#change(marks);
  }

  /** @param {Marks} marks */
  #change(marks) {
    this.#before.push(this.marks);
    this.#set(marks);
  }

  #takeBack() {
    const marks = this.#before.pop();
    if (marks) this.#set(marks);
  }

  /** @param {Marks} marks */
  #set(marks) {
    [this.marks, this.#solved] = [marks, false];
    this.#walk?.close();
    this.#draw();
    if (write(this.key, marks)) this.#sayHow();
    else this.#say(UNSAVED, "advice");
    this.#check(false);
  }

  /** A fault is told only when that is asked for. @param {boolean} isAsked */
  async #check(isAsked) {
    const checked = await this.#ask("paper_check");
    if (checked?.solved) {
      this.#solved = true;
      write(this.key, { solved: true });
      this.#draw();
      this.#say(checked.text, "won");
      this.#message.append(" ", this.onSolved() || "");
    } else if (checked && isAsked) {
      this.#say(checked.text || NO_FAULT, checked.text ? "error" : "advice");
      this.board.light({ cell: "", clues: [], given: [], broken: checked.broken });
    }
  }

  async #giveHint() {
    const argument = await this.#ask("paper_hint");
    if (!argument) return;
    this.#walk?.close();
    this.#walk = new Walk(this.board, argument.cards, () => this.board.light(null));
    this.#walk.open(this.side);
  }

  /** Null if it fails, or if the marks have changed meanwhile. @template {"paper_check" | "paper_hint"} Operation @param {Operation} op */
  async #ask(op) {
    const { marks, settings, signal } = this;
    this.element.classList.toggle("busy", ++this.#waiting > 0);
    try {
      const answer = await ask(op, { settings, ...marks }, signal);
      return marks === this.marks ? answer : null;
    } catch (error) {
      this.#say(cause(error), "error");
      return null;
    } finally {
      this.element.classList.toggle("busy", --this.#waiting > 0);
    }
  }

  #draw() {
    const [{ mines, safe }, { board }] = [this.marks, this.puzzle];
    const outcome = this.#solved ? "won" : null;
    this.board.draw({
      ...board,
      flags: mines,
      pencilled: safe,
      mines: outcome ? mines : [],
      outcome,
    });
    this.board.light(null);
    const total = board.mines_left === null ? "" : ` of ${board.mines_left}`;
    fill(this.#count, `${mines.length}${total} marked`);
    this.#undo.disabled = this.#before.length === 0;
    this.#clear.disabled = mines.length + safe.length === 0;
    this.#hint.disabled = this.#solved;
  }

  #sayHow() {
    const touch = matchMedia("(pointer: coarse)").matches;
    const [press, other] = touch ? ["Tap", "hold"] : ["Click", "right-click"];
    const how = this.#flags.on
      ? `${press} to mark a mine.`
      : `${press} to mark a safe cell, ${other} to mark a mine.`;
    this.#say(`${how} The same again rubs it out. Nothing opens.`);
  }

  /** @param {string} text */
  #say(text, tone = "") {
    fill(this.#message, text).dataset.tone = tone;
  }
}
