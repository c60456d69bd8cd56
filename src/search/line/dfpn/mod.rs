//! Df-pn: depth-first proof-number search (Nagai, 2002).
//!
//! It always works on the position that looks cheapest to settle, and stays below it until a
//! sibling looks clearly cheaper. The numbers only steer: a claim is settled by its moves alone.

mod edge;
mod expansion;
mod heuristic;
mod simulation;
mod tree;

use std::sync::atomic::Ordering::Relaxed;

pub use edge::Edge;
pub use tree::Tree;

use super::claim::Claim;
use super::field::stone_key;
use super::transposition::{Entry, Numbers};
use super::worker::Halt;
use edge::Choice;

pub fn prove(tree: &mut Tree, claim: Claim) -> Result<bool, Halt> {
    tree.edges.clear();
    loop {
        let numbers = visit(tree, claim, Numbers::UNLIMITED)?;
        if numbers.is_settled() {
            return Ok(numbers.is_won());
        }
    }
}

/// Searches until the claim is settled or one of its numbers reaches its limit.
fn visit(tree: &mut Tree, claim: Claim, limits: Numbers) -> Result<Numbers, Halt> {
    tree.worker.tick()?;
    let (key, began) = (tree.worker.field.hash ^ claim.key(), tree.worker.work);
    if let Some(entry) = tree.worker.table.get(key).filter(|entry| entry.numbers.is_settled()) {
        return Ok(entry.numbers);
    }
    let start = tree.edges.len();
    if let Some(won) = tree.list_moves(claim, key)? {
        let numbers = if won { Numbers::WON } else { Numbers::FAILED };
        tree.worker.remember(key, Entry { numbers, best: None }, began);
        return Ok(numbers);
    }
    refresh(tree, claim, start);
    let (most_success, most_failure) = limits.for_mover(claim);
    loop {
        let base = tree.worker.field.hash ^ claim.next().key();
        let visitors = |cell| {
            let key = base ^ stone_key(cell, claim.turn);
            if tree.worker.recall.is_some() {
                tree.worker.table.visitors(key).load(Relaxed)
            } else {
                0
            }
        };
        let choice = Choice::among(&tree.edges[start..], claim, most_success, visitors);
        let (numbers, best) = (choice.numbers, start + choice.best);
        let (success, failure) = numbers.for_mover(claim);
        if success >= most_success || failure >= most_failure {
            let won = numbers.is_won() && claim.attacker_moves();
            let best = won.then(|| tree.edges[best].cell);
            tree.worker.remember(key, Entry { numbers, best }, began);
            tree.edges.truncate(start);
            return Ok(numbers);
        }
        let edge = tree.edges[best];
        let limits = choice.limits_below(edge, claim, limits);
        tree.edges[best].numbers = descend(tree, claim, start, edge, limits)?;
        tree.edges[best].seen = true;
        if tree.worker.recall.is_some() {
            refresh(tree, claim, start);
        }
    }
}

fn descend(
    tree: &mut Tree,
    claim: Claim,
    start: usize,
    edge: Edge,
    limits: Numbers,
) -> Result<Numbers, Halt> {
    let twin = if edge.seen || claim.attacker_moves() {
        None
    } else {
        simulation::twin_of(tree, claim, start, edge)
    };
    tree.worker.field.place(edge.cell, claim.turn);
    let next = claim.next();
    let numbers = if twin.map_or(Ok(false), |twin| simulation::simulate(tree, next, twin))? {
        Numbers::WON
    } else if tree.worker.recall.is_some() {
        let key = tree.worker.field.hash ^ next.key();
        tree.worker.table.visitors(key).fetch_add(1, Relaxed);
        let numbers = visit(tree, next, limits);
        tree.worker.table.visitors(key).fetch_sub(1, Relaxed);
        numbers?
    } else {
        visit(tree, next, limits)?
    };
    tree.worker.field.undo();
    Ok(numbers)
}

fn refresh(tree: &mut Tree, claim: Claim, start: usize) {
    let base = tree.worker.field.hash ^ claim.next().key();
    for edge in &mut tree.edges[start..] {
        if let Some(entry) = tree.worker.table.get(base ^ stone_key(edge.cell, claim.turn))
            && !edge.numbers.is_settled()
        {
            edge.numbers = entry.numbers;
            edge.seen = true;
        }
    }
}
