// What web/api/analyser.py sends, and what the analyser keeps.

/** A symbol for each cell: `#`, `F`, `*`, `✖`, `◌`, `!`, `~` for a hole, or a label. */
type Rows = string[][];

/** Where the board lies in a picture, in pixels. */
type Box = [left: number, top: number, width: number, height: number];

/** Cells that look alike. It is a question if it has rivals. */
interface Look {
  cells: string[];
  /** Where the first of them is. */
  at: [row: number, col: number];
  symbol: string;
  rivals: string[];
  may_be_open: boolean;
}

/** A whole screenshot. */
interface Shot {
  canvas: HTMLCanvasElement;
  /** The parts of it that drafts hold as their `picture`. */
  cuts: string[];
  /** As Python takes them. */
  pixels: { width: number; height: number; rgb: string };
}

/** What web/api/screenshot.py makes of a picture. */
interface Reading {
  rows: Rows;
  unsure: string[];
  /** The sides on which it found that the board goes on. */
  cropped: string[];
  /** Whether the usual total of a board of this size cannot be right. */
  total_misfits: boolean;
  notes: string[];
  looks: Look[];
  /** What a look may be named. */
  symbols: [symbol: string, words: string][];
  /** The sorted cells, to be sent back with an answer. */
  board: object;
  box: Box;
  answers: string;
}

interface Report {
  shape: Shape;
  board: Picture;
  rows: Rows;
  /** The position as text that reads back as it is. */
  text: string;
  /** The mine total if it was stated, or "unknown" if the usual one is not to be assumed. */
  mines: string;
  rules: string;
  /** A tiling's name or drawn cells. Empty for the rule set's own. */
  tiling: string;
  /** The board's own clues, as lines of text. */
  markings: string[];
  /** A level's title and author, and then its text. */
  caption: string[];
  /** Whether proof alone finishes a level, and the position at which it stops if not. */
  level: { text: string; stuck_at: Pick<Report, "rows" | "markings"> | null } | null;
  cropped: string[];
  /** What a cell may show under these rules. */
  labels: string[];
  /** Why no layout fits, if none does. */
  clash: { text: string; cells: string[] } | null;
  risks: Record<string, Risk>;
  summary: string;
  notes: string[];
  /** What was assumed, and what is wrong with the flags. They must not be overlooked. */
  warnings: string[];
  advice: Remark[];
  proofs: { cell: string; mine: boolean; level: number | null }[];
}

/** A position and all that was said of it. It is never changed, so that Undo can keep old ones. */
interface Draft {
  text: string;
  /** The board as it was last edited. Null while the text is the source. */
  rows: Rows | null;
  mines: string;
  closed: string;
  zero: string;
  no_clue: string;
  rules: string;
  shape: string;
  /** They go with `rows`. A text holds its own. */
  markings: string[];
  cropped: string[];
  /** The board's part of a screenshot, as a data URL. */
  picture: string;
  reading: Reading | null;
  unsure: string[];
  /** Whether the text has changed since it was analysed. */
  stale: boolean;
}

interface Answers {
  analyze: Report;
  read_picture: Reading;
  holds: { holds: string[] };
  position_text: { text: string };
  play_position: { text: string; turns: number };
}
