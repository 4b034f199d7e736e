// Handing the game to an agent, and taking it back.

import { button, fill, h } from "./dom.js";

/** The pause between moves, from the slowest speed to the fastest. */
const PAUSES_MS = [1500, 700, 300, 80, 0];
const FIRST_CHOICE = "gated";

export class Pilot {
  /** Stands for the run that is going on. An older run sees that it has been replaced. */
  #run = /** @type {object | null} */ (null);
  #choice = h("select", { "aria-label": "Agent" });
  #about = h("p", { class: "quiet about" });
  #speed = h("input", { type: "range", min: 0, max: PAUSES_MS.length - 1, value: 2 });
  #start = button("Hand over", () => (this.running ? this.pause() : this.#play()), "primary");
  #once = button("Step", () => {
    this.pause();
    this.step(this.#choice.value);
  });

  /**
   * @param {Record<string, string>} summaries
   * @param {(agent: string) => Promise<boolean>} step Takes a turn. True if the game can go on.
   */
  constructor(summaries, step) {
    this.summaries = summaries;
    this.step = step;
    this.#choice.addEventListener("change", () => this.#describe());
    this.element = h(
      "section",
      { class: "pilot", "aria-label": "Agent controls" },
      h("div", { class: "bar" }, this.#choice, this.#start, this.#once),
      this.#about,
      h("label", { class: "speed" }, h("span", { class: "label" }, "Speed"), this.#speed),
    );
  }

  get running() {
    return this.#run !== null;
  }

  /** The agents that can play a new game. The one that was chosen stays, if it can. */
  offer(/** @type {string[]} */ agents) {
    const wanted = [this.#choice.value, FIRST_CHOICE].find((name) => agents.includes(name));
    const option = (name = "") => h("option", { selected: name === wanted }, name);
    fill(this.#choice, ...agents.map(option));
    this.#describe();
  }

  allow(/** @type {boolean} */ allowed) {
    this.#start.disabled = this.#once.disabled = !allowed;
  }

  pause() {
    this.#run = null;
    this.#start.textContent = "Hand over";
  }

  async #play() {
    const run = {};
    this.#run = run;
    this.#start.textContent = "Pause";
    while (this.#run === run && (await this.step(this.#choice.value))) {
      await new Promise((resolve) => setTimeout(resolve, PAUSES_MS[this.#speed.valueAsNumber]));
    }
    if (this.#run === run) this.pause();
  }

  #describe() {
    this.#about.textContent = this.summaries[this.#choice.value] ?? "";
  }
}
