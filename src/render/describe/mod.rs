//! Rules, positions and verdicts in words, the same in the terminal, in pictures and on the page.

mod outcome;
mod rules;

pub use outcome::{answer, status, stop};
pub use rules::{goal, rules};

use super::words::{capitalised, printable};
use crate::model::{Kind, Puzzle, Side};

pub fn name(puzzle: &Puzzle, kind: Kind) -> String {
    printable(&puzzle.piece(kind).name)
}

/// What to call any piece of this puzzle.
pub fn piece_noun(puzzle: &Puzzle) -> String {
    if puzzle.pieces().len() == 1 { name(puzzle, Kind::new(0)) } else { "piece".to_owned() }
}

/// `Black` or `White`, to open a sentence.
pub fn side(side: Side) -> String {
    capitalised(side.name())
}
