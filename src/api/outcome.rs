use crate::answer::{self, SavedAnswer, Stop, Verdict};
use crate::formats;
use crate::model::Puzzle;
use crate::search::Unanswered;
use crate::verify::Finding;

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// For two players it speaks of the side to move.
    pub verdict: Verdict,
    /// Single jumps such as `d2-d4`, or the stones of both sides to the end of the game.
    pub moves: Vec<String>,
    /// How many moves those are, a peg's consecutive jumps being one.
    pub move_count: usize,
    /// The fewest moves, or the fewest pegs, were asked for and proved.
    pub optimal: bool,
    /// The limit that left all or part of the question open.
    pub stop: Option<Stop>,
    saved: SavedAnswer,
}

impl Answer {
    pub(super) fn new(puzzle: &Puzzle, answer: &answer::Answer) -> Self {
        let saved = SavedAnswer::new(puzzle, answer);
        Self {
            verdict: answer.verdict,
            moves: saved.moves.clone(),
            move_count: puzzle.turns(&answer.moves).count(),
            optimal: answer.optimal,
            stop: answer.stop,
            saved,
        }
    }

    /// The answer with its proof, as `pegstone solve --save` writes it and
    /// [`Puzzle::verify`](crate::Puzzle::verify) reads it.
    #[must_use]
    pub fn to_ron(&self) -> String {
        formats::answer::write(&self.saved)
    }
}

/// The solutions of a one-player puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Count {
    /// How many sequences of single moves end when they first reach the goal, in decimal digits.
    pub solutions: String,
    /// The positions on some solution, up to the symmetries that keep start and goal.
    pub winning_positions: u64,
    /// The chance that random legal moves solve it, if that was asked for.
    pub chance: Option<f64>,
}

/// Why there is no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// A limit was reached.
    #[error("the count stopped at a limit")]
    Stopped(Stop),
    /// Moves can repeat a position on the way to the goal.
    #[error("a cycle of moves makes the solutions infinite")]
    Infinite,
    /// Only one-player puzzles have solutions to count.
    #[error("a two-player game has no solutions to count")]
    TwoPlayers,
}

impl CountError {
    pub(super) fn new(why: &Unanswered) -> Self {
        match *why {
            Unanswered::Stopped(stop) => Self::Stopped(stop),
            Unanswered::Infinite => Self::Infinite,
            Unanswered::Unsuitable(_) => Self::TwoPlayers,
        }
    }
}

/// Whether an answer holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// `None` if the answer carries nothing that could be checked.
    pub valid: Option<bool>,
    /// Why, in words.
    pub reason: String,
}

impl Verification {
    pub(super) fn new(finding: Finding) -> Self {
        let (valid, reason) = match finding {
            Finding::Valid(reason) => (Some(true), reason),
            Finding::Invalid(reason) => (Some(false), reason),
            Finding::Unproved(reason) => (None, reason),
        };
        Self { valid, reason }
    }
}
