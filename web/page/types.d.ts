// The data that src/render/page/data.rs writes into the page. Cells and kinds are indices.

/** A kind of piece, or null for an empty cell. For two players, 0 is black and 1 is white. */
type Content = number | null;

/** An index into `steps` for one player, and a cell for two. */
type Move = number;

interface Data {
  cells: { name: string; x: number; y: number }[];
  kinds: { name: string; ink: string }[];
  start: Position;
  rules: SolitaireRules | LineRules;
  /** The solution, or the main line. */
  solution: Move[];
  strategy: Strategy | null;
}

interface Position {
  contents: Content[];
  turn: number;
  /** The forbidden stone that ended the game. */
  foul: { cell: number; ban: Ban } | null;
}

interface SolitaireRules {
  game: "solitaire";
  steps: Step[];
  goal: Goal;
}

interface Step {
  text: string;
  from: number;
  to: number;
  /** Consecutive jumps by one peg count as one move. */
  jump: boolean;
  changes: [cell: number, before: Content, after: Content][];
}

/** A position meets the goal if it meets every part that is given. */
interface Goal {
  pieces?: number;
  ofKind?: [kind: number, count: number];
  onOneOf?: number[];
  exactly?: Content[];
}

type Ban = "overline" | "double-four" | "double-three";

interface LineRules {
  game: "line";
  length: number;
  sides: { longerWins: boolean; bans: Ban[] }[];
  axes: Axis[];
}

/** Each cell's neighbour in one direction, and in the opposite one. */
type Axis = [forward: (number | null)[], backward: (number | null)[]];

interface Strategy {
  winner: number;
  nodes: { play: number[]; threat: number[]; replies: [cell: number, node: number][] }[];
}

/** What the page needs of either kind of game. */
interface Game {
  legal(position: Position): Move[];
  play(position: Position, move: Move): Position;
  /** Where a move picks a piece up, and where it puts it down. */
  ends(move: Move): [from: number, to: number];
  text(move: Move): string;
  continues(previous: Move, next: Move): boolean;
  judge(position: Position): Judgement;
}

interface Judgement {
  mood: "open" | "won" | "lost";
  text: string;
  /** The stones that ended the game. */
  decisive: number[];
  forbidden: [cell: number, ban: Ban][];
}
