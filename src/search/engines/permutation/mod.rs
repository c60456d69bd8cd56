//! The engine for one-player puzzles in which every move slides a piece into the only empty
//! cell, so that a position is a permutation.
//!
//! `sign` refutes half of all starts. `stages` solves the others at once, and `ida` finds the fewest
//! moves. A* on a `space` serves where the goal tells few positions apart.
#![expect(
    clippy::cast_possible_truncation,
    reason = "there are at most 64 cells, and positions are numbered in 32 bits after a check"
)]

mod arrangement;
mod database;
mod descent;
mod graph;
mod heuristic;
mod ida;
mod partition;
mod shortest;
mod sign;
mod slides;
mod space;
mod stages;
mod sweep;
#[cfg(test)]
pub mod tests;
mod walks;

use rustc_hash::FxHashSet;

use arrangement::Arrangement;
use graph::Graph;
use shortest::{Deepening, Learnt};
use slides::Slides;
use space::Space;

use super::{Filter, Solver, bitboard};
use crate::answer::{Answer, Pagoda, Proof, Stop, Verdict};
use crate::model::Kind;
use crate::search::base::{Budget, Meter, Question};
use crate::search::task::{Hindrance, Operator, Task};

/// The cells to which the hole goes, one after the other.
type Path = Vec<u8>;

/// On so few cells a general search is quick too, and may find a proof that can be checked.
const FEW_CELLS: usize = 9;

pub struct Permutation;

impl Solver for Permutation {
    fn name(&self) -> &'static str {
        "permutation"
    }

    fn suits(&self, task: &Task) -> bool {
        task.has_plain_turns() && task.condition().is_some() && slides::hole(task).is_some()
    }

    fn hindrance(&self, task: &Task, _: &Budget) -> Option<Hindrance> {
        task.operators.iter().all(|own| own.pieces_gained() == 0).then_some(())?;
        slides::hole(task).and(task.operators.iter().find_map(Operator::step))?;
        let only_slides =
            task.require(|own| own.step().is_some(), "does more than slide a piece into the gap");
        only_slides.and(task.counts_each_step()).err().or_else(|| {
            let clause = match Slides::of(task) {
                None => "the gap can reach more than 64 cells",
                Some(slides) if !slides.are_free => "not every tile can make every step, both ways",
                Some(slides) if slides.arrangement().is_none() => {
                    "the goal does not say where each tile may end"
                }
                Some(_) => return None,
            };
            Some(clause.into())
        })
    }

    fn solve(
        &self,
        task: &Task,
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Answer>, Stop> {
        // Tables that another level left must not take up the memory of this one.
        let learnt = budget.take_kept::<Learnt>().filter(|_| question.shortest);
        let Some(slides) = Slides::of(task) else { return Ok(None) };
        if let Some(proof) = sign::proof(&slides) {
            // A parity class is the simpler proof.
            return Ok(Some(Answer::unsolvable(
                bitboard::parity_proof(task, budget).unwrap_or(proof),
            )));
        }
        if let Some(proof) = shortage(task).filter(|_| slides.graph.len() > FEW_CELLS) {
            return Ok(Some(Answer::unsolvable(proof)));
        }
        let declines =
            if question.shortest { task.counts_each_step().is_err() } else { question.dfs_only };
        let Some(arrangement) = slides.arrangement().filter(|_| !declines) else { return Ok(None) };
        let (graph, arrangement) = (&slides.graph, &arrangement);
        let learnt = learnt.and_then(|old| old.held(graph, arrangement, budget));
        let Some(mut path) = any_path(graph, arrangement, budget)? else {
            return Ok((graph.len() > FEW_CELLS).then(|| Answer::unsolvable(Proof::Exhaustion)));
        };
        let mut answer = Answer::new(Verdict::Solved);
        if question.shortest {
            let (mut bound, symmetries) = (0, &slides.symmetries());
            let search = Deepening { graph, arrangement, symmetries, budget };
            answer.stop = search.shorten(learnt, &mut path, &mut bound).err();
            answer.optimal = answer.stop.is_none();
            answer.lower_bound = Some(bound).filter(|&bound| bound > 0 && !answer.optimal);
        }
        let operators: Vec<_> = slides.play(&path).map(|own| own.0).collect();
        Ok(Some(Answer { moves: task.moves(&operators)?, ..answer }))
    }

    fn fails_parity(&self, task: &Task, _: &Budget) -> bool {
        Slides::of(task).as_ref().and_then(sign::proof).is_some()
    }

    /// With the databases that the search for one has left, unless A* is likely to cost less.
    fn waypoints<'a>(
        &self,
        task: &'a Task,
        moves: u32,
        budget: &Budget,
    ) -> Result<Option<Filter<'a>>, Stop> {
        let slides = Slides::of(task).filter(|_| task.counts_each_step().is_ok() && moves > 0);
        let Some((arrangement, slides)) = slides.as_ref().and_then(Slides::arrangement).zip(slides)
        else {
            return Ok(None);
        };
        let (graph, arrangement) = (&slides.graph, &arrangement);
        let held =
            budget.take_kept::<Learnt>().and_then(|own| own.held(graph, arrangement, budget));
        let Some(held) = held else { return Ok(None) };
        let search = Deepening { graph, arrangement, symmetries: &[], budget };
        let all = |part: &Budget| search.all(held, moves as usize, part);
        let Some(paths) = budget.attempt(arrangement.positions(), all)? else { return Ok(None) };
        let (mut positions, mut meter) = (FxHashSet::default(), Meter::new(budget));
        for (_, position) in paths.iter().flat_map(|path| slides.play(path)) {
            positions.insert(position);
            meter
                .hold_in_all(positions.len() * (128 + task.held.len()))
                .and_then(|()| meter.work(64))?;
        }
        Ok(Some(Box::new(move |position| positions.contains(position))))
    }
}

/// The proof that the goal draws more tiles of some kind than there are. No slide makes one.
fn shortage(task: &Task) -> Option<Proof> {
    let goal =
        task.condition().filter(|goal| goal.clauses.is_empty() && goal.occupied.is_none())?;
    let drawn = |kind: Kind| goal.allowed.iter().filter(|&&set| set == kind.into()).count();
    let kind = task.contents().kinds().find(|&kind| drawn(kind) > task.start.count(kind))?;
    let weights = task.board.cells().map(|cell| ((cell, kind), 1)).collect();
    Some(task.invariants(&[], &[Pagoda { weights }]))
}

/// `None` if there is none.
fn any_path(
    graph: &Graph,
    arrangement: &Arrangement,
    budget: &Budget,
) -> Result<Option<Path>, Stop> {
    /// What a search of the whole puzzle gets, since its solutions are shorter than those in stages.
    const QUICK: u64 = 30_000;
    /// What one guess of where each tile should end gets.
    const GUESS: u64 = 20_000_000;
    let space = Space::new(graph, arrangement, graph.cells(), 3);
    let whole = |budget: &Budget| space.search(budget, &mut 0);
    if let Some(outcome) = budget.attempt(QUICK, whole)? {
        return Ok(outcome);
    }
    let in_stages = |budget: &Budget| stages::solve(graph, arrangement, budget);
    if arrangement.is_exact() {
        return if arrangement.may_reach_target(graph) { in_stages(budget) } else { Ok(None) };
    }
    if arrangement.may_reach_target(graph)
        && let Some(Some(path)) = budget.attempt(GUESS, in_stages)?
    {
        return Ok(Some(path));
    }
    whole(budget)
}
