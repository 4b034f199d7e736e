// The board of a live game and the line under it. They show the present, or a move that is pointed at.

import { Board } from "./board.js";
import { fill, h } from "./dom.js";
import { listenForMoves, listenForPointing } from "./input.js";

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

  constructor() {
    this.element.addEventListener("pointerdown", () => {
      this.#pressedPast = this.#past !== null;
      this.showPast(null);
    });
    this.message.addEventListener("click", () => this.message.classList.add("dismissed"));
    const onKey = () => {
      this.#pressedPast = false;
    };
    this.element.addEventListener("keydown", onKey, { capture: true });
  }

  /** @param {Shape} shape @param {import("./input.js").Act} act @param {() => boolean} flagging */
  lay(shape, act, flagging) {
    const board = new Board(shape);
    listenForPointing(board, (cell) => board.showReach(cell));
    listenForMoves(board, (...gesture) => this.#pressedPast || act(...gesture), flagging);
    this.board = board;
    this.#past = null;
    fill(this.element, board.element);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#draw();
    if (!this.#past) this.board?.ripple(scene.rings);
  }

  /** @param {Past | null} past */
  showPast(past) {
    if (past === this.#past) return;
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
    this.#remark = remark;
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
    if (this.#past) this.board?.draw(this.#past.picture);
    else if (this.#scene) this.board?.draw(this.#scene.board, this.#scene.heat?.risks);
    this.element.classList.toggle("past", this.#past !== null);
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
