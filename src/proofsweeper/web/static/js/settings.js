// The dialog with every setting of a game. A field that is left empty takes the rule set's value.

import { button, cause, fill, h } from "./dom.js";
import { FAMILIES, namesIn, shapeInBrief } from "./mechanics.js";

/** @typedef {(settings: Settings, fail: (error: unknown) => void, cancelled: AbortSignal) => Promise<boolean>} Start */

/** Settings that only make sense for the size that they were chosen with. */
export const SIZED = ["mines", "start", "flag-limit", "move-limit"];

/** Whether a change to one setting outdates another. @param {string} changed @param {string} name */
function outdates(changed, name) {
  if (changed === "rules") return !["world", "p", "grade", "seed"].includes(name);
  if (changed === "size") return SIZED.includes(name);
  if (changed === "mines") return name === "flag-limit";
  return changed === "world" && ["p", "grade"].includes(name);
}

/** @param {string} label @param {HTMLElement} control */
const field = (label, control) => h("label", {}, h("span", {}, label), control);

/** @param {string} name @param {string} [placeholder] */
const text = (name, placeholder, inputmode = "numeric") =>
  h("input", { name, placeholder, inputmode, autocomplete: "off", spellcheck: "false" });

/** @param {string} name @param {string[][]} options Each a value, and its label if that differs. */
const choice = (name, options) =>
  h("select", { name }, ...options.map(([value, label]) => h("option", { value }, label ?? value)));

/** @param {string} legend @param {Child[]} fields */
const group = (legend, ...fields) =>
  h("fieldset", {}, h("legend", { class: "label" }, legend), ...fields);

/** @param {Catalog} catalog */
function groups({ rule_sets, mechanics, shapes, sizes, worlds, levels }) {
  const size = text("size", "", "text");
  size.setAttribute("list", "sizes");
  const sizeOptions = Object.entries(sizes).map(([value, shape]) => h("option", { value }, shape));
  const families = Object.entries(mechanics).map(([family, members]) =>
    field(FAMILIES[family] ?? family, choice(family, [[""], ...members.map(({ name }) => [name])])),
  );
  const placements = mechanics.placement?.slice(1).map(({ name }) => [name]) ?? [];
  families.push(field("And placement", choice("also", [["", "no other"], ...placements])));
  const presets = rule_sets.map(({ name, title }) => [name, title]);
  const worldNames = Object.keys(worlds).map((name) => [name]);
  const yesOrNo = [
    ["", "for variants"],
    ["yes", "always"],
  ];
  return [
    group("Rules", field("Rule set", choice("rules", presets)), ...families),
    group(
      "Board",
      field("Shape", choice("shape", [[""], ...shapes.map(({ name }) => [name])])),
      field("Size", size),
      h("datalist", { id: "sizes" }, ...sizeOptions),
      field("Mines", text("mines")),
      field("First click", choice("first-click", [[""], ["safe"], ["opening"]])),
      field("Start cell", text("start", "any", "text")),
      field("Seed", text("seed", "a new one")),
    ),
    group(
      "World",
      field("World", choice("world", worldNames)),
      field("With chance p", text("p", "1", "decimal")),
      field(
        "No-guess level",
        choice("grade", [["", "any"], ...Object.keys(levels).map((n) => [n])]),
      ),
      h("p", { class: "quiet" }),
    ),
    group(
      "Limits",
      field("Health", text("health")),
      field("Damage", text("damage")),
      field("Flag limit", text("flag-limit")),
      field("Move limit", text("move-limit")),
      field("Counting budget", text("budget", "the usual")),
      field("Estimate past it", choice("estimate", yesOrNo)),
    ),
  ];
}

/** @param {Catalog} catalog @param {Start} start */
export function settingsDialog(catalog, start) {
  const problem = h("p", { class: "error", role: "alert" });
  const cancel = button("Cancel", () => element.close());
  const submit = h("button", { class: "primary" }, "Start game");
  const footer = h("div", { class: "bar" }, problem, cancel, submit);
  const form = h("form", {}, h("h2", { id: "settings" }, "Settings"), ...groups(catalog), footer);
  const element = h("dialog", { "aria-labelledby": "settings" }, form);
  const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([
    ...form.querySelectorAll("input, select"),
  ]);
  const ownShape = h("option", {}, "this board's own");
  const others = h("option", {});
  /** The fields that still hold what the last game had. @type {Set<EventTarget | null>} */
  let inherited = new Set();
  /** Of the start that is under way. */
  let starting = new AbortController();
  const values = () => Object.fromEntries(controls.map(({ name, value }) => [name, value.trim()]));

  /** Say what each empty field stands for, and what the chosen world does. */
  function showDefaults() {
    const { rules: name, size, world } = values();
    const preset = catalog.rule_sets.find((each) => each.name === name)?.rules ?? {};
    /** @type {Settings} */
    const defaults = { "flag-limit": "none", "move-limit": "by size", ...preset };
    defaults.shape = shapeInBrief(preset.shape);
    if (size) defaults.mines = "by size";
    for (const control of controls) {
      const value = defaults[control.name];
      if (!value) continue;
      if (control instanceof HTMLInputElement) control.placeholder = value;
      else if (control.options[0]) control.options[0].label = `(${value})`;
    }
    form.querySelector("fieldset p")?.replaceChildren(catalog.worlds[world ?? ""] ?? "");
  }

  form.addEventListener("input", ({ target }) => {
    const changed = controls.find((control) => control === target)?.name ?? "";
    inherited.delete(target);
    for (const control of controls) {
      // A mechanic that was picked for one rule set would hide that of the next.
      const stale = inherited.has(control) || control.name in FAMILIES || control.name === "also";
      if (stale && outdates(changed, control.name)) control.value = "";
    }
    showDefaults();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const { p, grade, also, world: mode, ...rest } = values();
    const preset = catalog.rule_sets.find(({ name }) => name === rest.rules);
    if (also) rest.placement = `${rest.placement || preset?.rules.placement}+${also}`;
    const world = `${mode}${p ? `:${p}` : ""}${grade ? `@${grade}` : ""}`;
    const settings = { ...rest, world: world === "random" ? "" : world };
    starting.abort();
    starting = new AbortController();
    const { signal } = starting;
    fill(problem);
    submit.textContent = "Starting…";
    const fail = (/** @type {unknown} */ error) => signal.aborted || fill(problem, cause(error));
    if (await start(settings, fail, signal)) element.close();
    if (signal === starting.signal) submit.textContent = "Start game";
  });
  element.addEventListener("close", () => starting.abort());

  /** A shape with holes, or from a file, is offered while a game has it. @param {string} [shape] */
  function offer(shape) {
    ownShape.remove();
    if (!shape || catalog.shapes.some(({ name }) => name === shape)) return;
    ownShape.value = shape;
    controls.find(({ name }) => name === "shape")?.append(ownShape);
  }

  /** @param {Settings} settings */
  function open(settings) {
    const [mixed = "random", grade = ""] = settings.world?.replace("no-", "no_").split("@") ?? [];
    const [world = "", p = ""] = mixed.split(":");
    const [placement = "", ...more] = namesIn(settings.placement);
    /** @type {Settings} */
    const shown = {
      rules: "classic",
      ...settings,
      world,
      p,
      grade,
      placement,
      also: more.join("+"),
    };
    // A link may combine more placements than there are fields.
    others.remove();
    others.textContent = more.join("+");
    if (more.length > 1) controls.find(({ name }) => name === "also")?.append(others);
    offer(settings.shape);
    for (const control of controls) control.value = shown[control.name] ?? "";
    inherited = new Set(controls);
    fill(problem);
    showDefaults();
    element.showModal();
  }

  return { element, open };
}
