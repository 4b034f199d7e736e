// A rule set's measured depth and skill spread, each beside plain Minesweeper's on the same board.

import { h } from "./dom.js";

export const MEANING =
  "Depth is how much more of a board careful reasoning opens than reading one clue at a time does. " +
  "Skill spread is how much more the best agent opens than random clicking does. " +
  "Both run from 0 to 1, and ▲ marks plain Minesweeper on the same board.";

/** @param {Figures | null} figures */
export function spreadMeter(figures) {
  if (!figures) return h("p", { class: "spread quiet" }, "Depth and skill spread not measured");
  const { depth, depth_interval, spread, interval, plain, games } = figures;
  return h(
    "div",
    { class: "spread" },
    depth_interval && meter("Depth", depth ?? 0, depth_interval, plain?.depth),
    meter("Skill spread", spread, interval, plain?.spread),
    h("p", { class: "quiet" }, `95% intervals, ${games.toLocaleString("en")} games`),
  );
}

/** @param {string} name @param {number} value @param {[number, number]} interval @param {number} [plain] */
function meter(name, value, [low, high], plain) {
  const track = h("span", { class: "track", "aria-hidden": "true" }, plain !== undefined && h("i"));
  for (const [key, share] of Object.entries({ value, low, high, plain })) {
    track.style.setProperty(`--${key}`, `${100 * Math.max(0, share ?? 0)}%`);
  }
  const beside = plain === undefined ? "" : `; plain ${plain.toFixed(2)}`;
  return h(
    "p",
    { class: "figure" },
    h("span", { class: "label" }, name),
    h("b", {}, value.toFixed(2)),
    h("span", { class: "quiet" }, `${low.toFixed(2)} to ${high.toFixed(2)}${beside}`),
    track,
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
