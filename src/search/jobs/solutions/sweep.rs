//! The solution whose last move has the most jumps.

use std::ops::ControlFlow;

use super::{Solutions, with_solutions};
use crate::answer::{Answer, Stop, Verdict};
use crate::model::{Move, Puzzle};
use crate::search::base::{Budget, Dag, Question, Store, Unanswered};
use crate::search::jobs::{solve, solve_all};
use crate::search::task::Task;

/// Among all solutions or, if the question is for the shortest, among those. At a limit it is the
/// best so far.
pub fn longest_sweep(
    puzzle: &Puzzle,
    question: Question,
    budget: &Budget,
) -> Result<Answer, Unanswered> {
    let has_chains = puzzle.actions().iter().any(|action| action.counting.is_chain());
    let mut answer = if question.shortest && has_chains {
        among_shortest(puzzle, question, budget)?
    } else {
        solve(puzzle, question, budget)
    };
    if answer.verdict != Verdict::Solved {
        return Ok(answer);
    }
    if has_chains && !question.shortest && answer.stop.is_none() && !answer.moves.is_empty() {
        match with_solutions(puzzle, budget, |all| among_all(all, &answer.moves)) {
            Ok(moves) => answer.moves = moves,
            Err(Unanswered::Stopped(stop)) => answer.stop = Some(stop),
            Err(other) => return Err(other),
        }
    }
    let final_sweep = Some(final_sweep(puzzle, &answer.moves));
    Ok(Answer { optimal: answer.stop.is_none(), final_sweep, ..answer })
}

fn final_sweep(puzzle: &Puzzle, moves: &[Move]) -> usize {
    puzzle.turns(moves).last().map_or(0, <[Move]>::len)
}

fn among_shortest(
    puzzle: &Puzzle,
    question: Question,
    budget: &Budget,
) -> Result<Answer, Unanswered> {
    let mut best = Vec::new();
    let listing = solve_all(puzzle, question, budget, &mut |moves| {
        if final_sweep(puzzle, moves) > final_sweep(puzzle, &best) {
            best = moves.to_vec();
        }
        ControlFlow::Continue(())
    })?;
    Ok(if best.is_empty() { listing.answer } else { Answer { moves: best, ..listing.answer } })
}

fn among_all(all: &Solutions, known: &[Move]) -> Result<Vec<Move>, Unanswered> {
    let Solutions { task, ref plan, budget } = *all;
    let path = match plan.ask(budget, |engine| engine.longest_sweep(task, budget))? {
        Some(path) => path,
        None => in_dag(task, &all.dag(known)?)?,
    };
    Ok(task.moves(&path)?)
}

/// Each edge must be a single turn.
fn in_dag(task: &Task, dag: &Dag) -> Result<Vec<usize>, Stop> {
    let operators = |edge| dag.label_of(edge).filter_map(|index| task.operators.get(index));
    // For each edge, the longest chain that begins with it and ends the game, or 0.
    let mut lengths = Store::<u32>::zeroed(dag.edge_count(), dag.budget())?;
    // For each node, a parent and its edge.
    let mut parents = Store::<[u32; 2]>::zeroed(dag.len(), dag.budget())?;
    let onward = |edge: usize, lengths: &[u32]| {
        let goes_on = |&next: &usize| {
            let pair = operators(edge).next_back().zip(operators(next).next());
            let links = pair.is_some_and(|(last, next)| last.is_continued_by(next));
            lengths[next] > 0 && links && task.schedule.links_are_turns
        };
        dag.edges_of(dag.to(edge)).filter(goes_on).max_by_key(|&next| lengths[next])
    };
    let mut best = (0, 0, 0);
    for (step, node) in dag.order.iter().map(|&node| node as usize).enumerate() {
        for edge in dag.edges_of(node) {
            parents[dag.to(edge)] = [node as u32, edge as u32];
            let is_last = dag.edges_of(dag.to(edge)).is_empty();
            let rest = onward(edge, &lengths).map(|next| lengths[next]).or(is_last.then_some(0));
            lengths[edge] = rest.map_or(0, |rest| rest + operators(edge).count() as u32);
            best = best.max((lengths[edge], node, edge));
        }
        dag.budget().tick(step)?;
    }
    let ((_, mut node, first), mut path) = (best, Vec::new());
    while node != 0 {
        path.push(parents[node][1] as usize);
        node = parents[node][0] as usize;
    }
    path.reverse();
    path.extend(std::iter::successors(Some(first), |&edge| onward(edge, &lengths)));
    Ok(dag.solution(path.into_iter()))
}
