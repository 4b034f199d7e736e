// A rule set's measured skill spread.

import { h } from "./dom.js";

export const MEANING =
  "Skill spread is how much more of a board the best agent opens than random clicking does, " +
  "from 0 to 1.";

/** @param {Figures | null} figures */
export function spreadMeter(figures) {
  if (!figures) return h("p", { class: "spread quiet" }, "Skill spread not measured");
  const { spread, interval, games } = figures;
  const [low, high] = interval;
  const track = h("span", { class: "track", "aria-hidden": "true" });
  for (const [name, value] of Object.entries({ spread, low, high })) {
    track.style.setProperty(`--${name}`, `${100 * Math.max(0, value)}%`);
  }
  const range = `95% interval ${low.toFixed(3)} to ${high.toFixed(3)}`;
  return h(
    "p",
    { class: "spread" },
    h("span", { class: "label" }, "Skill spread"),
    h("b", {}, spread.toFixed(3)),
    track,
    h("span", { class: "quiet" }, `${range}, ${games.toLocaleString("en")} games`),
  );
}

/** How each agent did. @param {Figures} figures */
export function agentTable({ progress, win_rate, games }) {
  const percent = (share = 0) => h("td", {}, `${(100 * share).toFixed(1)}%`);
  const rows = Object.entries(progress)
    .sort(([, one], [, other]) => other - one)
    .map(([agent, share]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, agent),
        percent(share),
        win_rate && percent(win_rate[agent]),
      ),
    );
  const heads = ["Agent", "Board opened", ...(win_rate ? ["Games won"] : [])].map((text) =>
    h("th", { scope: "col", class: "label" }, text),
  );
  const about = `${MEANING} Each agent played the same ${games.toLocaleString("en")} boards.`;
  return h(
    "section",
    { class: "mechanic" },
    h("div", {}, h("p", { class: "label" }, "Measured"), h("h2", {}, "Skill"), h("p", {}, about)),
    h("table", {}, h("thead", {}, h("tr", {}, ...heads)), h("tbody", {}, ...rows)),
  );
}
