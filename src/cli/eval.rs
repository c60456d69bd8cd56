use std::ffi::OsString;

use clap::{Args, ValueHint};
use serde::Serialize;

use super::evaluation::Evaluation;
use super::flags::PuzzleArgument;
use super::watch::{Effort, Watch};
use super::{Console, Exit, Flags, Outcome, load, one_player, positions};
use crate::answer::Hint;
use crate::model::{Notation, Puzzle};
use crate::render::text::{self, position};
use crate::search::bitboard;

/// Judge the position without a search: has somebody won, and what can be played?
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  pegstone eval renju --after \"h8 i9 j8\"
  pegstone eval triangle --after a3-a1 --hints
  pegstone eval renju --positions games.txt --format json")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// One player: search for the moves that keep it solvable
    #[arg(long)]
    hints: bool,
    /// Judge each line of this file (- for standard input): a list of moves, or a JSON array of rows
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "hints")]
    positions: Option<OsString>,
}

#[derive(Serialize)]
struct WithHints {
    #[serde(flatten)]
    evaluation: Evaluation,
    hints: Vec<Entry>,
    #[serde(flatten)]
    effort: Effort,
}

#[derive(Serialize)]
struct Entry {
    r#move: String,
    verdict: &'static str,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        self.puzzle.check_beside(self.positions.as_deref(), "positions")?;
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        if let Some(file) = &self.positions {
            return positions::run(&puzzle, file, flags, console);
        }
        if self.hints {
            return hints(&puzzle, flags, console);
        }
        console.either(
            || Evaluation::new(&puzzle, puzzle.position()),
            || position::evaluation(&puzzle, puzzle.position()),
        )?;
        Ok(Exit::Yes)
    }
}

fn hints(puzzle: &Puzzle, flags: &Flags, console: &mut Console) -> Outcome {
    let game = one_player(puzzle, "--hints")?;
    let watch = Watch::start(flags);
    let (hints, stop) = watch.search(|budget| bitboard::hints(puzzle, game, budget));
    let entry = |hint: &Hint| Entry {
        r#move: puzzle.move_text(hint.first, Notation::Cells),
        verdict: hint.verdict.name(),
    };
    let document = || WithHints {
        evaluation: Evaluation::new(puzzle, puzzle.position()),
        hints: hints.iter().map(entry).collect(),
        effort: watch.effort(stop),
    };
    console.either(document, || text::solitaire::hints(puzzle, &hints))?;
    Ok(watch.conclude(console, stop, Exit::Yes))
}
