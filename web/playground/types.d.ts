// The requests that web/engine answers. Cells are names here.

/** A text in any format that the library reads. */
interface PuzzleFile {
  name: string;
  text: string;
  /** In place of the text, for a file that is not UTF-8. */
  bytes?: number[];
  /** Which level of a collection, from 1, or 0. */
  level: number;
}

interface Example {
  name: string;
  text: string;
}

/** As `pegstone check` prints it. */
interface Problem {
  severity: "error" | "warning";
  message: string;
  help: string | null;
  line: number | null;
  column: number | null;
  end_line: number | null;
  end_column: number | null;
}

interface Reading {
  /** The title of each level in the file. */
  levels: (string | null)[];
  diagnostics: Problem[];
  puzzle?: {
    /** JSON with the `table` at the start, before the played moves. */
    data: string;
    played: string[];
    /** In the puzzle language. */
    text: string;
    note: string | null;
  };
}

interface NamedOption {
  text: string;
  ends: [string, string] | null;
}

interface NamedView {
  steps: NamedOption[];
  turns: string[];
  symbols: (string | null)[];
  options: NamedOption[];
  forbidden: [string, Ban][];
  evaluation: {
    status: Status;
    turn?: "black" | "white";
    lines?: string[][];
    foul?: { cell: string; ban: Ban };
  };
}

/** What each search gives. */
interface Results {
  answer: {
    answer: {
      moves: string[];
      best?: string;
      stopped?: string;
      stats: { positions: number; seconds: number };
    };
    /** JSON with the `answer` as a finding. */
    data: string;
  };
  hints: { hints: { move: string; verdict: Verdict }[]; threat?: string[] };
  review: {
    positions: { verdict: Verdict }[];
    mistakes: { ply: number; move: string; better: string | null }[];
  };
  picture: string;
  "answer-picture": string;
  "answer-page": string;
  "answer-file": { text: string; isWhole: boolean };
}

interface Effort {
  milliseconds: number;
  shortest?: boolean;
}

type Message = { progress: string } | { result: unknown } | { error: string };

/** What the build takes from the grammar, and the name that it gives the module. */
declare const BUILD: { statements: string[]; words: string[]; engine: string; worker: string };
