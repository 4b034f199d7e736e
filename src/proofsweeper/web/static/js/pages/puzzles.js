// Puzzles: boards with just enough cells open for proof alone to clear them.

import { button, fill, h } from "../dom.js";
import { whenLive } from "../loader.js";
import { explanation, mechanicsOf, ruleList } from "../mechanics.js";
import { gameHere } from "../session.js";
import { notePuzzle, setLatest, unfinished, unseenPuzzle } from "../shelf.js";
import { Table } from "../table.js";

const FIRST = { rules: "classic", level: "2", shape: "" };

/** @param {Visit} visit */
export function puzzles(visit) {
  const heading = h("h1", { class: "unseen" }, "Puzzles");
  return h(
    "div",
    {},
    heading,
    whenLive(visit.signal, (signal) => livePage({ ...visit, signal }), { atOnce: true }),
  );
}

/** @param {Visit} visit */
function livePage(visit) {
  const { catalog, query } = visit;
  const offered = catalog.rule_sets.filter(({ puzzle_levels }) => puzzle_levels.length > 0);
  /** What the controls show. It is the puzzle on the board, unless that has failed to come. */
  let chosen = {
    rules: query.rules ?? FIRST.rules,
    level: query.level ?? FIRST.level,
    shape: query.shape ?? FIRST.shape,
  };

  const groups = catalog.groups.flatMap((label) => {
    const members = offered.filter(({ group }) => group === label);
    const options = members.map(({ name, title }) => h("option", { value: name }, title));
    return options.length ? [h("optgroup", { label }, ...options)] : [];
  });
  const rule = h("select", { "aria-label": "Rule", onchange: () => deal(rule.value) }, ...groups);
  const tilings = catalog.shapes.map(({ name, title }) => new Option(title, name));
  const onchange = () => deal(chosen.rules, chosen.level, tiling.value);
  const tiling = h("select", { "aria-label": "Shape", class: "tiling", onchange }, ...tilings);
  const onPaper = h(
    "a",
    { class: "button", title: "A puzzle that shows all its clues" },
    "On paper",
  );
  const levels = Object.entries(catalog.levels).map(([value, title]) => {
    const onclick = () => value !== table.game?.settings.level && deal(chosen.rules, value);
    return h("button", { type: "button", value, title, onclick }, `Level ${value}`);
  });
  const brief = h("div", { class: "brief" });
  const explained = h("div");
  const table = new Table(visit, { puzzle: true, again: () => deal(), onGame: describe });

  /** The next puzzle of this kind, at the nearest level and on a shape that the rule has. */
  async function deal(rules = chosen.rules, wanted = chosen.level, form = chosen.shape) {
    const { puzzle_levels: possible = [], shapes } =
      offered.find(({ name }) => name === rules) ?? {};
    const shape = form !== "square" && shapes?.includes(form) ? form : "";
    const level = String(
      possible.findLast((each) => each <= Number(wanted)) ?? possible[0] ?? wanted,
    );
    const before = table.game && chosen;
    choose({ rules, level, shape });
    const number = unseenPuzzle(runOf(rules, shape), level);
    // A number that gives no puzzle is passed over too, so that trying again can help.
    notePuzzle(runOf(rules, shape), level, number);
    if (!(await table.start({ ...chosen, number })) && before) choose(before);
  }

  /** @param {typeof FIRST} choice */
  function choose(choice) {
    const { puzzle_levels: possible, shapes = [] } =
      offered.find(({ name }) => name === choice.rules) ?? {};
    chosen = choice;
    rule.value = choice.rules;
    tiling.value = choice.shape || "square";
    tiling.hidden = shapes.length < 2;
    for (const each of tilings) each.disabled = !shapes.includes(each.value);
    onPaper.href = `#/paper?${new URLSearchParams(Object.entries(choice).filter(([, is]) => is))}`;
    for (const each of levels) {
      each.ariaPressed = String(each.value === choice.level);
      each.disabled = !possible?.includes(Number(each.value));
    }
  }

  /** @param {Game} game */
  function describe({ settings, rules, explained: sentences, tips, grade }) {
    const { rules: name = FIRST.rules, level = "", seed = "", shape = "", number } = settings;
    if (number) notePuzzle(runOf(name, shape), level, number);
    const base = catalog.rule_sets.find((each) => each.name === name);
    choose({ rules: name, level, shape });
    setLatest("puzzle", table.session.kept?.id ?? "");
    const hardest = `No guess is needed; the hardest step takes ${catalog.levels[level]}.`;
    const title = number ? `Puzzle ${number}.` : `Puzzle of seed ${seed}.`;
    const about = [
      title,
      hardest,
      grade?.effort ? `Steps that need thought: ${grade.effort}.` : "",
    ];
    fill(brief, h("p", {}, base?.idea), h("p", { class: "quiet" }, about.join(" ").trim()));
    const variants = mechanicsOf(catalog, rules, base).filter(({ classic }) => !classic);
    fill(explained, ruleList(sentences), ...variants.map((each) => explanation(each, tips)));
  }

  const kept = gameHere({}) ?? (Object.keys(query).length ? null : unfinished("puzzle"));
  choose(chosen);
  if (kept) table.resume(kept);
  else if (query.seed || query.number) table.start({ ...chosen, ...query });
  else deal();
  const share = button("Share", () => table.copyLink({ fromStart: true }));
  const bar = h(
    "div",
    { class: "bar game-bar" },
    rule,
    tiling,
    h("div", { class: "segments", role: "group", "aria-label": "Level" }, ...levels),
    h("div", { class: "bar ways" }, onPaper, share),
  );
  return h(
    "div",
    { class: "puzzles" },
    bar,
    brief,
    table.element,
    explained,
    h("footer", { class: "quiet" }, credits(offered).join(" ")),
  );
}

/** Each shape numbers its puzzles afresh. @param {string} rules @param {string} shape */
function runOf(rules, shape) {
  return shape ? `${rules}-${shape}` : rules;
}

/** A sentence for each game that some of the rules come from. @param {RuleSet[]} ruleSets */
function credits(ruleSets) {
  const games = new Set(ruleSets.map(({ credit }) => credit).filter(Boolean));
  return [...games].map((game) => {
    const titles = ruleSets.filter(({ credit }) => credit === game).map(({ title }) => title);
    return `The rules ${new Intl.ListFormat("en-GB").format(titles)} come from the game “${game}”.`;
  });
}
