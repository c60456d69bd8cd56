//! One-player searches.
#![allow(unused_variables)]

use super::{Budget, Listing, Question, Sink, Unanswered};
use crate::answer::{Answer, Count, Hint, Problem, Proof, Stop};
use crate::model::{Position, Puzzle, Solitaire};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Difficulty {
    Easy,
    Normal,
    Hard,
}

/// A generated start position, and the chance that random play solves it.
#[derive(Clone, Debug)]
pub struct Level {
    pub start: Position,
    pub chance: Option<f64>,
}

pub fn solve(puzzle: &Puzzle, game: &Solitaire, question: Question, budget: &Budget) -> Answer {
    unimplemented!()
}

pub fn solve_all(
    puzzle: &Puzzle,
    game: &Solitaire,
    question: Question,
    budget: &Budget,
    sink: Sink,
) -> Result<Listing, Unanswered> {
    unimplemented!()
}

/// The parity proof that the goal is out of reach, if there is one. It takes no search.
pub fn parity_proof(puzzle: &Puzzle, game: &Solitaire) -> Option<Proof> {
    None
}

pub fn count(
    puzzle: &Puzzle,
    game: &Solitaire,
    chance: bool,
    budget: &Budget,
) -> Result<Count, Unanswered> {
    unimplemented!()
}

/// A verdict for each legal move, and the limit that left some unknown.
pub fn hints(puzzle: &Puzzle, game: &Solitaire, budget: &Budget) -> (Vec<Hint>, Option<Stop>) {
    unimplemented!()
}

/// Every single-vacancy problem that passes parity, and the limit that left some unknown.
pub fn survey(
    puzzle: &Puzzle,
    game: &Solitaire,
    budget: &Budget,
) -> Result<(Vec<Problem>, Option<Stop>), Unanswered> {
    unimplemented!()
}

/// A solvable level of `pegs` pegs. `None` if it is proved that there is none.
pub fn generate(
    puzzle: &Puzzle,
    game: &Solitaire,
    pegs: usize,
    seed: u64,
    difficulty: Difficulty,
    budget: &Budget,
) -> Result<Option<Level>, Unanswered> {
    unimplemented!()
}
