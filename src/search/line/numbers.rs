//! Depth-first proof-number search.
//!
//! It always works on the position that looks cheapest to settle, and stays below it until a
//! sibling looks clearly cheaper. The numbers only steer: a claim is settled by its moves alone.

use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::claim::Claim;
use super::fours::Effort;
use super::layout::stone_key;
use super::table::{Entry, Numbers};
use super::worker::{Halt, Worker, w};
use crate::model::Cell;

const NEVER: f32 = f32::INFINITY;
/// The numbers of an open claim stay between this and its inverse.
const DEAREST: f32 = 1e18;

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub cell: Cell,
    pub numbers: Numbers,
    /// How many times dearer the move looks to the side that makes it than its number says.
    pub toll: f32,
    /// A four of the defender's. Most only put off the end, so they wait for the other replies.
    pub delayed: bool,
    /// The numbers are no longer a first guess.
    seen: bool,
}

impl Edge {
    pub fn new(cell: Cell, numbers: Numbers) -> Self {
        Self { cell, numbers, toll: 1.0, delayed: false, seen: false }
    }
}

#[derive(Debug, Default)]
pub struct Tree {
    /// The moves of each position on the current path.
    pub edges: Vec<Edge>,
    /// The moves of recent positions, which cost more to find than to keep.
    kept: Vec<Edge>,
    ranges: FxHashMap<u64, (usize, usize)>,
    pub most_kept: usize,
}

/// A position's numbers as its moves give them, and the move to work on.
struct Choice {
    numbers: Numbers,
    best: usize,
    /// What the next best move would cost the side to move.
    rival: f32,
}

impl Numbers {
    /// The cost of success and of failure for the side to move.
    fn for_mover(self, claim: Claim) -> (f32, f32) {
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

    fn settled(won: bool) -> Self {
        if won { Self::WON } else { Self::FAILED }
    }
}

impl Worker {
    pub fn prove(&mut self, claim: Claim) -> Result<bool, Halt> {
        self.tree.edges.clear();
        loop {
            let numbers = self.visit(claim, Numbers::UNLIMITED)?;
            if numbers.is_settled() {
                return Ok(numbers.is_won());
            }
        }
    }

    /// Searches until the claim is settled or one of its numbers reaches its limit.
    fn visit(&mut self, claim: Claim, limits: Numbers) -> Result<Numbers, Halt> {
        self.tick()?;
        let (key, began) = (self.field.hash ^ claim.key(), self.work);
        if let Some(entry) = self.table.get(key).filter(|entry| entry.numbers.is_settled()) {
            return Ok(entry.numbers);
        }
        let start = self.tree.edges.len();
        if let Some(won) = self.list_moves(claim, key)? {
            let numbers = Numbers::settled(won);
            self.remember(key, Entry { numbers, best: None }, began);
            return Ok(numbers);
        }
        self.refresh(claim, start);
        let (most_success, most_failure) = limits.for_mover(claim);
        loop {
            let Choice { numbers, best, rival } = self.choose(claim, start, most_success);
            let (success, failure) = numbers.for_mover(claim);
            if success >= most_success || failure >= most_failure {
                let won = numbers.is_won() && claim.attacker_moves();
                let best = won.then(|| self.tree.edges[best].cell);
                self.remember(key, Entry { numbers, best }, began);
                self.tree.edges.truncate(start);
                return Ok(numbers);
            }
            let edge = self.tree.edges[best];
            let (own_success, own_failure) = edge.numbers.for_mover(claim);
            let success_limit = (most_success.min(rival * (1.0 + w(54, -0.7).exp())) / edge.toll)
                .max(own_success * 1.01);
            let failure_limit =
                ((most_failure - failure).max(0.0) / Self::share(claim) + own_failure) * 1.01;
            let limits = Numbers::from_mover(claim, success_limit, failure_limit);
            self.tree.edges[best].numbers = self.descend(claim, start, edge, limits)?;
            self.tree.edges[best].seen = true;
            if self.recall.is_some() {
                self.refresh(claim, start);
            }
        }
    }

    fn descend(
        &mut self,
        claim: Claim,
        start: usize,
        edge: Edge,
        limits: Numbers,
    ) -> Result<Numbers, Halt> {
        let twin =
            if edge.seen || claim.attacker_moves() { None } else { self.twin(claim, start, edge) };
        self.field.place(edge.cell, claim.turn);
        let next = claim.next();
        let numbers = if twin.map_or(Ok(false), |twin| self.imitate(next, twin))? {
            Numbers::WON
        } else if self.recall.is_some() {
            let key = self.field.hash ^ next.key();
            self.table.visitors(key).fetch_add(1, Relaxed);
            let numbers = self.visit(next, limits);
            self.table.visitors(key).fetch_sub(1, Relaxed);
            numbers?
        } else {
            self.visit(next, limits)?
        };
        self.field.undo();
        Ok(numbers)
    }

    /// Settles the claim or pushes its moves, from memory if it can.
    fn list_moves(&mut self, claim: Claim, key: u64) -> Result<Option<bool>, Halt> {
        if let Some(&(from, to)) = self.tree.ranges.get(&key) {
            self.tree.edges.extend_from_slice(&self.tree.kept[from..to]);
            return Ok(None);
        }
        let start = self.tree.edges.len();
        let settled = self.expand(claim)?;
        let Tree { edges, kept, ranges, most_kept } = &mut self.tree;
        if settled.is_none() {
            if kept.len() + 2 * ranges.len() > *most_kept {
                kept.clear();
                ranges.clear();
            }
            ranges.insert(key, (kept.len(), kept.len() + edges.len() - start));
            kept.extend_from_slice(&edges[start..]);
        }
        Ok(settled)
    }

    fn refresh(&mut self, claim: Claim, start: usize) {
        let base = self.field.hash ^ claim.next().key();
        for edge in &mut self.tree.edges[start..] {
            if let Some(entry) = self.table.get(base ^ stone_key(edge.cell, claim.turn))
                && !edge.numbers.is_settled()
            {
                edge.numbers = entry.numbers;
                edge.seen = true;
            }
        }
    }

    fn share(claim: Claim) -> f32 {
        if claim.attacker_moves() { w(55, 0.0).exp() } else { w(56, 0.0).exp() }
    }

    fn choose(&self, claim: Claim, start: usize, most_success: f32) -> Choice {
        let edges = &self.tree.edges[start..];
        let mut waiting = edges.iter().any(|edge| !edge.delayed && !edge.numbers.is_settled());
        let base = self.recall.is_some().then(|| self.field.hash ^ claim.next().key());
        let (mut success, mut total, mut largest) = (NEVER, 0.0, 0f32);
        let (mut best, mut lowest, mut rival) = (0, NEVER, NEVER);
        for (index, edge) in edges.iter().enumerate() {
            let (cost, failure) = edge.numbers.for_mover(claim);
            let mut cost = cost * edge.toll;
            if cost == 0.0 {
                return Choice {
                    numbers: Numbers::from_mover(claim, 0.0, NEVER),
                    best: start + index,
                    rival,
                };
            }
            total += failure;
            largest = largest.max(failure);
            if cost == NEVER || edge.delayed && std::mem::replace(&mut waiting, true) {
                continue;
            }
            cost = cost.clamp(DEAREST.recip(), DEAREST);
            success = success.min(cost);
            if let Some(base) = base.filter(|_| cost < most_success) {
                // A move that other threads are at work on looks dearer.
                let visitors = self.table.visitors(base ^ stone_key(edge.cell, claim.turn));
                cost *= 1.0 + f32::from(visitors.load(Relaxed));
            } else if cost >= most_success {
                continue;
            }
            if cost < lowest {
                (best, rival, lowest) = (index, lowest, cost);
            } else {
                rival = rival.min(cost);
            }
        }
        let failure = (largest + (total - largest) * Self::share(claim)).min(DEAREST);
        Choice { numbers: Numbers::from_mover(claim, success, failure), best: start + best, rival }
    }

    /// How the hash of a position that is known to be won differs from the one after this reply.
    fn twin(&self, claim: Claim, start: usize, edge: Edge) -> Option<u64> {
        let own = stone_key(edge.cell, claim.turn);
        if edge.delayed {
            let block = self.field.opened_by(edge.cell, claim.turn).first()?;
            return Some(own ^ stone_key(block, claim.attacker));
        }
        let mut siblings = self.tree.edges[start..].iter();
        let won = siblings.find(|sibling| sibling.numbers.is_won() && !sibling.delayed)?;
        Some(own ^ stone_key(won.cell, claim.turn))
    }

    /// Tries to win with the moves that won a twin position, whose hash differs by `twin`.
    fn imitate(&mut self, claim: Claim, twin: u64) -> Result<bool, Halt> {
        self.tick()?;
        let (key, began) = (self.field.hash ^ claim.key(), self.work);
        if let Some(entry) = self.table.get(key).filter(|entry| entry.numbers.is_settled()) {
            return Ok(entry.numbers.is_won());
        }
        let (won, best) = if claim.attacker_moves() {
            self.imitate_attack(claim, key, twin)?
        } else {
            (self.imitate_defence(claim, key, twin)?, None)
        };
        if won {
            self.remember(key, Entry { numbers: Numbers::WON, best }, began);
        }
        Ok(won)
    }

    fn imitate_attack(
        &mut self,
        claim: Claim,
        key: u64,
        twin: u64,
    ) -> Result<(bool, Option<Cell>), Halt> {
        let side = claim.attacker;
        if self.wins_by_fours(side, claim.stones, Effort::Glance(None), None)? {
            return Ok((true, None));
        }
        let forced = self.field.winning_cells(claim.defender()).first();
        let best = forced.or_else(|| self.table.get(key ^ twin)?.best);
        let Some(cell) =
            best.filter(|&cell| self.field.is_vacant(cell) && !self.field.is_forbidden(cell, side))
        else {
            return Ok((false, None));
        };
        self.field.place(cell, side);
        let won = self.imitate(claim.next(), twin)?;
        self.field.undo();
        Ok((won, best))
    }

    fn imitate_defence(&mut self, claim: Claim, key: u64, twin: u64) -> Result<bool, Halt> {
        let start = self.tree.edges.len();
        if let Some(won) = self.list_moves(claim, key)? {
            return Ok(won);
        }
        let mut won = true;
        for delayed in [false, true] {
            for index in start..self.tree.edges.len() {
                let edge = self.tree.edges[index];
                if won && edge.delayed == delayed {
                    let twin =
                        if delayed { self.twin(claim, start, edge).unwrap_or(twin) } else { twin };
                    self.field.place(edge.cell, claim.turn);
                    won = self.imitate(claim.next(), twin)?;
                    self.field.undo();
                }
            }
        }
        self.tree.edges.truncate(start);
        Ok(won)
    }
}
