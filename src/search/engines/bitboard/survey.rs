//! Every single-vacancy problem of a board.

use rustc_hash::FxHashMap;

use super::shortest::Shortest;
use super::solver::Outcome;
use super::theory::{Objective, Theory, lone, parity};
use super::{batch, engine};
use crate::answer::{Problem, Stop, Verdict};
use crate::model::{Cell, Kind, Position};
use crate::search::base::Budget;
use crate::search::base::Meter;
use crate::search::task::Task;

const PEG: Kind = Kind::new(0);

/// Every single-vacancy problem that passes parity, and the limit that left some unknown.
pub fn survey(
    task: &Task,
    shortest: bool,
    budget: &Budget,
) -> Result<(Vec<Problem>, Option<Stop>), Stop> {
    let ground = Theory::new(task, budget)?;
    let mut problems = distinct_problems(&ground, budget)?;
    let twins = twins(&ground, &problems);
    let searched: Vec<_> = (0..problems.len()).filter(|&number| twins[number].is_none()).collect();
    let posed = |&Problem { vacancy, finish, .. }: &Problem| {
        (full_except(&ground, vacancy), Objective::Positions(vec![lone(ground.task, finish, PEG)]))
    };
    budget.set_stage(format!("{} problems", problems.len()));
    let engine = match engine::compile(&ground, budget) {
        Ok(engine) => engine,
        Err(stop) => return Ok((problems, Some(stop))),
    };
    let (outcomes, mut stop) =
        batch::decide(&*engine, searched.len(), &|turn| posed(&problems[searched[turn]]), budget);
    let outcomes: FxHashMap<_, _> = searched.into_iter().zip(outcomes).collect();
    for (number, problem) in problems.iter_mut().enumerate() {
        let outcome = outcomes[&twins[number].map_or(number, |(twin, _)| twin)].as_ref();
        problem.verdict = batch::verdict(outcome);
        if let Some(Outcome::Solved(path)) = outcome {
            let path = match twins[number] {
                Some((_, symmetry)) => path
                    .iter()
                    .rev()
                    .map(|&index| ground.symmetries[symmetry].move_index(index))
                    .collect(),
                None => path.clone(),
            };
            // Played backwards, chains fall apart: a twin has a number of moves of its own.
            let mut best = Shortest { path, lower_bound: None };
            if shortest {
                let (start, objective) = posed(problem);
                let proved = if best.path.is_empty() {
                    Ok(())
                } else {
                    budget
                        .spend(0)
                        .and_then(|()| engine.shorten(&start, &objective, &mut best, budget))
                };
                (problem.optimal, stop) = (proved.is_ok(), stop.or(proved.err()));
            }
            problem.moves =
                task.moves_from(&task.restore(&posed(problem).0), &ground.operators(&best.path))?;
        }
    }
    Ok((problems, stop))
}

fn full_except(ground: &Theory, vacancy: Cell) -> Position {
    let is_filled = |cell| cell != vacancy && !ground.task.is_fixed(cell);
    Position::new(ground.board.cells().map(|cell| is_filled(cell).then_some(PEG)).collect())
}

/// The first in reading order of each set of problems that differ only by a symmetry.
fn distinct_problems(ground: &Theory, budget: &Budget) -> Result<Vec<Problem>, Stop> {
    let is_first = |vacancy, finish| {
        ground
            .symmetries
            .iter()
            .all(|symmetry| (vacancy, finish) <= (symmetry.cell(vacancy), symmetry.cell(finish)))
    };
    let (mut problems, mut meter) = (Vec::new(), Meter::new(budget));
    for vacancy in ground.task.open_cells() {
        meter.work(ground.board.cell_count().pow(2) / 16)?;
        let finishes = ground.task.open_cells().filter(|&finish| is_first(vacancy, finish));
        let objective =
            Objective::Positions(finishes.map(|finish| lone(ground.task, finish, PEG)).collect());
        if let Some(Objective::Positions(ends)) =
            parity::narrow(ground, &ground.classes, &full_except(ground, vacancy), &objective)
                .objective
        {
            let finishes = ends.iter().flat_map(Position::pieces);
            problems.extend(finishes.map(|(finish, _)| Problem {
                vacancy,
                finish,
                verdict: Verdict::Unknown,
                moves: Vec::new(),
                optimal: false,
            }));
        }
    }
    Ok(problems)
}

/// For each problem: an earlier one, and the symmetry that turns its solution, played backwards,
/// into a solution of this one.
fn twins(ground: &Theory, problems: &[Problem]) -> Vec<Option<(usize, usize)>> {
    let mut twins = vec![None; problems.len()];
    if ground.is_self_dual() {
        for (number, problem) in problems.iter().enumerate() {
            for (index, symmetry) in ground.symmetries.iter().enumerate() {
                let reversed = (symmetry.cell(problem.finish), symmetry.cell(problem.vacancy));
                match problems
                    .binary_search_by_key(&reversed, |other| (other.vacancy, other.finish))
                {
                    Ok(later) if later > number => twins[later] = Some((number, index)),
                    _ => {}
                }
            }
        }
    }
    twins
}
