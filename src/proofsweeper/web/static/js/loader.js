// What stands in for anything live until Python is there.

import { button, cause, fill, h } from "./dom.js";
import { connect } from "./engine.js";

/**
 * A place that shows Python loading, and then whatever `build` makes.
 * @param {AbortSignal} signal
 * @param {() => Node} build
 */
export function whenLive(signal, build) {
  const place = h("div", { class: "live" });
  const bar = h("progress", { "aria-label": "Loading Python" });
  const stage = h("p", { class: "quiet" });
  const about = "The game and its proofs run in your browser. This download is needed only once.";
  const loading = h("div", { class: "loader" }, h("h2", {}, "Loading Python"), bar, stage);
  loading.append(h("p", {}, about));

  /** @param {number} share */
  function showProgress(share) {
    if (!loading.isConnected) fill(place, loading);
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
    connect(showProgress).then(() => signal.aborted || fill(place, build()), showFailure);
  }

  load();
  return place;
}
