//! A game in progress that can be taken back, played by the model's rules.

use crate::answer::Ply;
use crate::model::{Board, Cell, Direction, Line, Position, Side};

/// Where the winner's forced play has led.
pub enum Reached {
    /// The winner has a line, or gets one next whatever the loser does.
    Win,
    /// The loser is to move, and need not block.
    Choice,
    /// The loser must block, and has these ways to do it.
    Fork(Vec<Cell>),
}

pub struct Game<'a> {
    pub board: &'a Board,
    rules: &'a Line,
    pub winner: Side,
    pub position: Position,
    pub played: Vec<Ply>,
    /// Every cell that has been a winning cell of that side. Some no longer are.
    fives: Vec<(Side, Cell)>,
    /// How many moves have been made in all.
    pub steps: u64,
    /// The plies of the longest game that has been won.
    pub longest: usize,
}

/// A moment to go back to.
#[derive(Clone, Copy)]
pub struct Mark {
    played: usize,
    fives: usize,
    passes: u8,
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
            longest: 0,
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { played: self.played.len(), fives: self.fives.len(), passes: self.position.passes }
    }

    pub fn back_to(&mut self, mark: Mark) {
        for ply in self.played.drain(mark.played..) {
            if let Some(cell) = ply {
                self.position[cell] = None;
            }
            self.position.turn = self.position.turn.opponent();
        }
        self.fives.truncate(mark.fives);
        self.position.passes = mark.passes;
    }

    /// Whether the side to move can play there without losing at once.
    fn allows(&self, cell: Cell) -> bool {
        self.position[cell].is_none()
            && self.rules.ban(self.board, &self.position, cell, self.position.turn).is_none()
    }

    /// Every allowed cell, or else the pass.
    pub fn plies(&self) -> Vec<Ply> {
        let cells: Vec<_> =
            self.board.cells().filter(|&cell| self.allows(cell)).map(Some).collect();
        if cells.is_empty() { vec![None] } else { cells }
    }

    pub fn play(&mut self, ply: Ply) {
        let side = self.position.turn;
        self.position.turn = side.opponent();
        self.position.passes = if ply.is_none() { self.position.passes + 1 } else { 0 };
        self.played.push(ply);
        self.steps += 1;
        if let Some(cell) = ply {
            self.position[cell] = Some(side.stone());
            let opened = self.rules.winning_moves_beside(self.board, &self.position, cell, side);
            self.fives.extend(opened.into_iter().map(|cell| (side, cell)));
        }
    }

    /// The cells on which `side` would win at once, some perhaps twice.
    fn fives(&self, side: Side) -> impl Iterator<Item = Cell> {
        let cells =
            self.fives.iter().filter(move |&&(owner, _)| owner == side).map(|&(_, cell)| cell);
        cells.filter(move |&cell| {
            self.position[cell].is_none()
                && self.rules.wins_at(self.board, &self.position, cell, side)
        })
    }

    /// The loser's allowed stones that leave the winner no winning cell, `five` being one.
    fn blocks(&mut self, five: Cell) -> Vec<Cell> {
        let mut cells = vec![five];
        if self.rules.unblocked {
            let is_beyond = |&cell: &Cell| self.position[cell] != Some(self.winner.stone());
            cells.extend(
                Direction::ALL
                    .into_iter()
                    .filter_map(|way| self.board.ray(five, way).skip(1).find(is_beyond)),
            );
        }
        cells.retain(|&cell| {
            self.allows(cell) && {
                self.position[cell] = Some(self.position.turn.stone());
                let stops = self.fives(self.winner).next().is_none();
                self.position[cell] = None;
                stops
            }
        });
        cells
    }

    /// Plays the winner's moves from the front of `run`, and the blocks that they force, until the
    /// game is won or the loser has a choice.
    pub fn force(&mut self, run: &mut &[Ply]) -> Result<Reached, String> {
        let (winner, loser) = (self.winner, self.winner.opponent());
        loop {
            if self.position.turn == winner && self.position.passes < 2 {
                let ply = *run
                    .split_off_first()
                    .ok_or_else(|| format!("it gives {} no move", winner.name()))?;
                self.check(ply)?;
                if self.fives(winner).any(|five| Some(five) == ply) {
                    return Ok(self.win_in(1));
                }
                self.play(ply);
            }
            if self.position.passes >= 2 || self.position.empty_cells().next().is_none() {
                return Err("the game is drawn".to_owned());
            }
            if let Some(five) = self.fives(loser).next() {
                return Err(format!("{} wins at {}", loser.name(), self.board.name(five)));
            }
            let Some(five) = self.fives(winner).next() else { return Ok(Reached::Choice) };
            let blocks = self.blocks(five);
            match blocks[..] {
                [] => return Ok(self.win_in(2)),
                [only] => self.play(Some(only)),
                _ => return Ok(Reached::Fork(blocks)),
            }
        }
    }

    fn win_in(&mut self, plies: usize) -> Reached {
        self.longest = self.longest.max(self.played.len() + plies);
        Reached::Win
    }

    fn check(&self, ply: Ply) -> Result<(), String> {
        let winner = self.winner.name();
        match ply {
            None if self.plies() != [None] => {
                Err(format!("{winner} passes, though it has a cell to play"))
            }
            Some(cell) if !self.allows(cell) => {
                let why = if self.position[cell].is_some() { "taken" } else { "forbidden" };
                Err(format!("{winner} plays {}, which is {why}", self.board.name(cell)))
            }
            _ => Ok(()),
        }
    }
}
