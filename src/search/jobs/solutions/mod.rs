//! Questions about the solutions of a one-player puzzle as a whole: how many there are, how many
//! really differ, which are the shortest, and which ends in the longest sweep.
//!
//! An engine has only to lay the solutions out as a [`Dag`].
#![expect(clippy::cast_possible_truncation, reason = "`Dag` refuses to outgrow 32 bits")]

mod distinct;
mod sweep;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use num_bigint::BigUint;

use distinct::Multisets;
pub use sweep::longest_sweep;

use super::Duel;
use super::solve::solve_task;
use crate::answer::{Answer, Count, Distinct, Stop, Verdict};
use crate::model::{Move, Position, Puzzle};
use crate::search::base::{Budget, Dag, Listing, Question, Sink, Unanswered};
use crate::search::engines::general::Scope;
use crate::search::engines::{Arrangements, Extent, Solver, general};
use crate::search::plan::{Job, Plan, plan};
use crate::search::task::{Goal, Task};

/// One task, with the plan for all its solutions.
struct Solutions<'a> {
    task: &'a Task<'a>,
    plan: Plan<'a>,
    budget: &'a Budget,
}

fn with_solutions<T>(
    puzzle: &Puzzle,
    budget: &Budget,
    job: impl FnOnce(&Solutions) -> Result<T, Unanswered>,
) -> Result<T, Unanswered> {
    let task = &Task::new(puzzle, budget)?;
    let all = Solutions { task, plan: plan(task, Job::Enumerate, budget)?, budget };
    let outcome = job(&all);
    if let Err(Unanswered::Stopped(stop)) = outcome {
        all.plan.explain(stop, budget);
    }
    outcome
}

pub fn count(puzzle: &Puzzle, chance: bool, budget: &Budget) -> Result<Count, Unanswered> {
    Ok(tally(puzzle, chance, false, budget)?.0)
}

/// The solutions as sequences and, if they are `distinct` ones that are wanted or those come at no
/// cost, as sets of moves. Where there is no end to them, that counts the shortest.
pub fn tally(
    puzzle: &Puzzle,
    chance: bool,
    distinct: bool,
    budget: &Budget,
) -> Result<(Count, Option<Distinct>), Unanswered> {
    with_solutions(puzzle, budget, |all| {
        let extent = if distinct { Extent::Classes } else { Extent::Whole };
        if let Some(Arrangements { count, distinct, up_to_symmetry }) = all.arrangements(extent)? {
            let count = if chance { all.count(true)? } else { count };
            return Ok((count, Some(Distinct { count: distinct, up_to_symmetry, shortest: None })));
        } else if !distinct {
            return Ok((all.count(chance)?, None));
        }
        let Some((dag, is_shortest)) = all.finite_dag()? else {
            let none = Distinct { up_to_symmetry: Some(BigUint::ZERO), ..Distinct::default() };
            return Ok((Count::none(chance), Some(none)));
        };
        let sets = Multisets::new(all.task, &dag, is_shortest, u64::MAX)?.ok_or(Stop::Memory)?;
        let count = if is_shortest { dag.count(false)? } else { all.count(chance)? };
        let (size, shortest) = (sets.len().into(), is_shortest.then(|| count.clone()));
        let up_to_symmetry = sets.up_to_symmetry().map(BigUint::from);
        Ok((count, Some(Distinct { count: size, up_to_symmetry, shortest })))
    })
}

/// Counts the solutions that differ in more than the order of their single moves or, if there is no
/// end to the solutions, the shortest ones that do. `None` if there are more than `most`, unless
/// that is the greatest number.
pub fn distinct(puzzle: &Puzzle, most: u64, budget: &Budget) -> Result<Option<Distinct>, Stop> {
    let found = with_solutions(puzzle, budget, |all| {
        if let Some(Arrangements { distinct: count, .. }) = all.arrangements(Extent::UpTo(most))? {
            let is_within = most == u64::MAX || count <= most.into();
            return Ok(is_within.then(|| Distinct { count, ..Distinct::default() }));
        }
        let Some((dag, is_shortest)) = all.finite_dag()? else {
            return Ok(Some(Distinct::default()));
        };
        let Some(sets) = Multisets::new(all.task, &dag, is_shortest, most)? else {
            return Ok(None);
        };
        let shortest = is_shortest.then(|| dag.count(false)).transpose()?;
        Ok(Some(Distinct { count: sets.len().into(), up_to_symmetry: None, shortest }))
    });
    found.map_err(|why| match why {
        Unanswered::Stopped(stop) => stop,
        _ => unreachable!("the shortest solutions can always be counted"),
    })
}

/// Streams every solution or, for two players, a main line for each winning first move.
pub fn solve_all(
    puzzle: &Puzzle,
    question: Question,
    budget: &Budget,
    sink: Sink,
) -> Result<Listing, Unanswered> {
    if puzzle.has_two_players() {
        return Ok(Duel::new(puzzle).solve_all(question, budget, sink));
    }
    let listing = with_solutions(puzzle, budget, |all| {
        let listing = if question.shortest {
            all.list_shortest(question, sink)
        } else {
            all.list(question, sink)?
        };
        listing.answer.stop.inspect(|&stop| all.plan.explain(stop, budget));
        Ok(listing)
    });
    match listing {
        Err(Unanswered::Stopped(stop)) => {
            Ok(Listing { answer: Answer::stopped(stop), complete: false })
        }
        listing => listing,
    }
}

impl Solutions<'_> {
    fn first(&self, question: Question) -> Result<Answer, Stop> {
        let answer = solve_task(self.task, question, self.budget);
        answer.stop.map_or(Ok(answer), Err)
    }

    fn arrangements(&self, extent: Extent) -> Result<Option<Arrangements>, Stop> {
        self.plan.ask(self.budget, |engine| engine.arrangements(self.task, extent, self.budget))
    }

    fn count(&self, chance: bool) -> Result<Count, Unanswered> {
        /// What a search for one solution gets, before a look at every position.
        const PROBE: u64 = 1_000_000;
        let (&Self { task, ref plan, budget }, puzzle) = (self, self.task.puzzle());
        let counted = plan.ask(budget, |engine| {
            if engine.name() == general::General.name() && puzzle.goal().optimised().is_none() {
                let first = solve_task(task, Question::verdict(), &budget.for_positions(PROBE));
                if first.verdict == Verdict::Unsolvable {
                    return Ok(Some(Count::none(chance)));
                } else if can_be_undone(puzzle, &first.moves, budget)? {
                    return Err(Unanswered::Infinite);
                }
                budget.set_engine(Some(engine.name()));
            }
            engine.count(task, chance, budget)
        })?;
        Ok(counted.expect("the last engine counts anything"))
    }

    /// All of them or else the shortest, and whether it is those. `None` if there is no solution.
    fn finite_dag(&self) -> Result<Option<(Dag, bool)>, Unanswered> {
        let first = self.first(Question::verdict())?;
        if first.verdict == Verdict::Unsolvable {
            return Ok(None);
        }
        Ok(Some(match self.dag(&first.moves) {
            Err(Unanswered::Infinite) => {
                let best = self.first(Question { shortest: true, ..Question::verdict() })?;
                (self.shortest_dag(&best.moves)?, true)
            }
            dag => (dag?, false),
        }))
    }

    /// `known` is one of them.
    fn dag(&self, known: &[Move]) -> Result<Dag, Unanswered> {
        let Self { task, ref plan, budget } = *self;
        let dag = plan.ask(budget, |engine| {
            let is_last = engine.name() == general::General.name();
            if is_last && can_be_undone(task.puzzle(), known, budget)? {
                return Err(Unanswered::Infinite);
            }
            engine.dag(task, budget)
        })?;
        Ok(dag.expect("the last engine lays out anything"))
    }

    /// Those that have as many moves as `best`, which has the fewest.
    fn shortest_dag(&self, best: &[Move]) -> Result<Dag, Stop> {
        let Self { task, budget, .. } = *self;
        let moves = task.puzzle().move_count(best) as u32;
        // Twins make no difference to where the solutions pass.
        let filter = plan(task, Job::Solve, budget)?
            .ask(budget, |own| own.waypoints(task, moves, budget))?;
        general::shortest_dag(task, Scope::All(filter), budget)
    }

    /// Some that differ little from `best`, which has the fewest moves. They cost next to nothing.
    fn shortest_near(&self, best: &[Move]) -> Result<Vec<Vec<Move>>, Stop> {
        const MOST: usize = 64;
        const POSITIONS: u64 = 20_000;
        let (&Self { task, budget, .. }, mut found) = (self, Vec::new());
        let search = |part: &Budget| {
            let dag = general::shortest_dag(task, Scope::Near(&mut task.line(best)), part)?;
            self.list_dag(&dag, &mut |moves| {
                found.push(moves.to_vec());
                if found.len() < MOST { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        };
        // Under other goals it would take a further search to know where a solution may end.
        if matches!(task.goal(), Some(Goal::Fact(_))) {
            budget.attempt(POSITIONS + budget.positions() / 16, search)?;
        }
        // Where every step counts, it is itself one of those that are listed.
        if found.is_empty() && task.counts_each_step().is_ok() {
            found.push(best.to_vec());
        }
        Ok(found)
    }

    fn list_dag(&self, dag: &Dag, sink: Sink) -> Result<bool, Stop> {
        dag.list(&mut |path| Ok(sink(&self.task.moves(path)?)))
    }

    fn list(&self, question: Question, sink: Sink) -> Result<Listing, Unanswered> {
        let Self { task, ref plan, budget } = *self;
        if let Some(listing) =
            plan.ask(budget, |engine| engine.list(task, question, budget, sink))?
        {
            return Ok(listing);
        }
        let mut answer = solve_task(task, question, budget);
        if answer.stop.is_some() || answer.verdict != Verdict::Solved {
            return Ok(Listing { complete: answer.stop.is_none(), answer });
        }
        let complete = match self.dag(&answer.moves).and_then(|dag| Ok(self.list_dag(&dag, sink)?))
        {
            Err(Unanswered::Stopped(stop)) => answer.stop.replace(stop).is_some(),
            listed => listed?,
        };
        Ok(Listing { answer, complete })
    }

    fn list_shortest(&self, question: Question, sink: Sink) -> Listing {
        let Self { task, ref plan, budget } = *self;
        // An engine that lists them itself need only know that there is one.
        let shortest = !plan.engines.iter().any(|own| own.lists_shortest());
        let mut answer = solve_task(task, Question { shortest, ..question }, budget);
        if answer.stop.is_some() || answer.verdict != Verdict::Solved {
            return Listing { complete: answer.stop.is_none(), answer };
        }
        let mut first = None;
        let sink = &mut |moves: &[Move]| {
            first.get_or_insert_with(|| moves.to_vec());
            sink(moves)
        };
        let mut list = || {
            if let Some(complete) =
                plan.ask(budget, |engine| engine.list_shortest(task, budget, sink))?
            {
                return Ok(complete);
            }
            if !shortest {
                let best = solve_task(task, question, budget);
                let stop = best.stop;
                if best.verdict == Verdict::Solved {
                    answer = best;
                }
                stop.map_or(Ok(()), Err)?;
            }
            let near = self.shortest_near(&answer.moves)?;
            if near.iter().any(|moves| sink(moves).is_break()) {
                return Ok(false);
            }
            let is_known = |moves: &[Move]| near.iter().any(|own| own == moves);
            let others = &mut |moves: &[Move]| {
                if is_known(moves) { ControlFlow::Continue(()) } else { sink(moves) }
            };
            self.list_dag(&self.shortest_dag(&answer.moves)?, others)
        };
        let listed = list();
        (answer.optimal, answer.stop) =
            (answer.optimal && listed.is_ok() || first.is_some(), listed.err());
        answer.moves = first.unwrap_or(answer.moves);
        Listing { answer, complete: listed == Ok(true) }
    }
}

/// Whether, on the way of this solution, some move can be taken back. That shows a cycle without
/// a look at every position.
fn can_be_undone(puzzle: &Puzzle, solution: &[Move], budget: &Budget) -> Result<bool, Stop> {
    let children = |position: &Position| {
        let turns = puzzle.legal_turns(position);
        budget
            .spend(1)
            .map(|()| turns.map(|turn| puzzle.after(position, &turn)).collect::<Vec<_>>())
    };
    let mut position = puzzle.position().clone();
    for turn in puzzle.as_listed(solution).filter(|_| puzzle.goal().optimised().is_none()) {
        for aside in children(&position)? {
            if !puzzle.meets_goal(&aside) && children(&aside)?.contains(&position) {
                return Ok(true);
            }
        }
        position = puzzle.after(&position, turn);
    }
    Ok(false)
}
