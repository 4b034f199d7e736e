// The analyser: a position in, as text, a link, a picture or clicks, and its proofs and risks out.

import { Drafts, linkTo, UNSAID } from "../analyser/draft.js";
import { Editor, resized, withCell } from "../analyser/editor.js";
import { PositionForm } from "../analyser/form.js";
import { Result } from "../analyser/result.js";
import { decode, isPicture } from "../analyser/screenshot.js";
import { button, cause, fill, h } from "../dom.js";
import { ask } from "../engine.js";
import { acceptDrops, chooser, encode, encodeText } from "../files.js";
import { whenLive } from "../loader.js";
import { openFile } from "../session.js";

const EXAMPLE = `9x9x10
001HHHHHH
001HHHHHH
00112HHHH
00001HHHH
11001HHHH
H1112HHHH
HHHHHHHHH
HHHHHHHHH
HHHHHHHHH
`;
const ABOUT =
  "Paste or drop a screenshot of your game, or rows of digits with # for a closed cell and F " +
  "for a flag. New board lets you click a position in.";
const STALE = "This result is out of date. Press Analyse.";

/** @param {Visit} visit */
export function analyser(visit) {
  const live = whenLive(visit.signal, () => new Analyser(visit).element);
  return h("div", {}, h("h1", { class: "unseen" }, "Analyse a position"), live);
}

class Analyser {
  #problem = h("p", { class: "error", role: "alert" });
  #status = h("p", { class: "quiet", role: "status" });
  #stale = h("p", { class: "message", "data-tone": "guess", role: "status", hidden: true });
  #place = h("div", { class: "result" });
  #undo = button("Undo", () => this.#travel("undo"));
  #redo = button("Redo", () => this.#travel("redo"));
  /** Requests go one at a time, so that a drag asks only about where it has got to. */
  #queue = Promise.resolve();
  #waiting = 0;
  /** The draft that the latest answer was about. @type {Draft | null} */
  #answered = null;
  /** Whether that answer was an error. */
  #failed = false;
  /** Whether this drag has made its step for Undo. */
  #stepped = false;

  /** @param {Visit} visit */
  constructor(visit) {
    this.signal = visit.signal;
    this.drafts = new Drafts(visit);
    const editor = new Editor(
      (...cell) => this.#paint(...cell),
      (width, height) =>
        this.#edit(resized(this.#rows, width, height), { picture: "", unsure: [] }),
    );
    const tools = h(
      "div",
      { class: "bar" },
      this.#undo,
      this.#redo,
      button("Copy link", () => this.#copy("a link", (report) => linkTo(report, this.drafts.now))),
      button("Copy text", () => this.#copy("the text", (report) => report.text)),
      button("Play on", () => this.#playOn()),
      this.#status,
    );
    this.result = new Result(editor, tools);
    const sources = h(
      "div",
      { class: "bar" },
      h("button", { class: "primary" }, "Analyse"),
      chooser("Open file", (file) => this.#take(file)),
      button("New board", () => this.#start({ rows: resized([], 9, 9) })),
      button("Example", () => this.#start({ text: EXAMPLE, rules: "classic" })),
    );
    /** @param {Partial<Draft>} changes @param {boolean} isDone */
    const changed = (changes, isDone) => {
      this.drafts.amend({ ...changes, stale: !isDone });
      if (isDone) this.#analyse();
      else this.#refresh();
    };
    this.form = new PositionForm(visit.catalog, changed, sources, this.#problem);
    this.element = h("div", { class: "analyser" }, this.form.element, this.#place);
    this.#listen();
    this.#showNothing();
    this.#analyse(true);
  }

  get #rows() {
    return this.drafts.now.rows ?? this.result.report?.rows ?? [];
  }

  #listen() {
    const { signal, form, drafts } = this;
    acceptDrops((file) => this.#take(file), signal);
    form.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#analyse(true);
    });
    form.text.addEventListener("beforeinput", () => {
      const { value, selectionStart, selectionEnd } = form.text;
      const isAllReplaced = selectionEnd - selectionStart >= value.trim().length;
      // What was typed ahead of the first text is meant for it, and stays.
      if (isAllReplaced && value) drafts.step({ ...UNSAID, picture: "", unsure: [] });
      else if (!drafts.now.stale) drafts.step({});
    });
    form.text.addEventListener("input", (event) => {
      const text = form.text.value;
      drafts.amend({ text, rows: null, stale: true, ...(text.trim() ? {} : UNSAID) });
      const isPasted = event instanceof InputEvent && event.inputType.startsWith("insertFrom");
      if (isPasted) this.#analyse(true);
      else this.#refresh();
    });
    /** @param {ClipboardEvent} event */
    const onPaste = (event) => {
      const text = event.clipboardData?.getData("text/plain");
      const file = [...(event.clipboardData?.files ?? [])].find(isPicture);
      // A spreadsheet offers its cells both as text and as a picture.
      if (file && !text?.includes("\t")) this.#take(file);
      else if (text && !isTyping()) this.#start({ text });
      else return;
      event.preventDefault();
    };
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      const key = event.key.toLowerCase();
      if (isTyping() || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
      event.preventDefault();
      this.#travel(key === "y" || event.shiftKey ? "redo" : "undo");
    };
    document.addEventListener("paste", onPaste, { signal });
    document.addEventListener("keydown", onKey, { signal });
  }

  /** @param {Partial<Draft>} fields */
  #start(fields) {
    this.drafts.replace(fields);
    this.#analyse(true);
  }

  /** A file that cannot be read leaves the present position in place. @param {File} file */
  #take(file) {
    this.#run(async () => {
      if (!isPicture(file)) {
        const { text } = await ask("position_text", { base64: await encode(file) }, this.signal);
        return this.#start({ text });
      }
      const { pixels, cutOut } = await decode(file);
      const fields = { ...question(this.drafts.next), pixels, editing: true };
      const report = await ask("analyze", fields, this.signal);
      const { rows, text, cropped, unsure, box } = report;
      this.drafts.replace({ rows, text, cropped, unsure, picture: box ? cutOut(box) : "" });
      this.#show(report, true);
    });
  }

  /** @type {import("../analyser/editor.js").Paint} */
  #paint(row, col, symbol, goesOn) {
    const name = this.result.nameOf(row, col);
    const { unsure } = this.drafts.now;
    this.#stepped &&= goesOn;
    const old = this.#rows[row]?.[col];
    if (old === undefined || (old === symbol && !unsure.includes(name))) return;
    const checked = { unsure: unsure.filter((cell) => cell !== name) };
    this.#edit(withCell(this.#rows, row, col, symbol), checked, this.#stepped);
    this.#stepped = true;
  }

  /** The board takes over from the text, and keeps its total. @param {Rows} rows @param {Partial<Draft>} more */
  #edit(rows, more, goesOn = false) {
    const { now } = this.drafts;
    const mines = now.rows ? now.mines : String(this.result.report?.stated ?? "");
    const changes = { ...UNSAID, cropped: now.cropped, mines, rows, ...more };
    if (goesOn) this.drafts.amend(changes);
    else this.drafts.step(changes);
    this.result.draw(rows, this.drafts.now);
    this.#analyse();
  }

  /** @param {"undo" | "redo"} way */
  #travel(way) {
    this.drafts[way]();
    this.#analyse();
  }

  /** @param {boolean} isNew Whether to scroll to the best move. */
  #analyse(isNew = false) {
    this.drafts.amend({ stale: false });
    this.#run(async () => {
      const draft = this.drafts.now;
      if (draft === this.#answered || draft.stale) return;
      if (!draft.rows && !draft.text.trim()) return this.#showNothing();
      try {
        const report = await ask("analyze", { ...question(draft), editing: true }, this.signal);
        if (draft !== this.drafts.now) return;
        if (draft.rows) this.drafts.amend({ text: report.text });
        this.#show(report, isNew);
      } catch (error) {
        if (draft !== this.drafts.now) return;
        [this.#answered, this.#failed] = [draft, true];
        // A board that is being edited stays, so that the change can be undone.
        if (!(draft.rows && this.result.report)) this.#showNothing();
        throw error;
      }
    });
  }

  /** @param {Report} report @param {boolean} isNew */
  #show(report, isNew) {
    [this.#answered, this.#failed] = [this.drafts.now, false];
    fill(this.#problem);
    this.result.show(report, this.drafts.now);
    if (!this.result.element.isConnected) fill(this.#place, this.#stale, this.result.element);
    this.drafts.showLink(linkTo(report, this.drafts.now));
    if (isNew) requestAnimationFrame(() => this.result.bringIntoView());
  }

  #showNothing() {
    this.result.report = null;
    fill(this.#problem);
    const heading = h("h2", {}, "Proofs and risks appear here");
    fill(this.#place, h("div", { class: "empty" }, heading, h("p", {}, ABOUT)));
    this.drafts.showLink("#/analyze");
  }

  #refresh() {
    const { now, canUndo, canRedo } = this.drafts;
    this.form.show(now);
    this.#undo.disabled = !canUndo;
    this.#redo.disabled = !canRedo;
    const isStale = Boolean(this.result.report) && (now.stale || this.#failed);
    this.#stale.hidden = !isStale;
    fill(this.#stale, now.stale ? STALE : "This result is out of date.");
    this.#place.classList.toggle("stale", isStale);
    this.#place.classList.toggle("busy", this.#waiting > 0);
  }

  /** @param {() => Promise<void>} task */
  #run(task) {
    this.#waiting++;
    this.#refresh();
    this.#queue = this.#queue.then(async () => {
      try {
        fill(this.#status);
        await task();
      } catch (error) {
        if (!this.signal.aborted) fill(this.#problem, cause(error));
      }
      this.#waiting--;
      this.#refresh();
    });
  }

  /** @param {string} what @param {(report: Report) => string} write */
  async #copy(what, write) {
    await this.#queue;
    if (!this.result.report) return;
    const copied = navigator.clipboard?.writeText(write(this.result.report));
    const said = await copied?.then(() => `Copied ${what}.`, cause);
    fill(this.#status, said ?? "This browser lets only a secure page copy.");
  }

  async #playOn() {
    try {
      const seed = Math.floor(Math.random() * 1e6);
      const game = await ask("play_position", { ...question(this.drafts.now), seed }, this.signal);
      openFile(encodeText(game.text), game.turns);
    } catch (error) {
      fill(this.#status, cause(error));
    }
  }
}

/** What Python needs of a draft. @param {Draft} draft */
function question({ text, rows, mines, closed, zero, no_clue, rules, cropped }) {
  return { ...(rows ? { rows } : { text }), mines, closed, zero, no_clue, rules, cropped };
}

function isTyping() {
  return Boolean(document.querySelector('textarea:focus, input:not([type="checkbox"]):focus'));
}
