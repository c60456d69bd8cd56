//! Two-player searches.

use super::{Budget, Listing, Question, Sink};
use crate::answer::Answer;
use crate::model::{LineGame, Puzzle};

pub fn solve(_puzzle: &Puzzle, _game: &LineGame, _question: Question, _budget: &Budget) -> Answer {
    unimplemented!()
}

pub fn solve_all(
    _puzzle: &Puzzle,
    _game: &LineGame,
    _question: Question,
    _budget: &Budget,
    _sink: Sink,
) -> Listing {
    unimplemented!()
}
