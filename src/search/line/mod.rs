//! The accelerator for games in which two players place stones anywhere to make a line.
//!
//! `field` keeps the position. `vcf` and `dfpn` prove claims about it, and `maker_breaker` shows
//! draws. `schedule` shares out the work, and `strategy` writes a proof out.

mod claim;
mod dfpn;
mod field;
mod listing;
mod maker_breaker;
mod schedule;
mod solver;
mod strategy;
#[cfg(test)]
mod tests;
mod transposition;
mod vcf;
mod worker;

pub use listing::{alternatives, solve_all};

use super::{Budget, Question};
use crate::answer::Answer;
use crate::model::{Line, Puzzle};
use solver::{Solver, finished};

pub fn solve(puzzle: &Puzzle, game: &Line, question: Question, budget: &Budget) -> Answer {
    finished(puzzle, question)
        .unwrap_or_else(|| Solver::new(puzzle, game, question, budget).solve())
}
