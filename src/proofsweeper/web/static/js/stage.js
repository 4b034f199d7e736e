// The board of a live game and the line under it. They show the present, a move that is
// pointed at, or an argument.

import { Board } from "./board.js";
import { fill, h } from "./dom.js";
import { listenForMoves, listenForPointing } from "./input.js";
import { Walk } from "./why/walk.js";

/** @typedef {{turn: Turn, picture: Picture}} Past */

export class Stage {
  element = h("div", { class: "stage" });
  message = h("p", { class: "message", role: "status" });
  /** @type {Board | null} */
  board = null;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Past | null} */
  #past = null;
  /** @type {Remark} */
  #remark = { text: "", tone: "", spot: null };
  /** @type {Child} */
  #offer = null;
  /** A press on a board of the past only brings back the present. */
  #pressedPast = false;
  /** The argument that is being stepped through, and the board of its time. @type {{walk: Walk, picture: Picture | null} | null} */
  #argued = null;

  /** @param {(remark: Remark) => void} said */
  constructor(said) {
    this.said = said;
    this.element.addEventListener("pointerdown", () => {
      this.#pressedPast = this.#past !== null || Boolean(this.#argued?.picture);
      this.showPast(null);
    });
    this.message.addEventListener("click", () => this.message.classList.add("dismissed"));
    const onKey = () => {
      this.#pressedPast = Boolean(this.#argued?.picture);
    };
    this.element.addEventListener("keydown", onKey, { capture: true });
  }

  /** @param {Shape} shape @param {import("./input.js").Act} act @param {() => boolean} flagging */
  lay(shape, act, flagging) {
    const board = new Board(shape);
    listenForPointing(board, (cell) => board.showReach(cell));
    /** @type {import("./input.js").Act} */
    const press = (...gesture) =>
      this.#pressedPast ? this.#argued?.walk.close() : act(...gesture);
    listenForMoves(board, press, flagging);
    this.#argued?.walk.close();
    this.board = board;
    this.#past = null;
    fill(this.element, board.element);
  }

  /** Mark a cell whose move is waiting for Python. @param {string} name @param {Promise<unknown>} made */
  markWaiting(name, made) {
    const cell = this.board?.cells.get(name);
    cell?.classList.add("waiting-move");
    made.finally(() => cell?.classList.remove("waiting-move"));
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#argued?.walk.close();
    this.#draw();
    if (!this.#past) this.board?.ripple(scene.rings);
  }

  /** @param {Argument} argument @param {HTMLElement} place Where its sentences go. */
  argue({ board: picture, cards }, place) {
    this.#argued?.walk.close();
    if (!this.board) return;
    const walk = new Walk(this.board, cards, () => {
      this.#argued = null;
      this.#draw();
      this.light(null);
    });
    this.showPast(null);
    this.#argued = { walk, picture };
    this.#draw();
    walk.open(place);
  }

  /** @param {Past | null} past */
  showPast(past) {
    if (past === this.#past || this.#argued) return;
    this.#past = past;
    this.#draw();
    this.#speak();
  }

  /**
   * @param {Remark} remark
   * @param {{aloud?: boolean, offer?: Child}} how An agent that plays on must not be read aloud,
   *   nor scroll the page away from its Pause button.
   */
  say(remark, { aloud = true, offer = null } = {}) {
    this.#argued?.walk.close();
    this.#remark = remark;
    this.said(remark);
    this.#offer = offer;
    this.message.ariaLive = aloud ? "polite" : "off";
    if (aloud) this.showPast(null);
    this.#speak();
    if (!remark.spot || this.#past) return;
    if (aloud && remark.tone) this.board?.bringIntoView(remark.spot.cell);
    else this.board?.scrollSideways(remark.spot.cell);
  }

  /** Light something else for a while. @param {Spot | null} spot */
  light = (spot) => this.board?.light(spot ?? this.#remark.spot);

  #draw() {
    const earlier = this.#argued?.picture ?? this.#past?.picture;
    // Risks would give an argument's end away, and hide its marks.
    const risks = this.#argued ? {} : this.#scene?.heat?.risks;
    if (earlier) this.board?.draw(earlier);
    else if (this.#scene) this.board?.draw(this.#scene.board, risks);
    this.element.classList.toggle("past", Boolean(earlier));
  }

  #speak() {
    const turn = this.#past?.turn;
    const text = turn ? `The board before move ${turn.number}. ${turn.text}` : this.#remark.text;
    this.message.classList.remove("dismissed");
    fill(this.message, text, !turn && this.#offer);
    this.message.dataset.tone = turn ? "past" : (this.#remark.tone ?? "");
    this.light(turn?.spot ?? null);
  }
}
