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
use super::worker::{Halt, Worker, tuned};
use crate::model::Cell;

const NEVER: u32 = Numbers::NEVER;

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub cell: Cell,
    pub numbers: Numbers,
    /// A four of the defender's. Most only put off the end, so they wait for the other replies.
    pub delayed: bool,
    pub strength: u16,
    pub seen: bool,
}

impl Edge {
    pub fn new(cell: Cell, proof: u32, disproof: u32) -> Self {
        Self {
            cell,
            numbers: Numbers { proof, disproof },
            delayed: false,
            strength: 0,
            seen: false,
        }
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
    rival: u32,
}

impl Numbers {
    /// The cost of success and of failure for the side to move.
    fn for_mover(self, claim: Claim) -> (u32, u32) {
        if claim.attacker_moves() {
            (self.proof, self.disproof)
        } else {
            (self.disproof, self.proof)
        }
    }

    fn from_mover(claim: Claim, success: u32, failure: u32) -> Self {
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
                return Ok(numbers.proof == 0);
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
                let won = numbers.proof == 0 && claim.attacker_moves();
                let best = won.then(|| self.tree.edges[best].cell);
                self.remember(key, Entry { numbers, best }, began);
                self.tree.edges.truncate(start);
                return Ok(numbers);
            }
            let edge = self.tree.edges[best];
            let (own_success, own_failure) = edge.numbers.for_mover(claim);
            let rival = rival.max(own_success);
            let success_limit = most_success.min(rival + rival * tuned(24, 4) / 16 + 1);
            let failure_limit =
                if most_failure == NEVER { NEVER } else { most_failure - failure + own_failure };
            let limits = Numbers::from_mover(claim, success_limit, failure_limit.min(NEVER));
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

    fn choose(&self, claim: Claim, start: usize, most_success: u32) -> Choice {
        let edges = &self.tree.edges[start..];
        let mut waiting = edges.iter().any(|edge| !edge.delayed && !edge.numbers.is_settled());
        let base = self.recall.is_some().then(|| self.field.hash ^ claim.next().key());
        let (mut success, mut total, mut largest) = (NEVER, 0u32, 0);
        let (mut best, mut lowest, mut rival) = (0, u32::MAX, NEVER);
        for (index, edge) in edges.iter().enumerate() {
            let (mut cost, failure) = edge.numbers.for_mover(claim);
            if edge.delayed && !edge.numbers.is_settled() {
                if waiting {
                    total += tuned(25, 2).max(1);
                    continue;
                }
                waiting = tuned(26, 1) == 1;
            }
            success = success.min(cost);
            total = total.saturating_add(failure);
            largest = largest.max(failure);
            if cost >= most_success {
                continue;
            }
            if let Some(base) = base {
                // A move that other threads are at work on looks dearer.
                let visitors = self.table.visitors(base ^ stone_key(edge.cell, claim.turn));
                cost = (cost * (1 + u32::from(visitors.load(Relaxed)))).min(NEVER - 1);
            }
            if cost < lowest {
                (best, rival, lowest) = (index, lowest.min(NEVER), cost);
            } else {
                rival = rival.min(cost);
            }
        }
        let share = if claim.attacker_moves() { tuned(27, 16) } else { tuned(28, 16) };
        let total = total.min(NEVER);
        let total = largest + ((total - largest) * share).div_ceil(16);
        let failure = if success == 0 { NEVER } else { total.min(NEVER - 1) };
        Choice { numbers: Numbers::from_mover(claim, success, failure), best: start + best, rival }
    }

    /// How the hash of a position that is known to be won differs from the one after this reply.
    fn twin(&self, claim: Claim, start: usize, edge: Edge) -> Option<u64> {
        if tuned(29, 1) == 0 {
            return None;
        }
        let own = stone_key(edge.cell, claim.turn);
        if edge.delayed {
            let block = self.field.opened_by(edge.cell, claim.turn).first()?;
            return Some(own ^ stone_key(block, claim.attacker));
        }
        let mut siblings = self.tree.edges[start..].iter();
        let won = siblings.find(|sibling| sibling.numbers.proof == 0 && !sibling.delayed)?;
        Some(own ^ stone_key(won.cell, claim.turn))
    }

    /// Tries to win with the moves that won a twin position, whose hash differs by `twin`.
    fn imitate(&mut self, claim: Claim, twin: u64) -> Result<bool, Halt> {
        self.tick()?;
        let (key, began) = (self.field.hash ^ claim.key(), self.work);
        if let Some(entry) = self.table.get(key).filter(|entry| entry.numbers.is_settled()) {
            return Ok(entry.numbers.proof == 0);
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
