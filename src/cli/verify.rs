use std::ffi::OsString;

use clap::{ArgGroup, Args, ValueHint};
use serde::Serialize;

use super::flags::PuzzleArgument;
use super::load::Contents;
use super::{Console, Exit, Failure, Flags, Outcome, load};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::formats;
use crate::model::Puzzle;
use crate::render::text::style::{self, paint};
use crate::render::words::printable;
use crate::verify::{self, Finding};

const MOST_ANSWER_BYTES: u64 = 256 << 20;

/// Recheck a saved answer, or a list of moves, without the search code
#[derive(Debug, Args)]
#[command(group(ArgGroup::new("claim").required(true)))]
#[command(override_usage = "pegstone verify [OPTIONS] <PUZZLE> <ANSWER|--moves <MOVES>>")]
#[command(after_help = "\
Examples:
  pegstone solve french-centre --save why.ron; pegstone verify french-centre why.ron
  pegstone verify tic-tac-toe --moves \"a1 a2 b1 b2 c1\"")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// A file from `pegstone solve --save`, or - for standard input
    #[arg(group = "claim", value_hint = ValueHint::FilePath)]
    answer: Option<OsString>,
    /// Moves that should reach the goal, in any notation
    #[arg(long, group = "claim")]
    moves: Option<String>,
}

#[derive(Serialize)]
struct Document<'a> {
    valid: bool,
    reason: &'a str,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        self.puzzle.check_beside(self.answer.as_deref(), "answer")?;
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        let finding = self.check(&puzzle)?;
        let (exit, style, word, reason) = match &finding {
            Finding::Valid(reason) => (Exit::Yes, style::GOOD, "Valid", reason),
            Finding::Invalid(reason) => (Exit::No, style::BAD, "Invalid", reason),
            Finding::Unproved(reason) => (Exit::Undecided, style::OPEN, "Not checked", reason),
        };
        console.either(
            || Document { valid: exit == Exit::Yes, reason },
            || format!("{}: {}.\n", paint(style, word), printable(reason)),
        )?;
        Ok(exit)
    }

    fn check(&self, puzzle: &Puzzle) -> Result<Finding, Failure> {
        if let Some(answer) = &self.answer {
            let Contents { name, bytes } = load::read(answer, MOST_ANSWER_BYTES + 1)?;
            if bytes.len() as u64 > MOST_ANSWER_BYTES {
                let message = format!("an answer has at most {} MiB", MOST_ANSWER_BYTES >> 20);
                let error = Diagnostic::new(Code::Limit, message);
                return Err(Diagnostics::about(
                    &name,
                    error.help("`pegstone solve --save` writes one"),
                )
                .into());
            }
            return Ok(verify::answer(puzzle, &formats::answer::read(&name, &bytes)?));
        }
        let moves = self.moves.as_deref().unwrap_or_default().replace('\r', "\n");
        verify::moves(puzzle, &moves).map_err(|bad| {
            let mut diagnostics = Diagnostics::default();
            let span = diagnostics.add_source("--moves", &moves).part(bad.span);
            let error = Diagnostic::new(Code::UnreadableMove, bad.reason)
                .at(span, format!("move {}", bad.number));
            diagnostics.push(
                error.help("`pegstone eval` and `pegstone show` name the moves and the cells"),
            );
            diagnostics.into()
        })
    }
}
