//! VCF, victory by continuous fours (Allis, van den Herik and Huntjens, 1993).
//!
//! Each four leaves the defender one reply, so this is a depth-first search over the attacker's
//! moves. A block that makes a four of the defender's must be met by a four on that very cell.
//! A *run* is the attacker's stones in such a win, up to the four that cannot be stopped.

mod leads;

use rustc_hash::FxHashSet;

pub use leads::Leads;

use super::claim::{Claim, Play, one_fewer};
use super::field::{Few, Slot, several, stone_key};
use super::transposition::Entry;
use super::worker::{Halt, Worker};
use crate::model::{Cell, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// A few positions, with each four in line with the stone before it, the first with the one
    /// given. It may miss a win.
    Glance(Option<Cell>),
    Complete,
}

#[derive(Clone, Copy, Debug)]
struct Four {
    cell: Cell,
    block: Cell,
    promise: u32,
}

#[derive(Debug, Default)]
pub struct Vcf {
    /// The run that the last successful search found.
    pub run: Vec<Cell>,
    fours: Vec<Four>,
    /// A search for leads must see every position itself, so it cannot use the table.
    visited: FxHashSet<u64>,
}

struct Search<'a> {
    worker: &'a mut Worker,
    vcf: &'a mut Vcf,
    side: Side,
    complete: bool,
    root: usize,
    give_up_at: u64,
    leads: Option<&'a mut Leads>,
}

/// The positions in a glance.
const GLANCE: u64 = 40;
/// The promise of a four that makes another possible.
const THREE: u32 = 6;
const MAX_VISITED: usize = 1 << 16;

impl Vcf {
    /// Whether `side`, to move, wins by fours with at most so many stones.
    pub fn wins(
        &mut self,
        worker: &mut Worker,
        side: Side,
        stones: usize,
        effort: Effort,
        leads: Option<&mut Leads>,
    ) -> Result<bool, Halt> {
        self.run.clear();
        self.fours.clear();
        if let Some(cell) = worker.field.winning_cells(side).first() {
            self.run.push(cell);
            return Ok(stones >= 1);
        }
        let (complete, last) = match effort {
            Effort::Glance(last) => (false, last),
            Effort::Complete => (true, None),
        };
        if complete && leads.is_some() {
            self.visited.clear();
        }
        let give_up_at = if complete { u64::MAX } else { worker.work + GLANCE };
        let root = worker.field.depth();
        let counter = worker.field.winning_cells(side.opponent());
        let won = Search { worker, vcf: self, side, complete, root, give_up_at, leads }
            .extend(stones, last, counter)?;
        self.run.reverse();
        Ok(won)
    }
}

impl Search<'_> {
    /// `counter` is the defender's winning cells. The attacker has none.
    fn extend(&mut self, stones: usize, last: Option<Cell>, counter: Few) -> Result<bool, Halt> {
        self.worker.tick()?;
        let side = self.side;
        if stones < 2 {
            return Ok(false);
        }
        if let Some(leads) = &mut self.leads {
            leads.note(
                &self.worker.field,
                side,
                (self.worker.field.depth() - self.root) / 2,
                counter != Few::None,
            );
        }
        let start = self.vcf.fours.len();
        let (field, fours) = (&self.worker.field, &mut self.vcf.fours);
        let mut add = |cell| fours.push(Four { cell, block: cell, promise: 0 });
        let anchor = last.filter(|_| counter == Few::None);
        match (counter, anchor) {
            (Few::Many(..), _) => return Ok(false),
            (Few::One(cell), _) => add(cell),
            // Any block may have become forbidden, so against bans every four is worth a look.
            (_, Some(anchor)) if !self.complete && !field.has_bans(side.opponent()) => {
                for slot in field.slots(anchor) {
                    let windows = field.through(slot, side, 2) | field.through(slot, side, 3);
                    field
                        .gaps(slot.word, windows)
                        .filter(|&cell| field.makes_four(cell, side))
                        .for_each(&mut add);
                }
            }
            _ => field.each_gap(|word| word.of(side).lacking(2), add),
        }
        let mut end = start;
        for index in start..self.vcf.fours.len() {
            let cell = self.vcf.fours[index].cell;
            let opened = self.worker.field.opened_by(cell, side);
            let Some(block) = opened.first() else { continue };
            if self.is_unstoppable(cell, opened) {
                self.vcf.run.push(cell);
                return Ok(true);
            }
            if opened != Few::One(block)
                || stones == 2
                || self.complete && self.has_failed(cell, block, stones)
            {
                continue;
            }
            let (promise, linked) = self.promise(cell, side, anchor);
            if self.complete || linked && self.leads_on(cell, promise) {
                let promise = promise + 8 * u32::from(linked);
                self.vcf.fours[end] = Four { cell, block, promise };
                end += 1;
            }
        }
        self.vcf.fours.truncate(end);
        let won = end > start && self.try_fours(stones, start)?;
        self.vcf.fours.truncate(start);
        Ok(won)
    }

    fn try_fours(&mut self, stones: usize, start: usize) -> Result<bool, Halt> {
        let side = self.side;
        let fours = &mut self.vcf.fours[start..];
        fours.sort_unstable_by_key(|four| std::cmp::Reverse(four.promise));
        if self.complete && self.worker.number > 0 {
            // Threads start on different fours, and meet in the table.
            fours.rotate_left(self.worker.number % fours.len());
        }
        for index in start..self.vcf.fours.len() {
            let Four { cell, block, .. } = self.vcf.fours[index];
            let began = self.worker.work;
            if began >= self.give_up_at {
                break;
            }
            if self.is_barred(cell) {
                continue;
            }
            self.worker.field.place(cell, side);
            if self.worker.field.is_forbidden(block, side.opponent()) {
                // It was not unstoppable, so the defender has no allowed cell: a draw.
                self.worker.field.undo();
                continue;
            }
            let counter = self.worker.field.opened_by(block, side.opponent());
            self.worker.field.place(block, side.opponent());
            let won = self.extend(one_fewer(stones), Some(cell), counter)?;
            self.worker.field.undo();
            self.worker.field.undo();
            if won {
                self.vcf.run.push(cell);
                return Ok(true);
            }
            if self.complete {
                self.note_failure(self.key_after(side, cell, block, stones), began);
            }
        }
        Ok(false)
    }

    fn key_after(&self, side: Side, cell: Cell, block: Cell, stones: usize) -> u64 {
        let claim =
            Claim { attacker: side, turn: side, play: Play::Fours, stones: one_fewer(stones) };
        self.worker.field.hash
            ^ stone_key(cell, side)
            ^ stone_key(block, side.opponent())
            ^ claim.key()
    }

    fn has_failed(&self, cell: Cell, block: Cell, stones: usize) -> bool {
        let key = self.key_after(self.side, cell, block, stones);
        if self.leads.is_none() {
            self.worker.table.get(key).is_some_and(|entry| entry.numbers.is_failed())
        } else {
            self.vcf.visited.contains(&key)
        }
    }

    fn note_failure(&mut self, key: u64, began: u64) {
        if self.leads.is_none() {
            return self.worker.remember(key, Entry::FAILED, began);
        }
        if self.vcf.visited.len() >= MAX_VISITED {
            self.vcf.visited.clear();
        }
        self.vcf.visited.insert(key);
    }

    /// Whether the four on `cell`, which opens these winning cells, wins as it stands.
    fn is_unstoppable(&mut self, cell: Cell, opened: Few) -> bool {
        let defender = self.side.opponent();
        let block = if let Few::One(block) = opened { Some(block) } else { None };
        if block.is_some_and(|block| !self.worker.field.may_be_forbidden(block, defender))
            || self.is_barred(cell)
        {
            return false;
        }
        if !self.worker.field.has_bans(defender) {
            return true;
        }
        self.worker.field.place(cell, self.side);
        let blockable = block.filter(|&block| !self.worker.field.is_forbidden(block, defender));
        let wins = blockable.is_none() && self.worker.field.has_allowed_cell(defender);
        if let Some(leads) = self.leads.as_mut().filter(|_| self.complete && !wins) {
            match blockable {
                Some(block) => {
                    leads.far.extend(self.worker.field.bearing_on_ban(block, defender).iter());
                }
                None => leads.far.extend(self.worker.field.vacant_cells()),
            }
        }
        self.worker.field.undo();
        wins
    }

    fn is_barred(&mut self, cell: Cell) -> bool {
        let barred = self.worker.field.is_forbidden(cell, self.side);
        if let Some(leads) = self.leads.as_mut().filter(|_| barred && self.complete) {
            leads.far.extend(self.worker.field.bearing_on_ban(cell, self.side).iter());
        }
        barred
    }

    /// Whether a glance could go on from this four, or learn something from it.
    fn leads_on(&self, cell: Cell, promise: u32) -> bool {
        let (field, side) = (&self.worker.field, self.side);
        let meets_four = |slot: &Slot| {
            let mut gaps = field.gaps(slot.word, field.through(slot, side, 4));
            gaps.any(|gap| gap != cell && field.makes_four(gap, side))
        };
        promise >= THREE
            || field.has_bans(side.opponent())
            || promise > 0 && (self.leads.is_some() || field.slots(cell).iter().any(meets_four))
    }

    /// How likely a four is to lead on, and whether it shares a window with `anchor`.
    fn promise(&self, cell: Cell, side: Side, anchor: Option<Cell>) -> (u32, bool) {
        let slots = self.worker.field.slots(cell);
        let anchors = anchor.map_or(slots, |anchor| self.worker.field.slots(anchor));
        let (mut promise, mut shared) = (0, 0);
        for (slot, anchor) in slots.iter().zip(anchors) {
            let through = |stones| self.worker.field.through(slot, side, stones);
            let (four, three, two) = (through(2), through(3), through(4));
            let aside = THREE * u32::from(three != 0) + 8 * u32::from(several(three));
            let aside = aside + u32::from(two != 0) + u32::from(several(two));
            promise += if four == 0 { aside } else { 0 };
            shared |= if slot.word == anchor.word { (four | three) & anchor.cover } else { 0 };
        }
        (promise, shared != 0)
    }
}
