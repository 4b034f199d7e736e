// The buttons that ask for advice. In a puzzle or a level, a hint comes in steps that give away more.

import { button } from "./dom.js";

const STEP_NAMES = ["Hint", "Which clues?", "Answer"];

export class Advice {
  /** The steps of the hint for this position that are still to be shown. @type {Remark[]} */
  #steps = [];
  /** Whether someone set this board, and so would not want it spoilt. */
  isLevel = false;

  /**
   * @param {boolean} isPuzzle
   * @param {import("./session.js").Session} session
   * @param {(find: () => Promise<Remark | undefined>) => void} tell Says what `find` gives, in its turn.
   */
  constructor(isPuzzle, session, tell) {
    const hint = () => (isPuzzle || this.isLevel ? this.#nextStep(session) : session.ask("hint"));
    this.hint = button("Hint", () => tell(hint));
    this.mustGuess = button("Must I guess?", () => tell(() => session.ask("must_guess")));
    this.buttons = isPuzzle ? [this.hint] : [this.mustGuess, this.hint];
    /** @type {Record<string, HTMLButtonElement>} */
    this.keys = isPuzzle ? { h: this.hint } : { h: this.hint, g: this.mustGuess };
  }

  /** The position has changed. @param {boolean} over */
  reset(over) {
    this.#steps = [];
    this.hint.textContent = "Hint";
    for (const each of this.buttons) each.disabled = each.hidden = over;
  }

  /** @param {import("./session.js").Session} session */
  async #nextStep(session) {
    if (!this.#steps.length) this.#steps = (await session.ask("hint_steps")).steps;
    const step = this.#steps.shift();
    this.hint.textContent = STEP_NAMES[STEP_NAMES.length - this.#steps.length] ?? "Hint";
    return step;
  }
}
