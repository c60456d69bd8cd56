//! A position's moves with their numbers, and which of them to work on.

use crate::model::Cell;
use crate::search::line::claim::Claim;
use crate::search::line::transposition::Numbers;

const NEVER: f32 = f32::INFINITY;
/// The numbers of an open claim stay between this and its inverse.
const DEAREST: f32 = 1e18;

/// How much dearer than its rival a move may get before the search leaves it.
const LOYALTY: f32 = 1.26;

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub cell: Cell,
    pub numbers: Numbers,
    /// How many times dearer the move looks to the side that makes it than its number says.
    pub toll: f32,
    /// A four of the defender's. Most only put off the end, so they wait for the other replies.
    pub delayed: bool,
    /// The numbers are no longer a first guess.
    pub seen: bool,
}

impl Edge {
    pub fn new(cell: Cell, numbers: Numbers) -> Self {
        Self { cell, numbers, toll: 1.0, delayed: false, seen: false }
    }
}

impl Numbers {
    /// The cost of success and of failure for the side to move.
    pub fn for_mover(self, claim: Claim) -> (f32, f32) {
        if claim.attacker_moves() {
            (self.proof, self.disproof)
        } else {
            (self.disproof, self.proof)
        }
    }

    fn from_mover(claim: Claim, success: f32, failure: f32) -> Self {
        let (proof, disproof) = Self { proof: success, disproof: failure }.for_mover(claim);
        Self { proof, disproof }
    }
}

/// A position's numbers as its moves give them, and the move to work on.
pub struct Choice {
    pub numbers: Numbers,
    pub best: usize,
    /// What the next best move would cost the side to move.
    rival: f32,
}

/// To fail, the side to move must fail with every move. The dearest counts in full, and each of
/// the others for this much.
fn weight_of_others(claim: Claim) -> f32 {
    if claim.attacker_moves() { 0.6 } else { 1.3 }
}

impl Choice {
    /// Picks the cheapest move that costs less than `most`. One that other threads visit looks
    /// dearer, so that they spread out.
    pub fn among(edges: &[Edge], claim: Claim, most: f32, visitors: impl Fn(Cell) -> u8) -> Self {
        let mut waiting = edges.iter().any(|edge| !edge.delayed && !edge.numbers.is_settled());
        let (mut success, mut total, mut dearest) = (NEVER, 0.0, 0f32);
        let (mut best, mut lowest, mut rival) = (0, NEVER, NEVER);
        for (index, edge) in edges.iter().enumerate() {
            let (cost, failure) = edge.numbers.for_mover(claim);
            if cost == 0.0 {
                return Self {
                    numbers: Numbers::from_mover(claim, 0.0, NEVER),
                    best: index,
                    rival,
                };
            }
            total += failure;
            dearest = dearest.max(failure);
            if failure == 0.0 || edge.delayed && std::mem::replace(&mut waiting, true) {
                continue;
            }
            let cost = (cost * edge.toll).clamp(DEAREST.recip(), DEAREST);
            success = success.min(cost);
            if cost < most {
                let cost = cost * (1.0 + f32::from(visitors(edge.cell)));
                if cost < lowest {
                    (best, rival, lowest) = (index, lowest, cost);
                } else {
                    rival = rival.min(cost);
                }
            }
        }
        let failure = (dearest + (total - dearest) * weight_of_others(claim)).min(DEAREST);
        Self { numbers: Numbers::from_mover(claim, success, failure), best, rival }
    }

    /// The numbers at which the search below the chosen edge must come back. They are always
    /// above its present ones, whatever the rounding.
    pub fn limits_below(&self, edge: Edge, claim: Claim, limits: Numbers) -> Numbers {
        let (most_success, most_failure) = limits.for_mover(claim);
        let (success, failure) = edge.numbers.for_mover(claim);
        let room = (most_failure - self.numbers.for_mover(claim).1) / weight_of_others(claim);
        let success = (most_success.min(self.rival * LOYALTY) / edge.toll).max(success * 1.01);
        Numbers::from_mover(claim, success, (failure + room) * 1.01)
    }
}
