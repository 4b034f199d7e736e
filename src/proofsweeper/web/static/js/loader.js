// What stands in for anything live until Python is there.

import { button, cause, fill, h } from "./dom.js";
import { connect } from "./engine.js";

const ABOUT = "The game and its proofs run in your browser. This download is needed only once.";

/**
 * A place that shows Python loading, and what `build` makes.
 * @param {AbortSignal} signal
 * @param {(signal: AbortSignal) => Node} build Its signal also aborts if Python does not load.
 * @param {{atOnce?: boolean}} how Whether it can be built before Python is there.
 */
export function whenLive(signal, build, { atOnce = false } = {}) {
  const place = h("div", { class: "live" });
  const bar = h("progress", { "aria-label": "Loading Python" });
  const stage = h("p", { class: "quiet" });
  const loading = atOnce
    ? h("div", { class: "loading bar" }, bar, stage)
    : h("div", { class: "loader" }, h("h2", {}, "Loading Python"), bar, stage, h("p", {}, ABOUT));

  /** @param {number} share */
  function showProgress(share) {
    if (!loading.isConnected) place.append(loading);
    bar.value = share;
    stage.textContent = share < 1 ? `${Math.floor(100 * share)}% downloaded` : "Starting…";
  }

  /** @param {unknown} error */
  function showFailure(error) {
    const advice = "Check your connection and any content blocker. The gallery works without it.";
    const failure = h(
      "div",
      { class: "loader", role: "alert" },
      h("h2", {}, "Live play could not start"),
      h("p", { class: "error" }, cause(error)),
      h("p", {}, advice),
      button("Try again", load, "primary"),
    );
    fill(place, failure);
  }

  function load() {
    const failed = new AbortController();
    const built = () => build(AbortSignal.any([signal, failed.signal]));
    const connected = connect(showProgress);
    fill(place, atOnce && built());
    connected.then(
      () => (atOnce ? loading.remove() : signal.aborted || fill(place, built())),
      (error) => {
        failed.abort(error);
        showFailure(error);
      },
    );
  }

  load();
  return place;
}
