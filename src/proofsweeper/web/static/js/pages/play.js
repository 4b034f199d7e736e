// The play page: any game that the command line can set up.

import { button, fill, h } from "../dom.js";
import { acceptDrops, chooser } from "../files.js";
import { whenLive } from "../loader.js";
import { explanation, mechanicsOf, ruleList, rulesInWords } from "../mechanics.js";
import { FILE_GONE, gameHere } from "../session.js";
import { SIZED, settingsDialog } from "../settings.js";
import { setLatest, unfinished } from "../shelf.js";
import { ONE_GAME, Table } from "../table.js";

/** @param {Visit} visit */
export function play(visit) {
  const heading = h("h1", { class: "unseen" }, "Play");
  const live = whenLive(visit.signal, (signal) => livePage({ ...visit, signal }), { atOnce: true });
  return h("div", {}, heading, live);
}

/** @param {Visit} visit */
function livePage(visit) {
  const { catalog, query, signal } = visit;
  const title = h("p", { class: "game-title" });
  const levelText = h("div", { class: "caption" });
  const explained = h("div");
  const table = new Table(visit, { onGame: describe });
  const dialog = settingsDialog(catalog, (...how) => table.start(...how));
  const sizes = Object.entries(catalog.sizes).map(([size, shape]) => {
    const blanks = Object.fromEntries([...SIZED, ...ONE_GAME].map((name) => [name, ""]));
    const element = h("button", { type: "button", value: shape, title: shape }, size);
    element.addEventListener("click", () => {
      const settings = table.game?.settings;
      // Holes and drawn cells belong to one size.
      const tiling = catalog.shapes.find(({ name }) => name === settings?.shape?.split(" ")[0]);
      const changes = { ...blanks, size, shape: tiling?.name ?? "" };
      if (element.ariaPressed !== "true") table.start({ ...settings, ...changes });
    });
    return element;
  });

  /** @param {Game} game */
  function describe({ settings, rules, explained: sentences, tips, caption }) {
    setLatest("game", table.session.kept?.id ?? "");
    const preset = catalog.rule_sets.find(({ name }) => name === (settings.rules ?? "classic"));
    const variants = mechanicsOf(catalog, rules, preset).filter(({ classic }) => !classic);
    const intact = Object.keys(catalog.mechanics).every((key) => rules[key] === preset?.rules[key]);
    const name = intact
      ? preset?.title
      : variants.map((each) => each.name).join(" + ") || "Classic";
    // A level's mines owe nothing to a world or a seed.
    const facts = rulesInWords(caption.length ? rules : { world: "random", ...settings, ...rules });
    const [heading = name, ...text] = caption;
    fill(title, h("b", {}, heading), " ", h("span", { class: "quiet" }, facts));
    fill(levelText, ...text.map((line) => h("p", {}, line)));
    fill(explained, ruleList(sentences), ...variants.map((each) => explanation(each, tips)));
    for (const each of sizes)
      each.ariaPressed = String(each.value === `${rules.size}/${rules.mines}`);
  }

  function openSettings() {
    const settings = table.game?.settings ?? query;
    dialog.open(table.session.kept?.ownSeed === false ? { ...settings, seed: "" } : settings);
  }

  const files = h(
    "div",
    { class: "bar" },
    button("Settings", openSettings),
    button("Copy link", () => table.copyLink()),
    button("Save", () => table.save()),
    chooser("Load", (file) => table.load(file)),
  );
  const picker = h("div", { class: "segments", role: "group", "aria-label": "Size" }, ...sizes);
  acceptDrops((file) => table.load(file), signal);
  const kept = gameHere(query) ?? (Object.keys(query).length ? null : unfinished("game"));
  if (kept) table.resume(kept);
  else if (query.file) table.complain(FILE_GONE);
  else table.start(query);
  const bar = h("div", { class: "bar game-bar" }, title, picker, files);
  return h("div", {}, bar, levelText, table.element, explained, dialog.element);
}
