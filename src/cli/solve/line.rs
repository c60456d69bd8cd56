//! The text of a two-player answer.

use crate::answer::Answer;
use crate::model::{Move, Notation, Puzzle};
use crate::render::describe;
use crate::render::text::style::{self, paint};
use crate::render::text::{self, Drawing, position};
use crate::search::Question;

pub fn answer(puzzle: &Puzzle, _question: Question, answer: &Answer, with_steps: bool) -> String {
    let headline = paint(style::verdict(answer.verdict), describe::answer(puzzle, answer));
    let board = if answer.moves.is_empty() {
        position::drawing(puzzle, puzzle.position()).panel().text()
    } else if with_steps {
        text::steps(puzzle, &answer.moves, Notation::Cells)
    } else {
        Drawing::numbered(puzzle, &answer.moves).panel().text()
    };
    text::blocks([headline, board, text::move_list(puzzle, &answer.moves, Notation::Cells)])
}

/// One line of `--all`, without its line break.
pub fn listed(puzzle: &Puzzle, moves: &[Move]) -> String {
    puzzle.move_texts(moves).join(" ")
}
