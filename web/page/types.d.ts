// The data that src/render/page writes into the page.

interface Data {
  table: Table;
  rules: Rules;
  answer: (Finding & { left: number | null; strategy: StrategyNode[] | null }) | null;
  /** A bundled puzzle's name, or a file that has yet to be saved. */
  file: { name: string; text?: string };
}

interface Rules {
  start: Position;
  actions: Action[];
  /** In the order in which they are tested. */
  endings: Ending[];
  /** The directions in which stones make a line. */
  axes: Offset[];
}

interface Position {
  contents: Content[];
  turn: number;
  /** The forbidden stone that ended the game. */
  foul: { cell: number; ban: Ban } | null;
  passes: number;
}

type Offset = [rows: number, columns: number];

/** One rule for one side, turned one way. Offsets count from the cell on which it is laid. */
interface Action {
  side: number;
  counting: "free" | "chain" | "straight" | "single";
  stride: Offset;
  effects: Effect[];
  /** A move is written as this, its cell and, with `namesLast`, its last end. */
  label: string;
  namesLast: boolean;
  /** Where the links of a chain meet. */
  ends: [Offset, Offset];
  /** Where a player picks the piece up and puts it down. */
  travel: [Offset, Offset];
  /** The cells on which it is written or played in another way. */
  odd: Record<number, [text: string, from: number, to: number] | undefined>;
}

interface Effect {
  at: Offset;
  /** -1 is a missing cell. */
  needs: Content[];
  put?: Content;
  carry?: Offset;
  cycle?: Content[];
}

type Ending = { loses: boolean } & (Condition | LineRules | NoMove);

interface Condition {
  test: "holds";
  side: number;
  every: [cell: number, allowed: Content[]][];
  some: [cell: number, wanted: Content[]][];
  occupied: number | null;
  /** Each of these is covered by one block, and no two by the same. */
  blocks: number[][];
}

interface LineRules {
  test: "line";
  length: number;
  unblocked: boolean;
  sides: { longerWins: boolean; bans: Ban[] }[];
}

interface NoMove {
  test: "no-move";
  seeks: "fewest" | "most" | null;
}

/** Each cell's neighbour in one direction, and in the opposite one. -1 is none. */
type Axis = [forward: number[], backward: number[]];

/** An action laid on a cell. */
interface Move extends Option {
  action: Action;
  /** The cell of each effect, and the one that it carries from. */
  cells: number[];
  sources: number[];
  joints: number[];
}

/** A legal move with the position that it leads to. */
interface Turn extends Option {
  links: Move[];
  after: Position;
}

/** As a saved answer has it. */
interface StrategyNode {
  play?: string;
  threat?: string;
  replies?: Record<string, number | undefined>;
}
