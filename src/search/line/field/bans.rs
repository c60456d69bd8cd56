//! Forbidden cells, judged on the bits of the field. `model` defines the rule.

use super::cells::{Cells, bits, several};
use super::lines::Slot;
use super::position::Field;
use crate::model::{Cell, Side};

/// The unbroken run of `stones` through `bit`, which counts as one of them.
pub fn run_through(stones: u64, bit: u64) -> u64 {
    let stones = stones | bit;
    let upwards = (stones ^ stones.wrapping_add(bit)) & stones;
    let holes_below = !stones & (bit - 1);
    let lowest = holes_below.checked_ilog2().map_or(1, |hole| 2 << hole);
    upwards | (bit - lowest)
}

fn run_length(run: u64) -> u32 {
    64 - run.leading_zeros() - run.trailing_zeros()
}

/// The two cells just beyond a run, each of which may be no bit at all.
fn ends(run: u64) -> [u64; 2] {
    [run << 1 & !run, run >> 1 & !run]
}

/// The bits within five steps of this one.
fn reach(bit: u64) -> u64 {
    let near = bit | bit << 1 | bit >> 1;
    let near = near | near << 3 | near >> 3;
    near | near << 1 | near >> 1
}

impl Field {
    pub fn has_bans(&self, side: Side) -> bool {
        self.lines.game.bans[side.index()].any()
    }

    /// A quick test that every forbidden cell passes, and goes on passing if stones of the other
    /// side are taken away.
    pub fn may_be_forbidden(&self, cell: Cell, side: Side) -> bool {
        if !self.has_bans(side) {
            return false;
        }
        let (mut fours, mut threes, mut overline) = (0, 0, 0);
        for slot in self.slots(cell) {
            let half = self.words[slot.word].of(side);
            let four = half.lacking(2) & slot.cover;
            fours += u8::from(four != 0) + u8::from(several(four));
            threes += u8::from(several(half.lacking(3) & slot.cover));
            let stones = half.stones | slot.bit;
            let pairs = stones & stones >> 1;
            overline |= pairs & pairs >> 2 & pairs >> 4;
        }
        fours >= 2 || threes >= 2 || overline != 0
    }

    pub fn is_forbidden(&mut self, cell: Cell, side: Side) -> bool {
        self.may_be_forbidden(cell, side) && self.judge(cell, side, &mut |_| {})
    }

    /// The game is drawn if the side to move has none.
    pub fn has_allowed_cell(&mut self, side: Side) -> bool {
        let mut cells = (0..self.lines.slots.len()).map(Cell::new);
        cells.any(|cell| self.is_vacant(cell) && !self.is_forbidden(cell, side))
    }

    /// Whether `side` is sure to have an allowed cell after any one more stone of its own, now
    /// and with fewer stones on the board.
    pub fn has_room(&self, side: Side) -> bool {
        // Every ban takes four other stones within reach.
        let is_lonely = |&cell: &Cell| {
            let near = |slot: &Slot| {
                (self.words[slot.word].of(side).stones & reach(slot.bit)).count_ones()
            };
            self.slots(cell).iter().map(near).sum::<u32>() < 3
        };
        !self.has_bans(side) || self.vacant_cells().filter(is_lonely).nth(1).is_some()
    }

    /// The empty cells on which a stone could change whether `cell` is forbidden to `side`.
    pub fn bearing_on_ban(&mut self, cell: Cell, side: Side) -> Cells {
        let mut judged = Cells::default();
        self.judge(cell, side, &mut |cell| judged.insert(cell));
        let slots = judged.iter().flat_map(|cell| self.slots(cell));
        let near =
            |slot: &Slot| self.cells(slot.word, reach(slot.bit) & self.words[slot.word].empty);
        slots.flat_map(near).collect()
    }

    /// Adds the cells on which a stone of `intruder` does change whether `cell` is forbidden to
    /// `side`. Either the cell is forbidden now, or the intruder is the other side.
    pub fn add_ban_changers(
        &mut self,
        cell: Cell,
        side: Side,
        intruder: Side,
        changers: &mut Cells,
    ) {
        if !self.may_be_forbidden(cell, side) {
            return;
        }
        let mut judged = 0;
        let forbidden = self.judge(cell, side, &mut |_| judged += 1);
        // The other side's stone can only bring a ban about by making a false three true.
        if !forbidden && judged == 1 {
            return;
        }
        for other in self.bearing_on_ban(cell, side).iter().filter(|&other| other != cell) {
            self.toggle(other, intruder);
            if self.judge(cell, side, &mut |_| {}) != forbidden {
                changers.insert(other);
            }
            self.toggle(other, intruder);
        }
    }

    /// Whether no stones to come could make `cell` forbidden to `side`.
    pub fn is_never_forbidden(&self, cell: Cell, side: Side) -> bool {
        let room = |slot: &Slot| {
            let word = &self.words[slot.word];
            run_length(run_through(word.empty | word.of(side).stones, slot.bit))
        };
        // One line of five cells has no space for two threes, two fours or an overline.
        let rooms = self.slots(cell).iter().filter(|slot| slot.bit != 0).map(room);
        !self.has_bans(side) || rooms.filter(|&room| room >= 5).sum::<u32>() <= 5
    }

    /// Puts a stone down or takes it up, leaving the windows as they are.
    fn toggle(&mut self, cell: Cell, side: Side) {
        for slot in &self.lines.slots[cell.index()] {
            let word = &mut self.words[slot.word];
            word.empty ^= slot.bit;
            word.halves[side.index()].stones ^= slot.bit;
        }
    }

    /// The whole rule. It reads the stones alone, and reports each cell that it considers.
    fn judge(&mut self, cell: Cell, side: Side, considered: &mut dyn FnMut(Cell)) -> bool {
        self.rule_on(cell, side, considered) == Ruling::Forbidden
    }

    fn rule_on(&mut self, cell: Cell, side: Side, considered: &mut dyn FnMut(Cell)) -> Ruling {
        considered(cell);
        let bans = self.lines.game.bans[side.index()];
        let wins = |run: u64| run_length(run) == 5 || (run_length(run) > 5 && !bans.overline);
        let slots = *self.slots(cell);
        let (mut fours, mut overline) = (0, false);
        let mut straighteners = [0; 4];
        for (slot, straighteners) in slots.iter().zip(&mut straighteners) {
            if slot.bit == 0 {
                continue;
            }
            let word = &self.words[slot.word];
            let stones = word.of(side).stones | slot.bit;
            let open_ends = |run| ends(run).into_iter().filter(|end| end & word.empty != 0);
            let winning_ends =
                |stones, run| open_ends(run).filter(|&end| wins(run_through(stones, end))).count();
            let is_straight = |stones, run| run_length(run) == 4 && winning_ends(stones, run) == 2;
            let run = run_through(stones, slot.bit);
            if wins(run) {
                return Ruling::Wins;
            }
            overline |= run_length(run) > 5;
            match winning_ends(stones, run) {
                0 => {
                    let straightens =
                        |&end: &u64| is_straight(stones | end, run_through(stones, end));
                    *straighteners = open_ends(run).filter(straightens).sum();
                }
                2 if run_length(run) == 4 => fours += 1,
                ends => fours += ends,
            }
        }
        if overline || (bans.double_four && fours >= 2) {
            return Ruling::Forbidden;
        }
        if !bans.double_three || straighteners.iter().filter(|&&ends| ends != 0).count() < 2 {
            return Ruling::Allowed;
        }
        self.toggle(cell, side);
        let mut is_three = |(slot, ends): &(&Slot, u64)| {
            bits(*ends).any(|end| {
                let end = self.lines.strips[slot.word].cells[end];
                self.rule_on(end, side, considered) == Ruling::Allowed
            })
        };
        let two_threes = slots.iter().zip(straighteners).filter(&mut is_three).nth(1).is_some();
        self.toggle(cell, side);
        if two_threes { Ruling::Forbidden } else { Ruling::Allowed }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ruling {
    Wins,
    Allowed,
    Forbidden,
}
