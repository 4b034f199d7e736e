// Taking in a screenshot, and reading it again by a grid that the player places.

import { button } from "../dom.js";
import { ask } from "../engine.js";
import { chooser } from "../files.js";
import { EMPTY } from "./draft.js";
import { Placer } from "./placer.js";
import { cutOut, decode, keptAnswers, saidOf, withReading } from "./screenshot.js";

export class Intake {
  /** The latest screenshot. @type {Shot | null} */
  #shot = null;
  /** Whether that screenshot was refused, and no other position has come since. */
  isRefused = false;
  placer = new Placer();
  #placeGrid = button("Place the grid", () => this.#offerGrid());
  #openAgain;

  /**
   * @param {import("./draft.js").Drafts} drafts
   * @param {AbortSignal} signal
   * @param {HTMLElement} problem Where a refusal is shown.
   * @param {(fields: Partial<Draft>) => void} start
   * @param {(file: File) => void} takeAgain A draft keeps only the board's part of its picture.
   */
  constructor(drafts, signal, problem, start, takeAgain) {
    this.drafts = drafts;
    this.signal = signal;
    this.problem = problem;
    this.start = start;
    this.#openAgain = chooser("Place the grid: open it again", takeAgain);
    this.buttons = [this.#placeGrid, this.#openAgain];
  }

  /** @param {File} file @param {boolean} toPlace Whether it is the picture in hand, opened again. */
  async take(file, toPlace) {
    const shot = await decode(file);
    if (toPlace) return this.#offerGrid(shot, true);
    await this.#read(shot, this.drafts.next, this.signal).catch((error) => {
      [this.#shot, this.isRefused] = [shot, true];
      throw error;
    });
  }

  refresh() {
    const { reading, picture } = this.drafts.now;
    const isWhole = Boolean(reading && this.#shot?.cuts.includes(picture));
    this.#placeGrid.hidden = !isWhole && !this.#offersRefused;
    this.#openAgain.hidden = !(reading && this.#placeGrid.hidden);
  }

  /** @param {Shot} shot @param {Draft} draft What is said of it. @param {AbortSignal} signal @param {string} [grid] */
  async #read(shot, draft, signal, grid) {
    const fields = { ...saidOf(draft), pixels: shot.pixels, answers: keptAnswers(), grid };
    const reading = await ask("read_picture", fields, signal);
    const picture = cutOut(shot.canvas, reading.box);
    this.#shot = { ...shot, cuts: [...shot.cuts, picture] };
    this.start({ ...draft, ...withReading(draft, reading), picture });
  }

  /** Whether “Place the grid” is about a refused picture, rather than the position in hand. */
  get #offersRefused() {
    return this.isRefused && (!this.drafts.now.reading || this.problem.hasChildNodes());
  }

  #offerGrid(shot = this.#shot, isInHand = !this.#offersRefused) {
    if (!shot) return;
    const { now, next } = this.drafts;
    const draft = isInHand ? { ...EMPTY, ...saidOf(now) } : next;
    this.placer.open(shot.canvas, isInHand ? now.reading : null, (grid, closed) =>
      this.#read(shot, draft, AbortSignal.any([this.signal, closed]), grid),
    );
  }
}
