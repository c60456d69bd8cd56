//! The fast path: every search, behind functions that take a model puzzle and a budget.

pub mod bitboard;
mod budget;
mod cpu;
mod crew;
mod limits;
pub mod line;
mod store;

use std::ops::ControlFlow;

pub use budget::{Budget, Reservation};
pub use crew::for_each;
pub use limits::{Limits, Progress};

use crate::answer::{Answer, Stop};
use crate::model::{Game, Move, Puzzle};

/// The kind of play that a two-player win may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum By {
    /// Fours alone (VCF).
    Fours,
    /// Fours and threes (VCT).
    Threats,
    /// Any play.
    All,
}

/// What to search for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Question {
    pub shortest: bool,
    /// One player: the complete depth-first search alone, without the beam search.
    pub dfs_only: bool,
    /// Two players. `None` tries each kind in turn.
    pub by: Option<By>,
    /// Two players: the most stones that the winner may place.
    pub within: Option<usize>,
}

/// Why a question has no answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unanswered {
    Stopped(Stop),
    /// Moves can repeat a position on the way to the goal, so the solutions never end.
    Infinite,
    /// The question does not apply to this puzzle, for the reason given.
    Unsuitable(String),
}

impl From<Stop> for Unanswered {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

/// Takes each solution as it is found, and says whether it wants another.
pub type Sink<'a> = &'a mut dyn FnMut(&[Move]) -> ControlFlow<()>;

/// Solves from the puzzle's current position.
pub fn solve(puzzle: &Puzzle, question: Question, budget: &Budget) -> Answer {
    match puzzle.game() {
        Game::Solitaire(game) => bitboard::solve(puzzle, game, question, budget),
        Game::Line(game) => line::solve(puzzle, game, question, budget),
    }
}

/// How a listing of solutions ended.
#[derive(Clone, Debug)]
pub struct Listing {
    /// The verdict, with the first solution.
    pub answer: Answer,
    /// Every solution was given to the sink. False if the sink stopped it, or a limit did.
    pub complete: bool,
}

/// Streams every solution or, for two players, a main line for each winning first move.
pub fn solve_all(
    puzzle: &Puzzle,
    question: Question,
    budget: &Budget,
    sink: Sink,
) -> Result<Listing, Unanswered> {
    match puzzle.game() {
        Game::Solitaire(game) => bitboard::solve_all(puzzle, game, question, budget, sink),
        Game::Line(game) => Ok(line::solve_all(puzzle, game, question, budget, sink)),
    }
}
