// The page of one rule set: its figures, a board to play on, and how it works.

import { h } from "../dom.js";
import { whenLive } from "../loader.js";
import { explanation, mechanicsOf, ruleList, rulesInWords } from "../mechanics.js";
import { gameHere, playOn } from "../session.js";
import { agentTable, spreadMeter } from "../spread.js";
import { Table } from "../table.js";

/** @param {Visit} visit */
export function ruleSet(visit) {
  const { catalog, name, query, signal } = visit;
  const found = catalog.rule_sets.find((each) => each.name === name);
  if (!found) throw new Error(`there is no rule set called “${name}”`);
  const { title, idea, rules, figures } = found;

  const href = `#/play?${new URLSearchParams({ rules: name })}`;
  const puzzle = href.replace("play", "puzzles");
  const adjust = h("a", { href }, "Change or save this game");
  /** @param {AbortSignal} signal */
  const build = (signal) => {
    const table = new Table({ ...visit, signal }, { usual: { rules: name } });
    adjust.onclick = (event) => {
      if (!table.session.kept) return;
      event.preventDefault();
      playOn(table.session.kept);
    };
    const kept = gameHere({});
    // This page describes one rule set, so its URL may say which game, but not change the rules.
    if (kept) table.resume(kept);
    else table.start({ rules: name, seed: query.seed ?? "", moves: query.moves ?? "" });
    return table.element;
  };
  const live = whenLive(signal, build, { atOnce: true });
  const words = h(
    "div",
    {},
    h("h1", {}, title),
    h("p", { class: "lead" }, idea),
    h("p", { class: "quiet" }, `${rulesInWords(rules)} · `, adjust),
    found.puzzle_levels.length > 0 &&
      h("a", { class: "button", href: puzzle }, "Solve a puzzle with this rule"),
  );
  const mechanics = mechanicsOf(catalog, rules, found);
  const shown = found.explained.length
    ? mechanics.filter(({ classic }) => !classic)
    : mechanics.filter(({ family }) => family === "clue");
  return h(
    "div",
    { class: "rule-set" },
    h("div", { class: "heading" }, words, spreadMeter(figures)),
    live,
    ruleList(found.explained),
    ...shown.map((each) => explanation(each, found.tips)),
    figures && agentTable(figures),
    found.origin !== "" && h("p", { class: "quiet" }, found.origin),
  );
}
