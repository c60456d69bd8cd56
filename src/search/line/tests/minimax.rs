//! Plain minimax over the model, with each kind of play spelt out as its definition.

use rustc_hash::FxHashMap;

use crate::model::{Board, Cell, Line, Position, Puzzle, Side, Status};
use crate::search::By;

pub struct Minimax<'a> {
    pub puzzle: &'a Puzzle,
    pub board: &'a Board,
    pub rules: &'a Line,
    pub known: FxHashMap<(Position, Side, u8), Option<usize>>,
}

impl Minimax<'_> {
    /// The fewest stones with which `attacker` forces a win, in a game that is going on.
    pub fn stones(&mut self, position: &Position, attacker: Side, by: By) -> Option<usize> {
        let key = (position.clone(), attacker, by as u8);
        if let Some(&stones) = self.known.get(&key) {
            return stones;
        }
        let outcomes =
            position.empty_cells().map(|cell| self.stones_with(position, cell, attacker, by));
        let stones = if position.turn == attacker {
            outcomes.flatten().min()
        } else {
            { outcomes }.try_fold(0, |most, stones| Some(most.max(stones?)))
        };
        self.known.insert(key, stones);
        stones
    }

    /// The same if the side to move plays `cell`.
    pub fn stones_with(
        &mut self,
        position: &Position,
        cell: Cell,
        attacker: Side,
        by: By,
    ) -> Option<usize> {
        let attacks = position.turn == attacker;
        let mut next = position.clone();
        let rest = match self.place(&mut next, cell) {
            Status::Ongoing if !attacks || self.is_of_kind(&next, attacker, by) => {
                self.stones(&next, attacker, by)
            }
            status => (status == Status::Won(attacker)).then_some(0),
        };
        Some(rest? + usize::from(attacks))
    }

    /// Quick enough for a large board, since it tries no reply to a four but the block.
    pub fn wins_by_fours(&mut self, position: &Position) -> bool {
        let (board, rules, side) = (self.board, self.rules, position.turn);
        let key = (position.clone(), side, u8::MAX);
        self.known.insert(key, None).is_none()
            && position.empty_cells().any(|cell| {
                let mut next = position.clone();
                let status = self.place(&mut next, cell);
                let fives = rules.winning_moves_beside(board, &next, cell, side);
                if status != Status::Ongoing || fives.is_empty() {
                    return status == Status::Won(side);
                }
                rules.winning_moves(board, &next, side.opponent()).is_empty()
                    && match self.place(&mut next, fives[0]) {
                        Status::Ongoing => self.wins_by_fours(&next),
                        status => status == Status::Won(side),
                    }
            })
    }

    fn place(&self, position: &mut Position, cell: Cell) -> Status {
        let stone = self.puzzle.stone(position.turn, cell);
        match self.puzzle.play_on(position, &[stone]).unwrap() {
            Status::Ongoing if self.puzzle.must_pass(position) => Status::Draw,
            status => status,
        }
    }

    fn is_of_kind(&mut self, after: &Position, attacker: Side, by: By) -> bool {
        match by {
            By::Fours => !self.rules.winning_moves(self.board, after, attacker).is_empty(),
            By::Threats => {
                let mut passed = after.clone();
                passed.turn = attacker;
                self.stones(&passed, attacker, By::Fours).is_some()
            }
            By::All => true,
        }
    }
}
