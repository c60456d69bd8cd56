//! The moves that a proof or a disproof has to consider.
//!
//! A side that is threatened with a run of fours loses unless it plays in the run's zone, so all
//! other moves are left out. That holds for both sides and every kind of play.

use super::cells::{Cells, Few};
use super::claim::{Claim, Play, UNLIMITED};
use super::edge::Edge;
use super::fours::Effort;
use super::leads::Leads;
use super::table::Numbers;
use super::worker::{Halt, Worker};
use crate::model::{Cell, Side};

impl Worker {
    /// Settles the claim, or pushes the moves on which it depends.
    pub fn expand(&mut self, claim: Claim) -> Result<Option<bool>, Halt> {
        if claim.attacker_moves() { self.expand_attack(claim) } else { self.expand_defence(claim) }
    }

    fn expand_attack(&mut self, claim: Claim) -> Result<Option<bool>, Halt> {
        let (side, stones) = (claim.attacker, claim.stones);
        // Two stones can only win as a four and a five.
        if claim.play == Play::Fours || stones <= 2 {
            return self.wins_by_fours(side, stones, Effort::Complete, None).map(Some);
        }
        let mut leads = Leads::default();
        let effort =
            if claim.play == Play::Threats { Effort::Complete } else { Effort::Glance(None) };
        if self.wins_by_fours(side, stones, effort, Some(&mut leads))? {
            return Ok(Some(true));
        }
        // A threat is a threat however long its run, so its leads lie beyond the limit too.
        if claim.play == Play::Threats
            && stones != UNLIMITED
            && self.wins_by_fours(side, UNLIMITED, effort, Some(&mut leads))?
        {
            leads.far.extend(self.field.vacant_cells());
        }
        match self.field.winning_cells(claim.defender()) {
            Few::None => {}
            Few::One(cell) if !self.field.is_forbidden(cell, side) => {
                self.tree.edges.push(self.field.forced(side, cell));
                return Ok(None);
            }
            _ => return Ok(Some(false)),
        }
        if claim.play == Play::Any && self.is_blocked(claim, 0)? {
            return Ok(Some(false));
        }
        let mut candidates = leads.near.clone();
        if claim.play == Play::Any {
            candidates.extend(self.field.vacant_cells().filter(|&cell| self.is_of_use(cell, side)));
            candidates.extend(self.field.vacant_cells().take(1));
        } else {
            candidates.extend(leads.far.iter());
        }
        if self.wins_by_fours(claim.defender(), UNLIMITED, Effort::Glance(None), None)? {
            candidates.intersect(&self.field.zone(claim.defender(), &self.scratch.run));
        }
        // Whether a move is a threat at all is left for its own turn to find out.
        let start = self.tree.edges.len();
        for cell in candidates.iter() {
            if !self.field.is_forbidden(cell, side) {
                self.tree.edges.push(self.field.attack(cell, side, &leads));
            }
        }
        self.field.rate_attacks(side, &mut self.tree.edges[start..]);
        Ok(None)
    }

    /// A stone in nobody's live window is as good as any other such, and no better than a stone
    /// in one, unless a stone can do its owner harm.
    fn is_of_use(&self, cell: Cell, side: Side) -> bool {
        let is_live = |side| {
            let mut slots = self.field.slots(cell).iter();
            slots.any(|slot| self.field.words[slot.word].of(side).live() & slot.cover != 0)
        };
        !self.field.stones_never_harm() || is_live(side) || is_live(side.opponent())
    }

    fn expand_defence(&mut self, claim: Claim) -> Result<Option<bool>, Halt> {
        let (attacker, side) = (claim.attacker, claim.defender());
        if claim.stones == 0 || self.field.has_window(side, 1) {
            return Ok(Some(false));
        }
        match self.field.winning_cells(attacker) {
            Few::None if claim.play == Play::Fours || claim.stones < 2 => return Ok(Some(false)),
            Few::None => {}
            Few::One(cell) if !self.field.is_forbidden(cell, side) => {
                self.tree.edges.push(self.field.forced(attacker, cell));
                return Ok(None);
            }
            _ => return Ok(Some(self.field.has_allowed_cell(side))),
        }
        let threatened = self.find_threat(claim)?;
        let replies = if threatened {
            self.field.zone(attacker, &self.scratch.run)
        } else if claim.play == Play::Any
            || (claim.play == Play::Threats
                && claim.stones != UNLIMITED
                && self.wins_by_fours(attacker, UNLIMITED, Effort::Complete, None)?)
        {
            self.field.vacant_cells().collect()
        } else {
            return Ok(Some(false));
        };
        if self.wins_by_fours(side, UNLIMITED, Effort::Glance(None), None)? {
            return Ok(Some(false));
        }
        let start = self.tree.edges.len();
        let mut open = replies.clone();
        for cell in replies.iter() {
            if !open.contains(cell) || self.field.is_forbidden(cell, side) {
                continue;
            }
            let is_four = self.field.makes_four(cell, side);
            if threatened && !is_four && self.fails_to_defend(claim, cell, &mut open)? {
                continue;
            }
            let mut edge = Edge::new(cell, Numbers::UNLIMITED);
            edge.delayed = threatened && is_four;
            self.tree.edges.push(edge);
        }
        let mut kept = start;
        for index in start..self.tree.edges.len() {
            if open.contains(self.tree.edges[index].cell) {
                self.tree.edges[kept] = self.tree.edges[index];
                kept += 1;
            }
        }
        self.tree.edges.truncate(kept);
        self.field.rate_defences(attacker, &mut self.tree.edges[start..]);
        Ok((kept == start).then(|| self.field.has_allowed_cell(side)))
    }

    /// Whether the attacker would win by fours if the defender passed.
    pub fn find_threat(&mut self, claim: Claim) -> Result<bool, Halt> {
        let last = self.field.recent(0);
        let mut wins = |effort| self.wins_by_fours(claim.attacker, claim.stones, effort, None);
        Ok((last.is_some() && wins(Effort::Glance(last))?)
            || wins(Effort::Glance(None))?
            || (claim.play == Play::Threats && wins(Effort::Complete)?))
    }

    /// Whether the attacker still wins by fours after this reply. If that run wins without the
    /// reply too, only replies in its zone stay `open`.
    fn fails_to_defend(
        &mut self,
        claim: Claim,
        cell: Cell,
        open: &mut Cells,
    ) -> Result<bool, Halt> {
        self.field.place(cell, claim.defender());
        let fails = self.wins_by_fours(claim.attacker, claim.stones, Effort::Glance(None), None)?;
        self.field.undo();
        if fails && self.field.run_wins(claim.attacker, &self.scratch.run) {
            open.intersect(&self.field.zone(claim.attacker, &self.scratch.run));
        }
        Ok(fails)
    }
}
