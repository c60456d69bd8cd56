//! Placements: tasks whose moves only fill cells, and so can be made in any order.
//!
//! `build` makes an exact cover `problem` of one. A solution is then a set of choices, which is
//! called an arrangement. `find` looks for one, `walk` lists them and `count` counts them.
#![expect(clippy::inline_always, reason = "the steps of a hot loop")]
#![expect(clippy::cast_possible_truncation, reason = "the limits keep choices and bits in 32 bits")]

mod build;
mod census;
mod colouring;
mod conflicts;
mod count;
mod find;
mod problem;
mod scan;
mod symmetry;
mod tables;
#[cfg(test)]
mod tests;
mod tree;
mod walk;

use rustc_hash::FxHashMap;

use super::{Arrangements, Extent, Solver};
use crate::answer::{Answer, Proof, Stop, Verdict};
use crate::model::{Contents, Counting, Position, Write};
use crate::search::base::{Budget, Listing, Meter, Question, Sink, Unanswered};
use crate::search::task::{Hindrance, Operator, Task};
use find::Dive;
use problem::Problem;
use symmetry::{Group, Seed};
use tables::Tables;
use walk::{Step, Walk};

/// The steps that a search gets before a colouring is sought.
const BRIEF: u64 = 1 << 19;

pub struct Cover;

fn only_fills(operator: &Operator) -> bool {
    let mut effects = operator.effects.iter();
    effects.all(|own| own.needs == Contents::EMPTY && matches!(own.write, Write::Put(Some(_))))
}

/// What it needs of a task that can be seen at once.
fn requirements(task: &Task) -> Result<(), Hindrance> {
    task.require(only_fills, "depends on a cell that it does not fill")?;
    task.require(|own| own.counting == Counting::Single, "does not count as one move")?;
    if task.has_parts() {
        Err("a move has several parts".into())
    } else if task.condition().is_none_or(|goal| !goal.clauses.is_empty()) {
        Err("the goal is neither cells to fill nor a number of pieces".into())
    } else {
        Ok(())
    }
}

/// The problem, if it has every solution.
fn whole(task: &Task, counts_moves: bool, budget: &Budget) -> Result<Option<Problem>, Stop> {
    Ok(build::problem(task, counts_moves, budget)?.filter(|problem| problem.is_whole))
}

impl Solver for Cover {
    fn name(&self) -> &'static str {
        "cover"
    }

    fn suits(&self, task: &Task) -> bool {
        !task.operators.is_empty() && requirements(task).is_ok()
    }

    fn hindrance(&self, task: &Task, budget: &Budget) -> Option<Hindrance> {
        let mut writes = task.operators.iter().flat_map(Operator::writes).peekable();
        writes.peek()?;
        writes.all(|effect| effect.needs == Contents::EMPTY).then_some(())?;
        requirements(task).err().or_else(|| {
            let conflicts = conflicts::find(task, &mut Meter::new(budget)).ok()?;
            conflicts.is_none().then(|| "`never` makes the order of the moves matter".into())
        })
    }

    fn solve(
        &self,
        task: &Task,
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Answer>, Stop> {
        let Some(problem) = &build::problem(task, question.shortest, budget)? else {
            return Ok(None);
        };
        let mut best = match find(task, problem, &problem.start, true, budget)? {
            Ok(operators) => operators,
            Err(Proof::Exhaustion) if !question.brisk => {
                let proof = colouring::proof(task, budget).unwrap_or(Proof::Exhaustion);
                return Ok(Some(Answer::unsolvable(proof)));
            }
            Err(proof) => return Ok(Some(Answer::unsolvable(proof))),
        };
        let mut stop = None;
        while let Some(fewer) = best.len().checked_sub(1).filter(|_| question.shortest)
            && let Some(start) = problem.start_within(fewer)
        {
            match find(task, problem, &start, false, budget) {
                Ok(Ok(better)) => best = better,
                outcome => {
                    stop = outcome.err();
                    break;
                }
            }
        }
        let optimal = question.shortest && stop.is_none();
        Ok(Some(Answer { optimal, stop, ..task.solved(&best)? }))
    }

    /// Only for positions one move from the start.
    fn verdicts(
        &self,
        task: &Task,
        starts: &[Position],
        budget: &Budget,
    ) -> Result<Option<(Vec<Verdict>, Option<Stop>)>, Stop> {
        let Some(problem) = &whole(task, false, budget)? else { return Ok(None) };
        let laid = |end: &Position| {
            end.pieces().filter(|&(cell, _)| task.start[cell].is_none()).collect::<Vec<_>>()
        };
        let after = |operator: &Operator| {
            let mut end = task.start.clone();
            operator.apply(&mut end);
            laid(&end)
        };
        let operators: FxHashMap<_, usize> = task.operators.iter().map(after).zip(0..).collect();
        let played = starts.iter().map(|end| operators.get(&laid(end)).copied());
        let Some(played) = played.collect::<Option<Vec<_>>>() else { return Ok(None) };
        let mut of_choices = vec![Verdict::Unknown; problem.choices.len()];
        let stop = judge_choices(task, problem, &mut of_choices, budget).err();
        let mut verdicts = vec![Verdict::Unsolvable; task.operators.len()];
        for (choice, verdict) in problem.choices.iter().zip(of_choices) {
            choice.operators.iter().for_each(|&own| verdicts[own] = verdict);
        }
        Ok(Some((played.into_iter().map(|own| verdicts[own]).collect(), stop)))
    }

    fn arrangements(
        &self,
        task: &Task,
        extent: Extent,
        budget: &Budget,
    ) -> Result<Option<Arrangements>, Stop> {
        let problem = whole(task, !matches!(extent, Extent::UpTo(_)), budget)?;
        problem.map(|problem| census::take(task, &problem, extent, budget)).transpose()
    }

    fn list(
        &self,
        task: &Task,
        question: Question,
        budget: &Budget,
        sink: Sink,
    ) -> Result<Option<Listing>, Unanswered> {
        let Some(problem) = &whole(task, false, budget)? else { return Ok(None) };
        let Some(mut answer) = self.solve(task, question, budget)? else { return Ok(None) };
        if answer.verdict != Verdict::Solved {
            return Ok(Some(Listing { answer, complete: true }));
        }
        let listed = list(task, problem, &problem.start, &answer, budget, sink);
        answer.stop = listed.err();
        Ok(Some(Listing { answer, complete: listed == Ok(true) }))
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
        let Some(problem) = &whole(task, true, budget)? else { return Ok(None) };
        let question = Question { shortest: true, ..Question::verdict() };
        let Some(best) = self.solve(task, question, budget)? else { return Ok(None) };
        best.stop.map_or(Ok(()), Err)?;
        let start = problem.start_within(best.moves.len());
        start.map(|start| list(task, problem, &start, &best, budget, sink)).transpose()
    }
}

/// The operators of an arrangement, or the proof that there is none.
fn find(
    task: &Task,
    problem: &Problem,
    start: &[u64],
    may_colour: bool,
    budget: &Budget,
) -> Result<Result<Vec<usize>, Proof>, Stop> {
    budget.set_stage("looking for an arrangement");
    let mut dive = Dive::new(problem, budget);
    let mut step = dive.run(start, 1)?;
    if matches!(step, Step::Cut) {
        let tables = &Tables::new(problem, budget)?;
        let walk = &mut Walk::new(tables, Vec::new(), budget)?;
        step = dive.race(start, vec![Seed::at(start)], walk, BRIEF)?;
        if matches!(step, Step::Cut) {
            if let Some(proof) = may_colour.then(|| colouring::proof(task, budget)).flatten() {
                return Ok(Err(proof));
            }
            let group = Group::new(problem, &task.operator_images(budget)?);
            step = dive.race(start, group.seeds(problem, start), walk, u64::MAX)?;
        }
    }
    Ok(match step {
        Step::Found(path) => Ok(problem.operators(&path)),
        _ => Err(Proof::Exhaustion),
    })
}

/// Gives `sink` each arrangement once, that of `first` before the others. True if it took them all.
fn list(
    task: &Task,
    problem: &Problem,
    start: &[u64],
    first: &Answer,
    budget: &Budget,
    sink: Sink,
) -> Result<bool, Stop> {
    if sink(&first.moves).is_break() {
        return Ok(false);
    }
    let tables = &Tables::new(problem, budget)?;
    let mut walk = Walk::new(tables, vec![Seed::at(start)], budget)?;
    while let Step::Found(path) = walk.next(u64::MAX, budget)? {
        let moves = task.moves(&problem.operators(&path))?;
        if moves != first.moves && sink(&moves).is_break() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether each choice is part of some arrangement. One arrangement settles all its choices, and
/// their images.
fn judge_choices(
    task: &Task,
    problem: &Problem,
    verdicts: &mut [Verdict],
    budget: &Budget,
) -> Result<(), Stop> {
    /// What a walk through all arrangements gets first.
    const STEPS: u64 = 1 << 23;
    const ARRANGEMENTS: usize = 10_000;
    if find(task, problem, &problem.start, true, budget)?.is_err() {
        verdicts.fill(Verdict::Unsolvable);
        return Ok(());
    }
    let group = Group::new(problem, &task.operator_images(budget)?);
    let settle = |verdicts: &mut [Verdict], path: &[usize], verdict| {
        group.images(path).flatten().for_each(|choice| verdicts[choice] = verdict);
    };
    let tables = &Tables::new(problem, budget)?;
    let walk = &mut Walk::new(tables, group.seeds(problem, &problem.start), budget)?;
    for _ in 0..ARRANGEMENTS {
        match walk.next(STEPS, budget)? {
            Step::Found(path) => settle(verdicts, &path, Verdict::Solved),
            Step::Exhausted => {
                let open = verdicts.iter_mut().filter(|own| **own == Verdict::Unknown);
                open.for_each(|own| *own = Verdict::Unsolvable);
                return Ok(());
            }
            Step::Cut => break,
        }
    }
    let mut dive = Dive::new(problem, budget);
    // The hard ones wait, so that a limit leaves few open.
    for steps in [1, BRIEF, u64::MAX] {
        for (index, choice) in problem.choices.iter().enumerate() {
            if verdicts[index] != Verdict::Unknown || choice.operators.is_empty() {
                continue;
            }
            if !problem.fits(&problem.start, choice) {
                verdicts[index] = Verdict::Unsolvable;
                continue;
            }
            let start = &problem.after(&problem.start, choice);
            match dive.race(start, vec![Seed::at(start)], walk, steps)? {
                Step::Found(path) => {
                    settle(verdicts, &[&path[..], &[index]].concat(), Verdict::Solved);
                }
                Step::Exhausted => settle(verdicts, &[index], Verdict::Unsolvable),
                Step::Cut => {}
            }
        }
    }
    Ok(())
}
