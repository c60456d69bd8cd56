//! Most replies change little, and lose to the moves that beat another one. Trying those first
//! settles them without a search.

use super::claim::Claim;
use super::edge::Edge;
use super::fours::Effort;
use super::layout::stone_key;
use super::table::{Entry, Numbers};
use super::worker::{Halt, Worker};
use crate::model::Cell;

impl Worker {
    /// How the hash of a position that is known to be won differs from the one after this reply.
    pub fn twin(&self, claim: Claim, start: usize, edge: Edge) -> Option<u64> {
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
    pub fn imitate(&mut self, claim: Claim, twin: u64) -> Result<bool, Halt> {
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
