//! Wins by fours alone.
//!
//! Each four leaves the defender one reply, so this is a depth-first search over the attacker's
//! moves. A block that makes a four of the defender's must be met by a four on that very cell.
//! A *run* is the attacker's stones in such a win, up to the four that cannot be stopped.

use rustc_hash::FxHashSet;

use super::cells::{Few, several};
use super::claim::{Claim, Play, one_fewer};
use super::layout::{Slot, stone_key};
use super::leads::Leads;
use super::table::Entry;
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
pub struct Scratch {
    /// The run that the last successful search found.
    pub run: Vec<Cell>,
    fours: Vec<Four>,
    /// A search for leads must see every position itself, so it cannot use the table.
    visited: FxHashSet<u64>,
}

struct Hunt<'a> {
    side: Side,
    complete: bool,
    root: usize,
    give_up_at: u64,
    leads: Option<&'a mut Leads>,
}

impl Worker {
    /// The positions in a glance.
    const GLANCE: u64 = 40;
    /// The promise of a four that makes another possible.
    const THREE: u32 = 6;
    const MOST_VISITED: usize = 1 << 16;

    /// Whether `side`, to move, wins by fours with at most so many stones.
    pub fn wins_by_fours(
        &mut self,
        side: Side,
        stones: usize,
        effort: Effort,
        leads: Option<&mut Leads>,
    ) -> Result<bool, Halt> {
        self.scratch.run.clear();
        self.scratch.fours.clear();
        if let Some(cell) = self.field.winning_cells(side).first() {
            self.scratch.run.push(cell);
            return Ok(stones >= 1);
        }
        let (complete, last) = match effort {
            Effort::Glance(last) => (false, last),
            Effort::Complete => (true, None),
        };
        if complete && leads.is_some() {
            self.scratch.visited.clear();
        }
        let give_up_at = if complete { u64::MAX } else { self.work + Self::GLANCE };
        let mut hunt = Hunt { side, complete, root: self.field.depth(), give_up_at, leads };
        let counter = self.field.winning_cells(side.opponent());
        let won = self.extend(&mut hunt, stones, last, counter)?;
        self.scratch.run.reverse();
        Ok(won)
    }

    /// `counter` is the defender's winning cells. The attacker has none.
    fn extend(
        &mut self,
        hunt: &mut Hunt,
        stones: usize,
        last: Option<Cell>,
        counter: Few,
    ) -> Result<bool, Halt> {
        self.tick()?;
        let side = hunt.side;
        if stones < 2 {
            return Ok(false);
        }
        if let Some(leads) = &mut hunt.leads {
            leads.note(
                &self.field,
                side,
                (self.field.depth() - hunt.root) / 2,
                counter != Few::None,
            );
        }
        let start = self.scratch.fours.len();
        let (field, fours) = (&self.field, &mut self.scratch.fours);
        let mut add = |cell| fours.push(Four { cell, block: cell, promise: 0 });
        let anchor = last.filter(|_| counter == Few::None);
        match (counter, anchor) {
            (Few::Many(..), _) => return Ok(false),
            (Few::One(cell), _) => add(cell),
            // Any block may have become forbidden, so against bans every four is worth a look.
            (_, Some(anchor)) if !hunt.complete && !field.has_bans(side.opponent()) => {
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
        for index in start..self.scratch.fours.len() {
            let cell = self.scratch.fours[index].cell;
            let opened = self.field.opened_by(cell, side);
            let Some(block) = opened.first() else { continue };
            if self.is_unstoppable(hunt, cell, opened) {
                self.scratch.run.push(cell);
                return Ok(true);
            }
            if opened != Few::One(block)
                || stones == 2
                || hunt.complete && self.has_failed(hunt, cell, block, stones)
            {
                continue;
            }
            let (promise, linked) = self.promise(cell, side, anchor);
            if hunt.complete || linked && self.leads_on(hunt, cell, promise) {
                let promise = promise + 8 * u32::from(linked);
                self.scratch.fours[end] = Four { cell, block, promise };
                end += 1;
            }
        }
        self.scratch.fours.truncate(end);
        let won = end > start && self.try_fours(hunt, stones, start)?;
        self.scratch.fours.truncate(start);
        Ok(won)
    }

    fn try_fours(&mut self, hunt: &mut Hunt, stones: usize, start: usize) -> Result<bool, Halt> {
        let side = hunt.side;
        let fours = &mut self.scratch.fours[start..];
        fours.sort_unstable_by_key(|four| std::cmp::Reverse(four.promise));
        if hunt.complete && self.number > 0 {
            // Threads start on different fours, and meet in the table.
            fours.rotate_left(self.number % fours.len());
        }
        for index in start..self.scratch.fours.len() {
            let Four { cell, block, .. } = self.scratch.fours[index];
            let began = self.work;
            if began >= hunt.give_up_at {
                break;
            }
            if self.is_barred(hunt, cell) {
                continue;
            }
            self.field.place(cell, side);
            if self.field.is_forbidden(block, side.opponent()) {
                // It was not unstoppable, so the defender has no allowed cell: a draw.
                self.field.undo();
                continue;
            }
            let counter = self.field.opened_by(block, side.opponent());
            self.field.place(block, side.opponent());
            let won = self.extend(hunt, one_fewer(stones), Some(cell), counter)?;
            self.field.undo();
            self.field.undo();
            if won {
                self.scratch.run.push(cell);
                return Ok(true);
            }
            if hunt.complete {
                self.note_failure(hunt, self.key_after(side, cell, block, stones), began);
            }
        }
        Ok(false)
    }

    fn key_after(&self, side: Side, cell: Cell, block: Cell, stones: usize) -> u64 {
        let claim =
            Claim { attacker: side, turn: side, play: Play::Fours, stones: one_fewer(stones) };
        self.field.hash ^ stone_key(cell, side) ^ stone_key(block, side.opponent()) ^ claim.key()
    }

    fn has_failed(&self, hunt: &Hunt, cell: Cell, block: Cell, stones: usize) -> bool {
        let key = self.key_after(hunt.side, cell, block, stones);
        if hunt.leads.is_none() {
            self.table.get(key).is_some_and(|entry| entry.numbers.is_failed())
        } else {
            self.scratch.visited.contains(&key)
        }
    }

    fn note_failure(&mut self, hunt: &Hunt, key: u64, began: u64) {
        if hunt.leads.is_none() {
            return self.remember(key, Entry::FAILED, began);
        }
        if self.scratch.visited.len() >= Self::MOST_VISITED {
            self.scratch.visited.clear();
        }
        self.scratch.visited.insert(key);
    }

    /// Whether the four on `cell`, which opens these winning cells, wins as it stands.
    fn is_unstoppable(&mut self, hunt: &mut Hunt, cell: Cell, opened: Few) -> bool {
        let defender = hunt.side.opponent();
        let block = if let Few::One(block) = opened { Some(block) } else { None };
        if block.is_some_and(|block| !self.field.may_be_forbidden(block, defender))
            || self.is_barred(hunt, cell)
        {
            return false;
        }
        if !self.field.has_bans(defender) {
            return true;
        }
        self.field.place(cell, hunt.side);
        let blockable = block.filter(|&block| !self.field.is_forbidden(block, defender));
        let wins = blockable.is_none() && self.field.has_allowed_cell(defender);
        if let Some(leads) = hunt.leads.as_mut().filter(|_| hunt.complete && !wins) {
            match blockable {
                Some(block) => leads.far.extend(self.field.bearing_on_ban(block, defender).iter()),
                None => leads.far.extend(self.field.vacant_cells()),
            }
        }
        self.field.undo();
        wins
    }

    fn is_barred(&mut self, hunt: &mut Hunt, cell: Cell) -> bool {
        let barred = self.field.is_forbidden(cell, hunt.side);
        if let Some(leads) = hunt.leads.as_mut().filter(|_| barred && hunt.complete) {
            leads.far.extend(self.field.bearing_on_ban(cell, hunt.side).iter());
        }
        barred
    }

    /// Whether a glance could go on from this four, or learn something from it.
    fn leads_on(&self, hunt: &Hunt, cell: Cell, promise: u32) -> bool {
        let (field, side) = (&self.field, hunt.side);
        let meets_four = |slot: &Slot| {
            let mut gaps = field.gaps(slot.word, field.through(slot, side, 4));
            gaps.any(|gap| gap != cell && field.makes_four(gap, side))
        };
        promise >= Self::THREE
            || field.has_bans(side.opponent())
            || promise > 0 && (hunt.leads.is_some() || field.slots(cell).iter().any(meets_four))
    }

    /// How likely a four is to lead on, and whether it shares a window with `anchor`.
    fn promise(&self, cell: Cell, side: Side, anchor: Option<Cell>) -> (u32, bool) {
        let slots = self.field.slots(cell);
        let anchors = anchor.map_or(slots, |anchor| self.field.slots(anchor));
        let (mut promise, mut shared) = (0, 0);
        for (slot, anchor) in slots.iter().zip(anchors) {
            let through = |stones| self.field.through(slot, side, stones);
            let (four, three, two) = (through(2), through(3), through(4));
            let aside = Self::THREE * u32::from(three != 0) + 8 * u32::from(several(three));
            let aside = aside + u32::from(two != 0) + u32::from(several(two));
            promise += if four == 0 { aside } else { 0 };
            shared |= if slot.word == anchor.word { (four | three) & anchor.cover } else { 0 };
        }
        (promise, shared != 0)
    }
}
