//! The text of a two-player answer, for the question that was asked.

use crate::answer::Answer;
use crate::model::{LineGame, Move, Puzzle};
use crate::render::line;
use crate::render::words::counted;
use crate::search::{self, Budget, By, Question};

pub fn answer(
    puzzle: &Puzzle,
    game: &LineGame,
    question: Question,
    answer: &Answer,
    with_steps: bool,
) -> String {
    let by = match question.by {
        Some(By::Fours) => " by fours",
        Some(By::Threats) => " by threats",
        Some(By::All) | None => "",
    };
    let within = question.within.filter(|_| answer.moves.is_empty());
    let within = within.map(|stones| format!(" within {}", counted(stones, "stone")));
    line::answer(puzzle, game, answer, &format!("{by}{}", within.unwrap_or_default()), with_steps)
}

/// One line of `--all`, without its line break.
pub fn listed(
    puzzle: &Puzzle,
    game: &LineGame,
    question: Question,
    budget: &Budget,
    moves: &[Move],
) -> String {
    line::listed(puzzle, moves, &search::line::alternatives(puzzle, game, question, budget, moves))
}
