//! The engine for one-player puzzles whose moves are always legal and only cycle cells.
//!
//! Such moves commute, so all that matters is how often each is made, and the goal is a system of
//! linear equations (Anderson and Feil, "Turning Lights Out with linear algebra", 1998). Elimination
//! solves it or refutes it. The fewest moves are a search of its null space.
#![expect(
    clippy::cast_possible_truncation,
    reason = "a cycle has at most 127 states, so a residue and a sum of two fit in a byte"
)]

mod all;
mod coset;
mod elimination;
mod ring;
mod system;
#[cfg(test)]
pub mod tests;
mod trellis;

use elimination::Outcome;
use system::System;

use super::{Filter, Solver};
use crate::answer::{Answer, Equations, Stop, Verdict, saved_weights};
use crate::model::Write;
use crate::search::base::{Budget, Question, Sink};
use crate::search::task::{Hindrance, Operator, Task};
use crate::verify::certificate::MAX_CHOICES;

pub struct Linear;

impl Solver for Linear {
    fn name(&self) -> &'static str {
        "linear"
    }

    fn suits(&self, task: &Task) -> bool {
        task.has_plain_turns()
            && !task.operators.is_empty()
            && task.condition().is_some()
            && commutes(task).is_ok()
    }

    fn hindrance(&self, task: &Task, budget: &Budget) -> Option<Hindrance> {
        task.operators.iter().find(|own| only_cycles(own))?;
        let is_linear = || self.suits(task) && !matches!(System::of(task, budget), Ok(None));
        let vague = || {
            (!is_linear())
                .then(|| "the goal or a second cycle keeps the moves from adding up".into())
        };
        commutes(task).and(task.counts_each_step()).err().or_else(vague)
    }

    fn solve(
        &self,
        task: &Task,
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Answer>, Stop> {
        System::of(task, budget)?.map_or(Ok(None), |system| search(&system, question, budget))
    }

    fn fails_parity(&self, task: &Task, budget: &Budget) -> bool {
        let Ok(Some(system)) = System::of(task, budget) else { return false };
        matches!(elimination::solve(&system, budget), Ok(Outcome::Refuted(_)))
    }

    fn waypoints<'a>(
        &self,
        task: &'a Task,
        _: u32,
        budget: &Budget,
    ) -> Result<Option<Filter<'a>>, Stop> {
        counting(task, budget)?.map(|system| all::waypoints(system, budget)).transpose()
    }

    fn lists_shortest(&self) -> bool {
        true
    }

    fn list_shortest(
        &self,
        task: &Task,
        budget: &Budget,
        sink: Sink,
    ) -> Result<Option<bool>, Stop> {
        let system = counting(task, budget)?.filter(|own| !own.has_spares);
        system.map(|system| all::list(&system, budget, sink)).transpose()
    }
}

fn only_cycles(operator: &Operator) -> bool {
    operator.writes().all(|effect| matches!(effect.write, Write::Cycle(_)))
}

fn commutes(task: &Task) -> Result<(), Hindrance> {
    let is_always_legal =
        |own: &Operator| own.effects.iter().all(|it| it.needs == task.held[it.at.index()]);
    task.require(only_cycles, "does more than cycle cells")?;
    task.require(is_always_legal, "depends on the moves before it")
}

/// The system, if its presses are the moves that count.
fn counting<'a>(task: &'a Task, budget: &Budget) -> Result<Option<System<'a>>, Stop> {
    if Linear.suits(task) && task.counts_each_step().is_ok() {
        System::of(task, budget)
    } else {
        Ok(None)
    }
}

/// Those from which the fewest moves follow, if they leave few enough choices to check.
pub fn equations(task: &Task, budget: &Budget) -> Result<Option<Equations>, Stop> {
    let Some(system) = counting(task, budget)? else { return Ok(None) };
    let (reduced, modulus) = (elimination::reduced(&system, budget)?, system.ring.modulus);
    let (presses, rows) = (system.presses.len(), &reduced.rows[..reduced.pivots.len()]);
    let choices =
        (reduced.units..presses).try_fold(1, |choices: u64, _| choices.checked_mul(modulus.into()));
    let total = |row: &Vec<u8>| saved_weights(task.puzzle(), &system.weights(&row[presses + 1..]));
    let is_checkable = choices.is_some_and(|own| own <= MAX_CHOICES);
    Ok(is_checkable.then(|| Equations { modulus, totals: rows.iter().map(total).collect() }))
}

fn search(system: &System, question: Question, budget: &Budget) -> Result<Option<Answer>, Stop> {
    /// What is spent on fewer moves where any solution will do.
    const TIDYING: u64 = 20_000;
    let (mut counts, mut cosets, _memory) = match elimination::solve(system, budget)? {
        Outcome::Refuted(factors) => return Ok(Some(Answer::unsolvable(system.proof(&factors)))),
        Outcome::Solved { counts, cosets, memory } => (counts, cosets, memory),
    };
    let declines =
        if question.shortest { system.task.counts_each_step().is_err() } else { question.dfs_only };
    if declines {
        return Ok(None);
    }
    budget.set_stage("looking for fewer moves");
    let mut answer = Answer::new(Verdict::Solved);
    let mut shorten = |budget: &Budget| cosets.iter_mut().try_for_each(|own| own.shorten(budget));
    if question.shortest {
        answer.stop = shorten(budget).err();
        answer.optimal = answer.stop.is_none();
    } else {
        // A stop here leaves a solution all the same.
        shorten(&budget.for_positions(TIDYING)).ok();
    }
    let mut doubt = 0;
    for coset in &cosets {
        coset.presses.iter().zip(&coset.best).for_each(|(&press, &count)| counts[press] = count);
        doubt += ring::total(&coset.best) - coset.bound;
    }
    answer.lower_bound = answer.stop.map(|_| ring::total(&counts) - doubt).filter(|&it| it > 0);
    Ok(Some(Answer { moves: system.task.moves(&system.path(&counts))?, ..answer }))
}
