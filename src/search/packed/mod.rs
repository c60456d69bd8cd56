//! The accelerator for any one-player puzzle whose goal a position can be seen to meet.
//!
//! `task` grounds the model's moves as operators on bits. An engine turns that into a `space`:
//! `mover` where one piece walks about and makes every other move, `pieces` anywhere else.
//! `astar` finds the fewest moves in a space, and `greedy` any solution.
#![expect(clippy::inline_always, reason = "the steps of a hot loop")]
#![expect(
    clippy::cast_possible_truncation,
    reason = "features and operators are numbered in 16 bits and states in 32, which is checked"
)]

mod astar;
mod frontier;
mod greedy;
mod mover;
mod pieces;
mod queue;
mod scout;
mod space;
mod task;
#[cfg(test)]
pub mod tests;

use std::time::Duration;

use astar::AStar;
use frontier::Outcome;
use space::{Engine, View};
use task::Task;

use super::{Budget, Question};
use crate::answer::{Answer, Proof, Stop, Verdict};
use crate::model::Puzzle;

/// `None` if the puzzle has no such goal, or is too large to be ground.
pub fn solve(puzzle: &Puzzle, question: Question, budget: &Budget) -> Option<Answer> {
    let task = match Task::new(puzzle, budget) {
        Ok(task) => task?,
        // The plain solver needs no tables.
        Err(Stop::Memory) => return None,
        Err(stop) => return Some(Answer::stopped(stop)),
    };
    let mut known = Known::default();
    let outcome = search(&task, question, &mut known, budget);
    let solved = |path: &[u16]| Answer { moves: task.moves(path), ..Answer::new(Verdict::Solved) };
    Some(match (outcome, known.solution) {
        (Ok(Outcome::Solved(path)), _) => Answer { optimal: question.shortest, ..solved(&path) },
        (Ok(Outcome::Exhausted), _) => {
            Answer { proof: Some(Proof::Exhaustion), ..Answer::new(Verdict::Unsolvable) }
        }
        (Ok(Outcome::Open), _) => unreachable!("the last search has no allowance"),
        (Err(stop), Some(path)) => {
            let lower_bound = Some(known.lower_bound as usize);
            Answer { stop: Some(stop), lower_bound, ..solved(&path) }
        }
        (Err(stop), None) => Answer::stopped(stop),
    })
}

/// What an unfinished search for the fewest moves has found out.
#[derive(Default)]
struct Known {
    solution: Option<Vec<u16>>,
    lower_bound: u32,
}

fn search(
    task: &Task,
    question: Question,
    known: &mut Known,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    if task.goal.holds(task.start) {
        return Ok(Outcome::Solved(Vec::new()));
    }
    if task.goal.is_impossible() {
        return Ok(Outcome::Exhausted);
    }
    let mut engine = match mover::engine(task, question.shortest, budget)? {
        Some(engine) => engine,
        None => pieces::engine(task, budget)?,
    };
    if question.shortest {
        return match shortest(task, &mut *engine, known, budget) {
            Err(Stop::Memory) if known.solution.is_none() => {
                fall_back(task, &*engine, long_search(budget) / 16, known, budget)?
                    .ok_or(Stop::Memory)
            }
            outcome => outcome,
        };
    }
    if !question.dfs_only {
        // People would rather play a short solution.
        let search = AStar::new(&*engine, View::Forward, budget);
        match search.and_then(|mut search| search.run(engine.quick_try())) {
            Ok(Outcome::Open) | Err(Stop::Memory) => {}
            outcome => return outcome,
        }
    }
    loop {
        match greedy::search(&*engine, question.dfs_only, engine.patience(), budget)? {
            Outcome::Open => engine.sharpen(budget)?,
            outcome => return Ok(outcome),
        }
    }
}

fn shortest(
    task: &Task,
    engine: &mut dyn Engine,
    known: &mut Known,
    budget: &Budget,
) -> Result<Outcome, Stop> {
    loop {
        let mut search = AStar::new(engine, View::Counted, budget)?;
        let patience = engine.patience();
        let mut run = |positions, known: &mut Known| {
            let outcome = search.run(positions);
            known.lower_bound = known.lower_bound.max(search.lower_bound());
            outcome
        };
        let long = long_search(budget);
        for pause in [engine.quick_try().max(1 << 16).min(long), long] {
            if known.solution.is_none() && pause < patience {
                match run(pause, known)? {
                    Outcome::Open => {}
                    outcome => return Ok(outcome),
                }
                if let Some(outcome) = fall_back(task, engine, pause / 16, known, budget)? {
                    return Ok(outcome);
                }
            }
        }
        match run(patience, known)? {
            Outcome::Open => drop(search),
            outcome => return Ok(outcome),
        }
        engine.sharpen(budget)?;
    }
}

/// A search for the fewest moves that has made so many positions may not finish in time. It pauses
/// there, and once before, to find some solution to fall back on.
fn long_search(budget: &Budget) -> u64 {
    const POSITIONS_A_MILLISECOND: u128 = 128;
    let time = budget.time_limit().unwrap_or(Duration::MAX);
    (time.as_millis() * POSITIONS_A_MILLISECOND).min(8 << 20) as u64
}

/// Looks for some solution for so many positions. Returns an outcome if that settles the question.
fn fall_back(
    task: &Task,
    engine: &dyn Engine,
    positions: u64,
    known: &mut Known,
    budget: &Budget,
) -> Result<Option<Outcome>, Stop> {
    match greedy::search(engine, false, positions, budget) {
        Ok(Outcome::Solved(path))
            if task.puzzle.move_count(&task.moves(&path)) > known.lower_bound as usize =>
        {
            known.solution = Some(path);
            Ok(None)
        }
        Ok(Outcome::Open) | Err(Stop::Memory) => Ok(None),
        outcome => outcome.map(Some),
    }
}
