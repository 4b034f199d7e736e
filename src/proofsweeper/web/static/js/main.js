// Routing and the theme. Routes live in the hash, so that any static server and folder will do.

import { keepOffline } from "./app.js";
import { cause, fill, h } from "./dom.js";
import { connected, fetchJson } from "./engine.js";
import { play } from "./pages/play.js";
import { puzzles } from "./pages/puzzles.js";
import { review } from "./pages/review.js";

/** @typedef {(visit: Visit) => Node | Promise<Node>} Page */

/** What a game does not need is fetched when it is first visited. @type {[string, () => Page | Promise<Page>][]} */
const ROUTES = [
  ["play", () => play],
  ["puzzles", () => puzzles],
  ["review", () => review],
  ["", async () => (await import("./pages/home.js")).home],
  ["paper", async () => (await import("./pages/paper.js")).paper],
  ["pack", async () => (await import("./pages/paper.js")).pack],
  ["practice", async () => (await import("./pages/practice.js")).practice],
  ["gallery", async () => (await import("./pages/gallery.js")).gallery],
  ["rules", async () => (await import("./pages/rule-set.js")).ruleSet],
  ["analyze", async () => (await import("./pages/analyser.js")).analyser],
];

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {Catalog | undefined} */
let catalog;
let leaving = new AbortController();

async function route() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const content = await build(signal).catch(problemPage);
  if (signal.aborted) return;
  fill(main, content);
  const heading = location.hash.length > 2 && main.querySelector("h1")?.textContent;
  document.title = heading ? `${heading} · Proofsweeper` : "Proofsweeper";
  for (const link of document.querySelectorAll("nav a")) {
    const here = location.hash
      .replace("/rules/", "/gallery")
      .replace(/^#\/(paper|pack)/, "#/puzzles")
      .startsWith(`${link.getAttribute("href")}`);
    link.ariaCurrent = here ? "page" : null;
  }
  scrollTo(0, 0);
}

/** @param {AbortSignal} signal */
async function build(signal) {
  const [, path = "", search] = location.hash.match(/^#\/?([^?]*)\??(.*)/) ?? [];
  const [section = "", name = ""] = path.split("/").map(decodeURIComponent);
  const load = new Map(ROUTES).get(section);
  if (!load) throw new Error(`there is no page called “${section}”`);
  const [page, fetched] = await Promise.all([load(), catalog ?? fetchJson("catalog.json")]);
  catalog = /** @type {Catalog} */ (fetched);
  signal.throwIfAborted();
  const query = new URLSearchParams(search);
  if (query.has("placement")) query.set("placement", query.getAll("placement").join("+"));
  return page({ catalog, name, query: Object.fromEntries(query), signal });
}

/** @param {unknown} error */
function problemPage(error) {
  return h(
    "div",
    { class: "loader", role: "alert" },
    h("h1", {}, "Nothing to show"),
    h("p", { class: "error" }, cause(error)),
    h("a", { class: "button", href: "#/" }, "Go to the start"),
  );
}

/** The system's theme holds until the user picks one. Storage may be denied, which is no loss. */
function setUpTheme() {
  const { dataset } = document.documentElement;
  try {
    dataset.theme = localStorage.getItem("proofsweeper-theme") ?? "";
  } catch {}
  document.getElementById("theme")?.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset.theme = (dataset.theme || system) === "dark" ? "light" : "dark";
    try {
      localStorage.setItem("proofsweeper-theme", dataset.theme);
    } catch {}
  });
}

setUpTheme();
addEventListener("hashchange", () => route().then(() => main.focus({ preventScroll: true })));
keepOffline(route().then(connected));
