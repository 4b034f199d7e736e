// The data that web/api sends. Cells go by their names, such as "C5".

type Settings = Record<string, string>;
type Gesture = "open" | "mark" | "chord";
/** With y going down. */
type Point = [x: number, y: number];
type Child = Node | string | false | null | undefined;

interface Shape {
  columns: string[];
  height: number;
  mines: number;
  health: number;
  drawn_as: "text" | "count" | "rank" | "digits" | "arrow";
  /** All that the clue can show, in order. Empty if it does not say. */
  labels: string[];
  /** Whether labels are counts, so that a click on one may chord. */
  chords: boolean;
  /** The dark squares, under rules that tell them from the light. */
  dark: string[];
  reach: [number, number][];
  /** Null for a plain rectangle of squares. */
  tiling: Tiling | null;
}

interface Tiling {
  name: "square" | "hex" | "triangle" | "torus" | "drawn";
  title: string;
  wraps: boolean;
  squares: boolean;
  /** Whether a cell's neighbours are the ones that anyone would expect. */
  obvious: boolean;
  cells: { name: string; polygon: Point[]; neighbors: string[] }[];
}

/** A clue of the board's own. A line has a `place`, a region a `colour`, and any other is `at` a cell. */
interface BoardClue {
  name: string;
  text: string;
  mines: number;
  together: boolean | null;
  cells: string[];
  at: string | null;
  colour: string | null;
  /** As in the cells' polygons, and the degrees by which the text is turned clockwise. */
  place: { x: number; y: number; turn: number } | null;
}

interface Picture {
  labels: (string | null)[];
  flags: string[];
  exploded: string[];
  warnings: string[];
  mines: string[];
  mines_left: number;
  health: number;
  outcome: "won" | "lost" | "cut" | null;
  /** Open cells that show no clue. */
  silent?: string[];
  /** Whether a flag is a commitment. */
  flags_bind?: boolean;
  clues?: BoardClue[];
  /** Places that the editor has emptied. */
  holes?: string[];
  /** Closed cells that a solver on paper has marked as safe. */
  pencilled?: string[];
}

interface Spot {
  cell: string;
  clues: string[];
  given: string[];
  /** The cell of a proposal that the gate replaced. */
  refused?: string;
  /** A part of the board to look at. While there is one, `cell` is only its middle. */
  area?: string[];
  /** Clues of the board's own, by name. */
  named?: string[];
  /** Clues that a solver's marks cannot meet. */
  broken?: string[];
}

interface Turn {
  number: number;
  player: string;
  label: string;
  move: string;
  fields: Record<string, string>;
  tone: string;
  text: string;
  spot: Spot;
  /** Whether "Why?" may be asked of it. */
  why: boolean;
}

interface Risk {
  chance: number;
  proved: "safe" | "mine" | null;
  text: string;
}

interface Scene {
  board: Picture;
  /** How many turns the game has. `turns` holds only the new ones. */
  count: number;
  turns: Turn[];
  /** Each of `turns`, spelled out. */
  played: string[];
  undone: { after: number; move: string; hit: boolean }[];
  can_undo: boolean;
  remark: Remark | null;
  legend: string[];
  rings: string[][];
  result: string | null;
  link: string;
  heat: { risks: Record<string, Risk>; note: string } | null;
}

interface Game {
  game: string;
  shape: Shape;
  /** A level's title and author, and then its text. */
  caption: string[];
  settings: Settings;
  rules: Settings;
  agents: string[];
  guarded: boolean;
  /** What a loaded file claims that is not so. */
  objections: string[];
  /** The rules that differ from plain Minesweeper's, in sentences. */
  explained: string[];
  tips: Tips;
  /** A stocked puzzle's. */
  grade: { effort: number; hardest: number } | null;
  scene: Scene;
}

/** What a tab keeps of a game. */
interface Kept {
  id: string;
  link: string;
  /** Every turn spelled out, in case an agent or the gate would now choose otherwise. */
  played: string[];
  fromFile: boolean;
  /** Whether the player named the seed. One that the page picked is for this game only. */
  ownSeed: boolean;
  over: boolean;
  seconds: number;
  switches: Record<string, boolean>;
}

interface Remark {
  text: string;
  tone?: string;
  spot: Spot | null;
  /** What "Why?" steps through: an argument, or that of the turn with this number. */
  why?: Argument | number | null;
}

/** By family: the mechanic's tips, or none where the other rules would make them false. */
type Tips = Record<string, string>;

interface Mechanic {
  name: string;
  summary: string;
  source: [kind: string, text: string][];
}

interface Figures {
  spread: number;
  interval: [number, number];
  depth?: number;
  depth_interval?: [number, number] | null;
  /** Of plain Minesweeper on the same board. */
  plain?: { spread: number; depth: number } | null;
  games: number;
  best: string;
  progress: Record<string, number>;
  win_rate?: Record<string, number>;
}

interface RuleSet {
  name: string;
  title: string;
  idea: string;
  /** How the search found it. Empty if it did not. */
  origin: string;
  /** The game that its rule comes from, if any. */
  credit: string;
  /** The heading that it stands under in the gallery. */
  group: string;
  puzzle_levels: number[];
  /** The tilings that it can be played on. None if it has a shape of its own. */
  shapes: string[];
  /** By family: those whose name means something else in `Catalog.mechanics`. */
  own_mechanics: Record<string, Mechanic>;
  explained: string[];
  tips: Tips;
  rules: Settings;
  figures: Figures | null;
  thumbnail: { shape: Shape; board: Picture };
}

interface Catalog {
  version: string;
  rule_sets: RuleSet[];
  groups: string[];
  mechanics: Record<string, Mechanic[]>;
  shapes: Pick<RuleSet, "name" | "title" | "idea" | "thumbnail">[];
  /** By "rules/size/level/number". */
  openings: Record<string, Sight>;
  sizes: Record<string, string>;
  levels: Record<string, string>;
  worlds: Record<string, string>;
  agents: Record<string, string>;
}

/** Enough to draw a board with. */
interface Sight {
  shape: Shape;
  board: Picture;
}

interface Demo {
  argument: Argument & { board: Picture };
  shape: Shape;
  scenes: Scene[];
}

/** What each operation of the API answers. */
interface Answers {
  new: Game;
  load: Game;
  move: Scene;
  step: Scene;
  undo: Scene;
  look: Scene;
  before: Picture;
  hint: Remark;
  hint_steps: { steps: Remark[] };
  must_guess: Remark;
  save: { text: string };
}

interface Runtime {
  pyodide: string | null;
  bytes: number;
  extras: string;
}

/** What a page is given. `signal` aborts when the user leaves it. */
interface Visit {
  catalog: Catalog;
  name: string;
  query: Settings;
  signal: AbortSignal;
}
