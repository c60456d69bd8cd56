//! A game in progress that can be taken back, played by the model's rules.

use crate::model::{Board, Cell, Line, Position, Side};

/// Where the winner's forced play has led.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reached {
    /// The winner has a line, or gets one next whatever the loser does.
    Win,
    /// The loser is to move, and need not block.
    Choice,
}

pub struct Game<'a> {
    pub board: &'a Board,
    rules: &'a Line,
    pub winner: Side,
    pub position: Position,
    pub played: Vec<Cell>,
    /// Every cell that has been a winning cell of that side. Some no longer are.
    fives: Vec<(Side, Cell)>,
    /// How many stones have been placed in all.
    pub steps: u64,
}

/// A moment to go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    played: usize,
    fives: usize,
}

impl<'a> Game<'a> {
    pub fn new(board: &'a Board, rules: &'a Line, position: &Position, winner: Side) -> Self {
        let fives = Side::BOTH.into_iter().flat_map(|side| {
            rules.winning_moves(board, position, side).into_iter().map(move |cell| (side, cell))
        });
        Self {
            board,
            rules,
            winner,
            position: position.clone(),
            played: Vec::new(),
            fives: fives.collect(),
            steps: 0,
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { played: self.played.len(), fives: self.fives.len() }
    }

    pub fn back_to(&mut self, mark: Mark) {
        for cell in self.played.drain(mark.played..) {
            self.position[cell] = None;
            self.position.turn = self.position.turn.opponent();
        }
        self.fives.truncate(mark.fives);
    }

    /// Whether the side to move can play there without losing at once.
    pub fn allows(&self, cell: Cell) -> bool {
        self.position[cell].is_none()
            && self.rules.ban(self.board, &self.position, cell, self.position.turn).is_none()
    }

    pub fn place(&mut self, cell: Cell) {
        let side = self.position.turn;
        self.position[cell] = Some(side.stone());
        self.position.turn = side.opponent();
        self.played.push(cell);
        self.steps += 1;
        let opened = self.rules.winning_moves_beside(self.board, &self.position, cell, side);
        self.fives.extend(opened.into_iter().map(|cell| (side, cell)));
    }

    /// The cells on which `side` would win at once, some perhaps twice.
    pub fn fives(&self, side: Side) -> impl Iterator<Item = Cell> {
        let cells =
            self.fives.iter().filter(move |&&(owner, _)| owner == side).map(|&(_, cell)| cell);
        cells.filter(move |&cell| {
            self.position[cell].is_none()
                && self.rules.wins_at(self.board, &self.position, cell, side)
        })
    }

    /// Plays the winner's stones from `run`, and the blocks that they force, until the game is
    /// won or the loser has a choice.
    pub fn force(&mut self, run: &mut impl Iterator<Item = Cell>) -> Result<Reached, String> {
        let (winner, loser) = (self.winner, self.winner.opponent());
        loop {
            if self.position.turn == winner {
                let cell =
                    run.next().ok_or_else(|| format!("it gives {} no move", winner.name()))?;
                if !self.allows(cell) {
                    let why = if self.position[cell].is_some() { "taken" } else { "forbidden" };
                    return Err(format!(
                        "{} plays {}, which is {why}",
                        winner.name(),
                        self.board.name(cell)
                    ));
                }
                if self.fives(winner).any(|five| five == cell) {
                    return Ok(Reached::Win);
                }
                self.place(cell);
            }
            if let Some(five) = self.fives(loser).next() {
                return Err(format!("{} wins at {}", loser.name(), self.board.name(five)));
            }
            // With no winning cell of its own, the loser must take the winner's only one.
            let mut fives = self.fives(winner);
            let first = fives.next();
            let block =
                first.filter(|&first| fives.all(|five| five == first) && self.allows(first));
            drop(fives);
            if let Some(block) = block {
                self.place(block);
            } else if self.board.cells().any(|cell| self.allows(cell)) {
                return Ok(if first.is_some() { Reached::Win } else { Reached::Choice });
            } else {
                return Err("the game is drawn".to_owned());
            }
        }
    }
}
