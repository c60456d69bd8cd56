//! What it takes to break a run of fours: its relevance zone (Thomsen, *Lambda-search*, 2000).

use super::cells::{Cells, Few};
use super::position::Field;
use crate::model::{Cell, Side};

impl Field {
    /// Whether `side`, to move, wins by this run.
    pub fn run_wins(&mut self, side: Side, run: &[Cell]) -> bool {
        let depth = self.depth();
        let won = run.iter().find_map(|&cell| self.play_four(side, cell));
        self.rewind(depth);
        won == Some(true)
    }

    /// Plays a four and its block, or says that the run has won or failed.
    fn play_four(&mut self, side: Side, cell: Cell) -> Option<bool> {
        let defender = side.opponent();
        if !self.is_vacant(cell) || self.is_forbidden(cell, side) {
            return Some(false);
        }
        if self.wins_at(cell, side) {
            return Some(true);
        }
        self.place(cell, side);
        match self.winning_cells(side) {
            _ if self.has_window(defender, 1) => Some(false),
            Few::None => Some(false),
            Few::One(block) if !self.is_forbidden(block, defender) => {
                self.place(block, defender);
                None
            }
            _ => Some(self.has_allowed_cell(defender)),
        }
    }

    /// Drops the fours that a winning run does not need.
    pub fn trim_run(&mut self, side: Side, run: &mut Vec<Cell>) {
        for index in (0..run.len().saturating_sub(1)).rev() {
            let dropped = run.remove(index);
            if !self.run_wins(side, run) {
                run.insert(index, dropped);
            }
        }
    }

    /// Every cell on which the defender might break a winning run of `side`, if it moved first.
    /// Neither side has a winning cell.
    ///
    /// A stone breaks the run only if it takes one of its cells, makes a four together with the
    /// blocks, changes a ban that the run relies on, or leaves the defender no allowed cell.
    pub fn zone(&mut self, side: Side, run: &[Cell]) -> Cells {
        let (defender, depth) = (side.opponent(), self.depth());
        let mut zone = Cells::default();
        let mut last_block = None;
        for &cell in run {
            zone.insert(cell);
            self.add_ban_changers(cell, side, defender, &mut zone);
            let opened = self.opened_by(cell, side);
            self.place(cell, side);
            match last_block {
                None => self.add_gaps(defender, 2, &mut zone),
                Some(block) => {
                    for slot in self.slots(block) {
                        zone.extend(self.gaps(slot.word, self.through(slot, defender, 2)));
                    }
                }
            }
            match opened {
                Few::None => unreachable!("a run is made of fours"),
                Few::Many(first, second) => {
                    zone.extend([first, second]);
                    break;
                }
                Few::One(block) if self.is_forbidden(block, defender) => {
                    zone.insert(block);
                    self.add_ban_changers(block, defender, defender, &mut zone);
                    break;
                }
                Few::One(block) => {
                    zone.insert(block);
                    self.place(block, defender);
                    last_block = Some(block);
                }
            }
        }
        let has_room = self.has_room(defender);
        self.rewind(depth);
        if !has_room {
            for cell in self.vacant_cells().collect::<Vec<_>>() {
                if !zone.contains(cell) && self.breaks_run(cell, side, run) {
                    zone.insert(cell);
                }
            }
        }
        zone
    }

    /// Whether a stone of the defender's on `cell` keeps `side` from winning by this run.
    pub fn breaks_run(&mut self, cell: Cell, side: Side, run: &[Cell]) -> bool {
        self.place(cell, side.opponent());
        let broken = !self.run_wins(side, run);
        self.undo();
        broken
    }
}
