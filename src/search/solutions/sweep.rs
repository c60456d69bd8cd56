//! The solution whose last move has the most jumps.

use std::ops::ControlFlow;

use super::{Dag, every_solution, list_shortest};
use crate::answer::{Answer, Stop, Verdict};
use crate::model::{Move, Puzzle};
use crate::search::store::Store;
use crate::search::{self, Budget, Question, Unanswered, bitboard};

/// Among all solutions or, if the question is for the shortest, among those. At a limit it is the
/// best so far.
pub fn longest_sweep(
    puzzle: &Puzzle,
    question: Question,
    budget: &Budget,
) -> Result<Answer, Unanswered> {
    let has_chains = puzzle.actions().iter().any(|action| action.counting.is_chain());
    let mut answer = if question.shortest && has_chains {
        among_shortest(puzzle, question, budget)
    } else {
        search::solve(puzzle, question, budget)
    };
    if answer.verdict != Verdict::Solved {
        return Ok(answer);
    }
    if has_chains && !question.shortest && answer.stop.is_none() && !answer.moves.is_empty() {
        match among_all(puzzle, &answer.moves, budget) {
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

fn among_shortest(puzzle: &Puzzle, question: Question, budget: &Budget) -> Answer {
    let mut best = Vec::new();
    let listing = list_shortest(puzzle, question, budget, &mut |moves| {
        if final_sweep(puzzle, moves) > final_sweep(puzzle, &best) {
            best = moves.to_vec();
        }
        ControlFlow::Continue(())
    });
    if best.is_empty() { listing.answer } else { Answer { moves: best, ..listing.answer } }
}

fn among_all(puzzle: &Puzzle, known: &[Move], budget: &Budget) -> Result<Vec<Move>, Unanswered> {
    match bitboard::longest_sweep(puzzle, budget)? {
        Some(moves) => Ok(moves),
        None => Ok(in_dag(&every_solution(puzzle, known, budget)?)?),
    }
}

/// Each edge must be a single move.
fn in_dag(dag: &Dag) -> Result<Vec<Move>, Stop> {
    // For each edge, the longest chain that begins with it and ends the game, or 0.
    let mut lengths = Store::<u32>::zeroed(dag.edge_count(), dag.budget())?;
    // For each node, a parent and its edge.
    let mut parents = Store::<[u32; 2]>::zeroed(dag.len(), dag.budget())?;
    let onward = |edge: usize, lengths: &[u32]| {
        let goes_on = |&next: &usize| {
            let mut pair = dag.moves_of(edge).zip(dag.moves_of(next));
            lengths[next] > 0 && pair.any(|(last, next)| dag.puzzle.continues(last, next))
        };
        dag.edges_of(dag.to(edge)).filter(goes_on).max_by_key(|&next| lengths[next])
    };
    let mut best = (0, 0, 0);
    for (step, node) in dag.order.iter().map(|&node| node as usize).enumerate() {
        for edge in dag.edges_of(node) {
            parents[dag.to(edge)] = [node as u32, edge as u32];
            let is_last = dag.edges_of(dag.to(edge)).is_empty();
            lengths[edge] = onward(edge, &lengths).map_or(is_last.into(), |next| lengths[next] + 1);
            best = best.max((lengths[edge], node, edge));
        }
        dag.tick(step)?;
    }
    let ((_, mut node, first), mut path) = (best, Vec::new());
    while node != 0 {
        path.push(parents[node][1] as usize);
        node = parents[node][0] as usize;
    }
    path.reverse();
    path.extend(std::iter::successors(Some(first), |&edge| onward(edge, &lengths)));
    Ok(dag.solution(&path))
}
