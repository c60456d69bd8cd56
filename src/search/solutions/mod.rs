//! Questions about the solutions of a one-player puzzle as a whole: how many really differ, which
//! are the shortest, and which ends in the longest sweep.
//!
//! An engine has only to lay the solutions out as a [`Dag`].
#![expect(clippy::cast_possible_truncation, reason = "`Dag` refuses to outgrow 32 bits")]

mod dag;
mod distinct;
mod sweep;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub use dag::Dag;
pub use sweep::longest_sweep;

use super::{Budget, Listing, Question, Sink, Unanswered, bitboard, plain};
use crate::answer::{Distinct, Stop, Verdict};
use crate::model::{Move, Position, Puzzle};

/// Counts the solutions that differ in more than the order of their single moves or, if there is no
/// end to the solutions, the shortest ones that do. `None` if there are more than `most`.
pub fn distinct(puzzle: &Puzzle, most: u64, budget: &Budget) -> Result<Option<Distinct>, Stop> {
    let first = super::solve(puzzle, Question::verdict(), budget);
    first.stop.map_or(Ok(()), Err)?;
    if first.verdict == Verdict::Unsolvable {
        return Ok(Some(Distinct::default()));
    }
    let (dag, shortest) = match every_solution(puzzle, &first.moves, budget) {
        Ok(dag) => (dag, false),
        Err(Unanswered::Stopped(stop)) => return Err(stop),
        Err(_) => (plain::shortest::dag(puzzle, budget)?, true),
    };
    let Some(count) = distinct::count(&dag, shortest, most)? else { return Ok(None) };
    let shortest = shortest.then(|| dag.count()).transpose()?;
    Ok(Some(Distinct { count, shortest }))
}

/// Streams the solutions of the fewest moves.
pub fn list_shortest(puzzle: &Puzzle, question: Question, budget: &Budget, sink: Sink) -> Listing {
    let mut answer = super::solve(puzzle, Question { shortest: false, ..question }, budget);
    if answer.stop.is_some() || answer.verdict != Verdict::Solved {
        return Listing { complete: answer.stop.is_none(), answer };
    }
    let mut first = None;
    let sink = &mut |moves: &[Move]| -> ControlFlow<()> {
        first.get_or_insert_with(|| moves.to_vec());
        sink(moves)
    };
    let listed = bitboard::list_shortest(puzzle, budget, sink)
        .transpose()
        .unwrap_or_else(|| plain::shortest::dag(puzzle, budget)?.list(sink));
    (answer.optimal, answer.stop) = (first.is_some(), listed.err());
    answer.moves = first.unwrap_or(answer.moves);
    Listing { answer, complete: listed == Ok(true) }
}

/// For a puzzle of which `known` is a solution.
fn every_solution<'a>(
    puzzle: &'a Puzzle,
    known: &[Move],
    budget: &Budget,
) -> Result<Dag<'a>, Unanswered> {
    if can_be_undone(puzzle, known, budget)? {
        Err(Unanswered::Infinite)
    } else if bitboard::suits(puzzle) {
        bitboard::dag(puzzle, budget)
    } else {
        plain::one_player::dag(puzzle, budget)
    }
}

/// Whether, on the way of this solution, some move can be taken back. That shows a cycle without
/// a look at every position.
pub fn can_be_undone(puzzle: &Puzzle, solution: &[Move], budget: &Budget) -> Result<bool, Stop> {
    if puzzle.condition().is_none() {
        return Ok(false);
    }
    let after = |position: &Position, played| {
        let mut next = position.clone();
        puzzle.apply(&mut next, played);
        next
    };
    let mut position = puzzle.position().clone();
    for &played in solution {
        for aside in puzzle.possible_moves(&position).map(|aside| after(&position, aside)) {
            budget.spend(1)?;
            if !puzzle.meets_goal(&aside)
                && puzzle.possible_moves(&aside).any(|back| after(&aside, back) == position)
            {
                return Ok(true);
            }
        }
        puzzle.apply(&mut position, played);
    }
    Ok(false)
}
