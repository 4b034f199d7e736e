// The data that web/api/why.py sends.

interface Group {
  cells: string[];
  /** How many mines they hold, such as "2" or "≤1". */
  tag: string;
}

/** One step of an argument. */
interface Card {
  title: string;
  /** The cell that is argued about. */
  cell: string;
  text: string;
  clues: string[];
  /** The clues of the board's own that it uses. */
  named: string[];
  /** What the step starts from. */
  groups: Group[];
  /** What it arrives at, unless that settles its cells. */
  result: Group | null;
  /** The cells that it says something new of. */
  found: string[];
  /** Where a supposition fails, if it does at this step. */
  clash: string[] | null;
  settled: Record<string, "mine" | "safe">;
  supposed: Record<string, "mine" | "safe">;
  /** How many suppositions are open. */
  depth: number;
}

interface Argument {
  /** The board of that time. Null for the one on show. */
  board: Picture | null;
  cards: Card[];
}

interface CellArgument extends Argument {
  reason: string;
  spot: Spot;
}

interface Answers {
  why: Argument;
  review_why: Argument;
  explain: CellArgument;
}
