//! Depth-first proof-number search.
//!
//! It always works on the position that looks cheapest to settle, and stays below it until a
//! sibling looks clearly cheaper. The numbers only steer: a claim is settled by its moves alone.

use std::sync::atomic::Ordering::Relaxed;

use rustc_hash::FxHashMap;

use super::claim::Claim;
use super::edge::{Choice, Edge};
use super::layout::stone_key;
use super::table::{Entry, Numbers};
use super::worker::{Halt, Worker};

#[derive(Debug, Default)]
pub struct Tree {
    /// The moves of each position on the current path.
    pub edges: Vec<Edge>,
    /// The moves of recent positions, which cost more to find than to keep.
    kept: Vec<Edge>,
    ranges: FxHashMap<u64, (usize, usize)>,
    pub most_kept: usize,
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
            let numbers = if won { Numbers::WON } else { Numbers::FAILED };
            self.remember(key, Entry { numbers, best: None }, began);
            return Ok(numbers);
        }
        self.refresh(claim, start);
        let (most_success, most_failure) = limits.for_mover(claim);
        loop {
            let base = self.field.hash ^ claim.next().key();
            let visitors = |cell| {
                let key = base ^ stone_key(cell, claim.turn);
                if self.recall.is_some() { self.table.visitors(key).load(Relaxed) } else { 0 }
            };
            let choice = Choice::among(&self.tree.edges[start..], claim, most_success, visitors);
            let (numbers, best) = (choice.numbers, start + choice.best);
            let (success, failure) = numbers.for_mover(claim);
            if success >= most_success || failure >= most_failure {
                let won = numbers.is_won() && claim.attacker_moves();
                let best = won.then(|| self.tree.edges[best].cell);
                self.remember(key, Entry { numbers, best }, began);
                self.tree.edges.truncate(start);
                return Ok(numbers);
            }
            let edge = self.tree.edges[best];
            let limits = choice.limits_below(edge, claim, limits);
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
    pub fn list_moves(&mut self, claim: Claim, key: u64) -> Result<Option<bool>, Halt> {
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
}
