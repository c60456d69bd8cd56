//! Plays a strategy out to the end of the game.

use super::cells::Few;
use super::field::Field;
use crate::answer::Strategy;
use crate::model::{Cell, Side};

impl Field {
    /// Both sides' stones when the defender always takes the first reply that is listed.
    pub fn main_line(&mut self, strategy: &Strategy, winner: Side, turn: Side) -> Vec<Cell> {
        let (loser, depth) = (winner.opponent(), self.depth());
        let mut line = Vec::new();
        let mut node = &strategy.nodes[0];
        let (mut run, mut turn) = (node.play.iter(), turn);
        loop {
            let fives = self.winning_cells(winner);
            let cell = if turn == winner {
                if let Some(five) = fives.first() {
                    line.push(five);
                    break;
                }
                run.next().copied()
            } else if fives != Few::None {
                self.last_stand(loser, fives)
            } else if let Some(&(reply, next)) = node.replies.first() {
                node = &strategy.nodes[next];
                run = node.play.iter();
                Some(reply)
            } else {
                run = node.threat.iter();
                self.last_stand(loser, Few::None)
            };
            let cell = cell.expect("a strategy has a move until it has won");
            line.push(cell);
            self.place(cell, turn);
            turn = turn.opponent();
        }
        self.rewind(depth);
        line
    }

    /// A block if one is allowed, or else the allowed cell that is nearest in reading order.
    fn last_stand(&mut self, side: Side, fives: Few) -> Option<Cell> {
        let near = fives.first().or(self.recent(0)).unwrap_or(Cell::new(0));
        if self.is_vacant(near) && !self.is_forbidden(near, side) {
            return Some(near);
        }
        let mut cells: Vec<_> = self.vacant_cells().collect();
        cells.sort_by_key(|&cell| {
            (!self.wins_at(cell, side.opponent()), cell.index().abs_diff(near.index()))
        });
        cells.into_iter().find(|&cell| !self.is_forbidden(cell, side))
    }
}
