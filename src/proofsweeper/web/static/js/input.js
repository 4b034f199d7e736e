// Mouse, touch and keyboard on a board, turned into gestures. Python says what a gesture means.

const LONG_PRESS_MS = 400;
/** A finger that moves further than this is scrolling. */
const SLIP_PX = 10;

/** @type {Record<string, Gesture>} */
const KEYS = { Enter: "open", " ": "open", f: "mark", c: "chord" };

/** @typedef {import("./board.js").Board} Board */
/** @typedef {(gesture: Gesture, cell: string) => void} Act */

/** Whether a second finger has come down, anywhere, since the first. That is a rest or a pinch. */
let manyFingers = false;
addEventListener("pointerdown", countFingers, { capture: true });

/** @param {PointerEvent} event */
function countFingers({ pointerType, isPrimary }) {
  manyFingers = pointerType === "touch" && !isPrimary;
}

/** The line that says how to make a move. @param {boolean} flagging @param {Game | null} game */
export function howToPlay(flagging, game) {
  const touch = matchMedia("(pointer: coarse)").matches;
  const [press, other] = touch ? ["Tap", "hold"] : ["Click", "right-click"];
  const moves = flagging
    ? `Flags is on: ${press.toLowerCase()} to flag, and switch it off to reveal.`
    : `${press} to reveal, ${other} to flag.`;
  const { flags_bind, clues = [] } = game?.scene.board ?? {};
  const binding = flags_bind && "A flag is for good, and a wrong one costs a life.";
  const chord = game?.shape.chords && `${press} a number whose mines are flagged to open the rest.`;
  const lines =
    clues.some(({ at }) => !at) &&
    `${touch ? "Tap" : "Point at"} a clue beside the cells to see which it counts.`;
  const keys = !touch && "Keys: arrows, Enter, F to flag, H for a hint, W for why, Z to undo.";
  return [moves, binding, lines || chord, keys].filter(Boolean).join(" ");
}

/**
 * Keys that press a button wherever the focus is, unless text is being typed.
 * @param {Record<string, HTMLButtonElement>} buttons
 * @param {AbortSignal} signal
 */
export function listenForShortcuts(buttons, signal) {
  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const key = event.key.toLowerCase();
    const modified = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
    const typing = document.querySelector(
      'dialog[open], textarea:focus, input:not([type="range"]):focus',
    );
    if (!buttons[key] || modified || typing) return;
    event.preventDefault();
    buttons[key].click();
  };
  document.addEventListener("keydown", onKey, { signal });
}

/** @param {Event} event */
function cellOf({ target }) {
  return target instanceof HTMLElement ? target.dataset.cell : undefined;
}

/**
 * @param {Board} board
 * @param {Act} act
 * @param {() => boolean} flagging Whether a tap flags. A long press always does, so a resting finger
 *   never reveals.
 */
export function listenForMoves(board, act, flagging) {
  /** @param {Event} event @param {Gesture} gesture */
  const send = (event, gesture) => {
    const cell = cellOf(event);
    if (cell) act(gesture, cell);
  };
  /** A tap on a number chords, whichever way the switch is. @param {Event} event */
  const tap = (event) => {
    const isOpen = board.cells.get(cellOf(event) ?? "")?.dataset.state === "open";
    send(event, flagging() && !isOpen ? "mark" : "open");
  };

  listenToPointers(board.grid, tap, (event) => send(event, "mark"), send);
  board.grid.addEventListener("keydown", (event) => {
    const gesture = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (!gesture || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (event.repeat) return;
    if (gesture === "open") tap(event);
    else send(event, gesture);
  });
}

/**
 * @param {HTMLElement} grid
 * @param {(event: Event) => void} tap
 * @param {(event: Event) => void} hold
 * @param {(event: Event, gesture: Gesture) => void} send
 */
function listenToPointers(grid, tap, hold, send) {
  /** The press of a finger or a pen. @type {PointerEvent | null} */
  let finger = null;
  /** Whether this press has had its effect. Browsers follow a long one with a click, a menu or both. */
  let spent = false;
  let timer = 0;

  const holdOnce = () => {
    if (!finger || spent || manyFingers) return;
    spent = true;
    hold(finger);
  };
  grid.addEventListener("pointerdown", (event) => {
    clearTimeout(timer);
    spent = false;
    finger = event.pointerType === "mouse" ? null : event;
    if (finger) timer = setTimeout(holdOnce, LONG_PRESS_MS);
  });
  grid.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (finger && Math.hypot(clientX - finger.clientX, clientY - finger.clientY) > SLIP_PX) {
      clearTimeout(timer);
    }
  });
  grid.addEventListener("pointerup", () => clearTimeout(timer));
  grid.addEventListener("pointercancel", () => clearTimeout(timer));
  grid.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (finger) holdOnce();
    else if (!spent) send(event, "mark");
    // On a Mac, a click with Control is a right click, and may be followed by a left one.
    spent ||= event.ctrlKey;
  });
  grid.addEventListener("mousedown", (event) => {
    // The middle button would start to scroll.
    if (event.button === 1) event.preventDefault();
  });
  grid.addEventListener("mouseup", (event) => {
    const otherButtonHeld = event.buttons !== 0;
    if (spent || !(event.button === 1 || otherButtonHeld)) return;
    spent = true;
    send(event, "chord");
  });
  grid.addEventListener("click", (event) => {
    if (!spent) tap(event);
  });
}

/**
 * Make the board one stop for Tab, with arrow keys inside it.
 * @param {Board} board
 * @param {(cell: string | undefined) => void} point Told of the cell under the pointer or the focus.
 */
export function listenForPointing(board, point) {
  const { grid, cells } = board;
  for (const cell of cells.values()) cell.tabIndex = -1;
  let stop = /** @type {HTMLElement} */ (cells.values().next().value);
  stop.tabIndex = 0;

  grid.addEventListener("focusin", (event) => {
    stop.tabIndex = -1;
    stop = cells.get(cellOf(event) ?? "") ?? stop;
    stop.tabIndex = 0;
    point(cellOf(event));
  });
  grid.addEventListener("pointerover", (event) => point(cellOf(event)));
  grid.addEventListener("mouseleave", () => point(undefined));
  grid.addEventListener("keydown", (event) => {
    const name = cellOf(event);
    if (!name || event.altKey || event.metaKey) return;
    const next = steered(board, name, event.key);
    if (!next) return;
    event.preventDefault();
    cells.get(next)?.focus();
  });
}

/**
 * Where a key leads from a cell. Up and down keep to a column, and left and right never skip one, so
 * every cell of any shape can be reached.
 * @param {Board} board
 * @param {string} from
 * @param {string} key
 */
function steered({ shape, cells }, from, key) {
  const [letters = "", digits = ""] = from.match(/\D+|\d+/g) ?? [];
  const rows = Array.from({ length: shape.height }, (_, row) => row + 1);
  const rowsOf = (column = letters) => rows.filter((row) => cells.has(column + row));
  const inRow = () => shape.columns.filter((column) => cells.has(column + digits));
  /** @template T @param {T[]} all @param {T} here @param {number} step */
  const after = (all, here, step) => {
    const index = all.indexOf(here) + step;
    return (shape.tiling?.wraps ? all.at(index % all.length) : all[index]) ?? here;
  };
  const sideways = (step = 0) => {
    const inUse = shape.columns.filter((each) => rows.some((row) => cells.has(each + row)));
    const column = after(inUse, letters, step);
    // A tie goes up from an even row and down from an odd one, so that a zigzag keeps its level.
    const aim = Number(digits) + (Number(digits) % 2 ? 0.1 : -0.1);
    return column + rowsOf(column).sort((a, b) => Math.abs(a - aim) - Math.abs(b - aim))[0];
  };
  /** @type {Record<string, () => string>} */
  const ways = {
    ArrowLeft: () => sideways(-1),
    ArrowRight: () => sideways(1),
    ArrowUp: () => letters + after(rowsOf(), Number(digits), -1),
    ArrowDown: () => letters + after(rowsOf(), Number(digits), 1),
    Home: () => inRow()[0] + digits,
    End: () => inRow().at(-1) + digits,
    PageUp: () => letters + rowsOf()[0],
    PageDown: () => letters + rowsOf().at(-1),
  };
  return ways[key]?.();
}
