// Explaining a rule set: what its mechanics do, how to read them, and their source.

import { h } from "./dom.js";

/** @type {Record<string, string>} */
export const FAMILIES = {
  reveal: "Reveal",
  clue: "Clue",
  neighborhood: "Neighbourhood",
  "mine-behavior": "Mine behaviour",
  win: "Win condition",
  placement: "Placement",
};

/**
 * The mechanics of a game. A family's first member is the classic one.
 * @param {Catalog} catalog
 * @param {Settings} rules
 * @param {RuleSet} [base] The rule set that it started from.
 */
export function mechanicsOf(catalog, rules, base) {
  return Object.entries(catalog.mechanics).flatMap(([family, members]) =>
    namesIn(rules[family]).flatMap((name) => {
      const found = [base?.own_mechanics[family], ...members].find((each) => each?.name === name);
      return found ? [{ ...found, family, classic: found === members[0] }] : [];
    }),
  );
}

/** Placements combine, as in `connected+quad`. In a link, the plus may have become a space. */
export function namesIn(setting = "") {
  return setting.split(/[+,\s]+/).filter(Boolean);
}

/** A shape's text may list its holes, or every corner of every cell. */
export function shapeInBrief(shape = "square") {
  return shape.startsWith("{") ? "drawn" : shape.replace(/ without .*/, " with holes");
}

/** Every setting that bears on a game, apart from its mechanics. @param {Settings} rules */
export function rulesInWords(rules) {
  /** @param {string} name */
  const stated = (name, usual = "") =>
    (rules[name] ?? usual) !== usual && `${name.replace("-", " ")} ${rules[name]}`;
  const facts = [
    `${rules.size?.replace("x", "×")}, ${rules.mines} mines`,
    shapeInBrief(rules.shape) !== "square" && shapeInBrief(rules.shape),
    rules["first-click"] === "opening" && "opening first click",
    stated("start"),
    stated("health", "1"),
    stated("damage", "1"),
    ...["flag-limit", "move-limit", "budget"].map((name) => stated(name)),
    rules.estimate && "estimates allowed",
    rules.world && `${rules.world} world`,
    stated("seed"),
  ];
  return facts.filter(Boolean).join(" · ");
}

/** @param {string[]} sentences */
export function ruleList(sentences) {
  if (!sentences.length) return null;
  const heading = h(
    "div",
    {},
    h("p", { class: "label" }, "Rules"),
    h("h2", {}, "What is different"),
  );
  const list = h("div", {}, ...sentences.map((sentence) => h("p", {}, sentence)));
  return h("section", { class: "mechanic rules" }, heading, list);
}

/** @param {Mechanic & {family: string}} mechanic @param {Tips} advice */
export function explanation({ family, name, summary, source }, advice) {
  const tips = advice[name] ?? advice[family];
  const code = source.map(([kind, text]) => (kind ? h("span", { class: kind }, text) : text));
  const words = h(
    "div",
    {},
    h("p", { class: "label" }, FAMILIES[family]),
    h("h2", {}, name),
    ...summary.split("\n\n").map((paragraph) => h("p", {}, paragraph)),
    tips && h("div", { class: "tips" }, h("h3", { class: "label" }, "Tips"), h("p", {}, tips)),
  );
  const listing = h(
    "figure",
    {},
    h("figcaption", { class: "label" }, "The class that is running"),
    h("pre", { tabindex: 0 }, h("code", {}, ...code)),
  );
  return h("section", { class: "mechanic" }, words, listing);
}
