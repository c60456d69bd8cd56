use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::{Console, Exit, Failure, Flags, Outcome, file, load};
use crate::diagnostic::wording::printable;
use crate::formats::{self, Format};
use crate::model::{Game, Puzzle};
use crate::syntax::Keyword;

const STARTER: &str = "\
puzzle \"My puzzle\"
board english
start pegs d2 c3 d3 e3 d4 d5
move jump-capture
goal one peg at d4
";

/// Write a commented starter file. It never overwrites
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  pegstone new mine.puzzle\n  pegstone new frogs.puzzle --from toads-and-frogs"
)]
pub struct Arguments {
    /// The file to write, or - for standard output
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// Start from this puzzle: a file, a name from `pegstone list`, or digits
    #[arg(long, value_name = "PUZZLE", value_hint = ValueHint::FilePath)]
    from: Option<OsString>,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let name = self.file.to_string_lossy();
        if Format::named(&self.file).is_some_and(|format| format != Format::Puzzle) {
            let message = format!("{name} has the extension of another format");
            return Err(Failure::usage(
                message,
                "end the name in .puzzle; `convert` writes the others",
            ));
        }
        let contents = match &self.from {
            Some(argument) => load::resolve(argument)?,
            None => load::Contents { name: "<starter>".to_owned(), bytes: STARTER.into() },
        };
        let text = commented(&contents.puzzle(flags, console)?);
        if name == "-" {
            console.either(|| serde_json::json!({ "text": text }), || text.clone())?;
            return Ok(Exit::Yes);
        }
        file::create(&self.file, &text)?;
        let report =
            || format!("Wrote {0}. Edit it, then run: pegstone solve {0}\n", printable(&name));
        console.either(|| serde_json::json!({ "file": name }), report)?;
        Ok(Exit::Yes)
    }
}

/// The puzzle with an explanation above each kind of statement.
fn commented(puzzle: &Puzzle) -> String {
    let is_line = matches!(puzzle.game(), Game::Line(_));
    let statements = formats::puzzle::statements(puzzle);
    let mut lines = vec![
        "# `pegstone show` draws this file, `check` finds its slips and `solve` solves it."
            .to_owned(),
    ];
    for group in statements.chunk_by(|a, b| a.0 == b.0) {
        lines.push(String::new());
        lines.extend(explanation(group[0].0, is_line).lines().map(|line| format!("# {line}")));
        lines.extend(group.iter().map(|(_, text)| text.clone()));
    }
    lines.join("\n") + "\n"
}

fn explanation(keyword: Keyword, is_line: bool) -> &'static str {
    match (keyword, is_line) {
        (Keyword::Board, false) => {
            "Draw any shape. Unless a legend says otherwise, `o` is a peg and `.` an empty cell.\n\
             Columns are letters and rows are numbers."
        }
        (Keyword::Board, true) => {
            "Columns x rows, or a picture in which `x` is black, `o` white and `.` empty.\n\
             Set stones with `start black h8 i9`, or play them with `played h8 i9`."
        }
        (Keyword::Move, false) => {
            "How pieces move. Others: `move jump-capture orthogonal diagonal`,\n\
             or a rule of your own such as `move slide { o . -> . o } right`."
        }
        (Keyword::Move, true) => "The players take turns to put a stone on an empty cell.",
        (Keyword::Goal, false) => {
            "Others: `goal one peg`, `goal 3 pegs`, `goal fewest pegs`, `goal reach row 1`,\n\
             or `goal { picture }`."
        }
        (Keyword::Goal, true) => "With `exactly`, a longer line does not win.",
        (Keyword::Piece, _) => "Pieces of your own, each with its symbol.",
        (Keyword::Legend, _) => "The symbols of the pictures and rules below.",
        (Keyword::Start, _) => "The stones that are on the board already.",
        (Keyword::Origin, _) => "Where a1 is.",
        (Keyword::Holes, _) => "The number of the first hole, in reading order.",
        (Keyword::Forbid, _) => "A forbidden stone loses the game, unless it makes exactly five.",
        (Keyword::Turn, _) => "Who moves first from the start.",
        (Keyword::Played, _) => "Moves that are already made. Solving goes on from here.",
        (Keyword::Language | Keyword::Puzzle, _) => "",
    }
}
