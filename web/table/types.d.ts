// What the page and the playground share. Cells and kinds are indices, and moves are their text.

/** A kind of piece, or null for an empty cell. For two players, 0 is black and 1 is white. */
type Content = number | null;
type Ban = "overline" | "double-four" | "double-three";
type Verdict = "solved" | "unsolvable" | "win" | "loss" | "draw" | "no-win" | "unknown";
type Status = "ongoing" | "solved" | "stuck" | "black-wins" | "white-wins" | "draw";
/** The side that a person plays. With null, their first move chooses it. */
type Seat = 0 | 1 | "both" | null;
type Shift = [right: number, down: number];

interface Place {
  name: string;
  x: number;
  y: number;
  row: number;
  column: number;
}

/** How a puzzle looks, as src/render/page/data.rs writes it. */
interface Table {
  title: string;
  goal: string;
  twoPlayers: boolean;
  /** Stones fall, so a whole column stands for its move. */
  drops: boolean;
  size: [width: number, height: number];
  grid: {
    rows: number;
    columns: number;
    isHex: boolean;
    countsUp: boolean;
    empty: string;
    none: string;
  };
  cells: Place[];
  kinds: Kind[];
  /** The cells that the first goal names. */
  targets: number[];
  /** What the goal counts, if anything. */
  noun: [one: string, several: string] | null;
  /** The stones played before the start, unless stones can move. */
  numbers: [cell: number, number: number][] | null;
  /** How many moves were played before the start. */
  played: number;
  /** SVG and HTML in which the library has escaped the author's text. */
  markup: { definitions: string; position: string; goal: string | null; rules: string };
}

interface Kind {
  name: string;
  symbol: string;
  isBlock: boolean;
  isCounted: boolean;
  colour: string;
  ink: string;
}

/** What is known of one position. For two players it speaks of the side to move. */
interface Finding {
  verdict: Verdict;
  /** A solution, the main line, or just the move to play. */
  moves: string[];
  headline?: string;
  /** HTML. */
  proof?: string | null;
  /** A shell command that would tell. */
  command?: string;
}

/** A legal move. */
interface Option {
  text: string;
  /** Where a piece is picked up and put down. A pass has none. */
  ends: [from: number, to: number] | null;
}

/** The game after some moves. */
interface View {
  /** As many of the moves as are legal. */
  steps: Option[];
  /** The same, as players count them. */
  turns: string[];
  contents: Content[];
  turn: number;
  status: Status;
  options: Option[];
  /** The stones of the lines that ended the game. */
  lines: number[];
  foul: { cell: number; ban: Ban } | null;
  forbidden: [cell: number, ban: Ban][];
}

/** The rules: the page's interpreter, or the library itself. */
interface Game {
  view(moves: string[]): Promise<View>;
}

interface Adviser {
  /** What can be told at little cost. */
  glance(moves: string[]): Promise<Finding | null>;
  /** A move for the side that the person does not play. */
  reply(moves: string[]): Promise<string | undefined>;
}

/** What a board reports. */
interface Gestures {
  tap(cell: number): void;
  /** Whether a drag can start here. */
  grips(cell: number): boolean;
  drag(start: number, shift: Shift, over: number | null): void;
  drop(start: number, shift: Shift, over: number | null): void;
  /** Shift with an arrow key. */
  nudge?(cell: number, way: Shift): void;
}
