//! Simulation (Kawano, 1996). Most replies change little, and lose to the moves that beat another
//! one. Trying those first settles them without a search.

use super::edge::Edge;
use super::tree::Tree;
use crate::model::Cell;
use crate::search::line::claim::Claim;
use crate::search::line::field::stone_key;
use crate::search::line::transposition::{Entry, Numbers};
use crate::search::line::vcf::Effort;
use crate::search::line::worker::Halt;

/// How the hash of a position that is known to be won differs from the one after this reply.
pub fn twin_of(tree: &Tree, claim: Claim, start: usize, edge: Edge) -> Option<u64> {
    let own = stone_key(edge.cell, claim.turn);
    if edge.delayed {
        let block = tree.worker.field.opened_by(edge.cell, claim.turn).first()?;
        return Some(own ^ stone_key(block, claim.attacker));
    }
    let mut siblings = tree.edges[start..].iter();
    let won = siblings.find(|sibling| sibling.numbers.is_won() && !sibling.delayed)?;
    Some(own ^ stone_key(won.cell, claim.turn))
}

/// Tries to win with the moves that won a twin position, whose hash differs by `twin`.
pub fn simulate(tree: &mut Tree, claim: Claim, twin: u64) -> Result<bool, Halt> {
    tree.worker.tick()?;
    let (key, began) = (tree.worker.field.hash ^ claim.key(), tree.worker.work);
    if let Some(entry) = tree.worker.table.get(key).filter(|entry| entry.numbers.is_settled()) {
        return Ok(entry.numbers.is_won());
    }
    let (won, best) = if claim.attacker_moves() {
        simulate_attack(tree, claim, key, twin)?
    } else {
        (simulate_defence(tree, claim, key, twin)?, None)
    };
    if won {
        tree.worker.remember(key, Entry { numbers: Numbers::WON, best }, began);
    }
    Ok(won)
}

fn simulate_attack(
    tree: &mut Tree,
    claim: Claim,
    key: u64,
    twin: u64,
) -> Result<(bool, Option<Cell>), Halt> {
    let side = claim.attacker;
    if tree.vcf.wins(&mut tree.worker, side, claim.stones, Effort::Glance(None), None)? {
        return Ok((true, None));
    }
    let forced = tree.worker.field.winning_cells(claim.defender()).first();
    let best = forced.or_else(|| tree.worker.table.get(key ^ twin)?.best);
    let Some(cell) = best.filter(|&cell| {
        tree.worker.field.is_vacant(cell) && !tree.worker.field.is_forbidden(cell, side)
    }) else {
        return Ok((false, None));
    };
    tree.worker.field.place(cell, side);
    let won = simulate(tree, claim.next(), twin)?;
    tree.worker.field.undo();
    Ok((won, best))
}

fn simulate_defence(tree: &mut Tree, claim: Claim, key: u64, twin: u64) -> Result<bool, Halt> {
    let start = tree.edges.len();
    if let Some(won) = tree.list_moves(claim, key)? {
        return Ok(won);
    }
    let mut won = true;
    for delayed in [false, true] {
        for index in start..tree.edges.len() {
            let edge = tree.edges[index];
            if won && edge.delayed == delayed {
                let twin =
                    if delayed { twin_of(tree, claim, start, edge).unwrap_or(twin) } else { twin };
                tree.worker.field.place(edge.cell, claim.turn);
                won = simulate(tree, claim.next(), twin)?;
                tree.worker.field.undo();
            }
        }
    }
    tree.edges.truncate(start);
    Ok(won)
}
