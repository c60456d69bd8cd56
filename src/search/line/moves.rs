//! The moves that a proof or a disproof has to consider.
//!
//! A side that is threatened with a run of fours loses unless it plays in the run's zone, so all
//! other moves are left out. That holds for both sides and every kind of play.

use super::cells::{Cells, Few, several};
use super::claim::{Claim, Play, UNLIMITED};
use super::fours::{Effort, Leads};
use super::numbers::Edge;
use super::table::Numbers;
use super::worker::{Halt, Worker, tuned};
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
                self.tree.edges.push(Edge::new(cell, tuned(3, 8), 1));
                return Ok(None);
            }
            _ => return Ok(Some(false)),
        }
        if claim.play == Play::Any && self.is_plainly_blocked(claim)? {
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
        let start = self.tree.edges.len();
        for cell in candidates.iter() {
            if !self.field.is_forbidden(cell, side) {
                let edge = self.attack(claim, cell, &leads)?;
                self.tree.edges.extend(edge);
            }
        }
        let edges = &mut self.tree.edges[start..];
        let count = edges.len() as u32;
        for edge in edges {
            edge.numbers.proof =
                (edge.numbers.proof * (tuned(4, 16) + 8) / (tuned(4, 16) + count.min(24))).max(1);
        }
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

    /// The attacker's move as an edge, if this kind of play has it.
    fn attack(&mut self, claim: Claim, cell: Cell, leads: &Leads) -> Result<Option<Edge>, Halt> {
        let side = claim.attacker;
        let shape = self.shape(cell, side);
        let is_threat = shape.fours > 0 || shape.open_threes > 0 || {
            let effort = match claim.play {
                Play::Threats => Some(Effort::Complete),
                _ if leads.near.contains(cell) => Some(Effort::Glance(Some(cell))),
                _ => (leads.far.contains(cell) && tuned(5, 1) == 1).then_some(Effort::Glance(None)),
            };
            effort.map_or(Ok(false), |effort| {
                self.field.place(cell, side);
                let stones =
                    if effort == Effort::Complete { UNLIMITED } else { claim.next().stones };
                let found = self.wins_by_fours(side, stones, effort, None)?;
                self.field.undo();
                Ok(found)
            })?
        };
        let base = if shape.fours > 0 {
            tuned(6, 40)
        } else if shape.open_threes > 0 {
            tuned(7, 40)
        } else if is_threat {
            tuned(8, 50) + tuned(9, 4) * self.scratch.run.len() as u32
        } else if claim.play == Play::Any {
            tuned(10, 400)
        } else {
            return Ok(None);
        };
        let gain = tuned(11, 4) * shape.threes
            + tuned(12, 4) * shape.open_twos
            + tuned(13, 1) * shape.twos
            + tuned(14, 8) * (shape.fours + shape.open_threes).saturating_sub(1);
        Ok(Some(Edge::new(cell, (base * 8 / (tuned(15, 8) + gain)).max(1), 1)))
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
                self.tree.edges.push(Edge::new(cell, tuned(16, 8), 1));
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
            let shape = self.shape(cell, side);
            if threatened && shape.fours == 0 && self.fails_to_defend(claim, cell, &mut open)? {
                continue;
            }
            let blocked = self.shape(cell, attacker);
            let strength = tuned(17, 2) * blocked.weight() + tuned(18, 2) * shape.weight();
            let proof = if shape.fours > 0 {
                tuned(19, 4)
            } else {
                tuned(20, 10) + strength / tuned(21, 8)
            };
            let disproof = if threatened { 1 } else { 1 + 64 / (4 + strength) };
            let edge = Edge::new(cell, proof, disproof);
            self.tree.edges.push(Edge {
                delayed: threatened && shape.fours > 0,
                strength: strength as u16,
                ..edge
            });
        }
        let mut kept = start;
        for index in start..self.tree.edges.len() {
            if open.contains(self.tree.edges[index].cell) {
                self.tree.edges[kept] = self.tree.edges[index];
                kept += 1;
            }
        }
        self.tree.edges.truncate(kept);
        self.tree.edges[start..].sort_by_key(|edge| std::cmp::Reverse(edge.strength));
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
        if tuned(22, 1) == 0 {
            return Ok(false);
        }
        let last = self.field.recent(0);
        self.field.place(cell, claim.defender());
        let fails = self.wins_by_fours(
            claim.attacker,
            claim.stones,
            Effort::Glance(last.filter(|_| tuned(23, 1) == 1)),
            None,
        )?;
        self.field.undo();
        if fails && self.field.run_wins(claim.attacker, &self.scratch.run) {
            open.intersect(&self.field.zone(claim.attacker, &self.scratch.run));
        }
        Ok(fails)
    }

    /// What a stone would make, counted by axis.
    pub fn shape(&self, cell: Cell, side: Side) -> Shape {
        let mut shape = Shape::default();
        for slot in self.field.slots(cell) {
            let [four, three, two] = [2, 3, 4].map(|stones| self.field.through(slot, side, stones));
            let three = if four == 0 { three } else { 0 };
            let two = if four | three == 0 { two } else { 0 };
            shape.fours += u32::from(four != 0);
            shape.open_threes += u32::from(several(three));
            shape.threes += u32::from(three != 0 && !several(three));
            shape.open_twos += u32::from(several(two));
            shape.twos += u32::from(two != 0 && !several(two));
        }
        shape
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Shape {
    pub fours: u32,
    pub open_threes: u32,
    pub threes: u32,
    pub open_twos: u32,
    pub twos: u32,
}

impl Shape {
    fn weight(self) -> u32 {
        8 * self.fours + 8 * self.open_threes + 4 * self.threes + 3 * self.open_twos + self.twos
    }
}
