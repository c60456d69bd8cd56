//! Renju's forbidden moves, by the international rules.

use super::line::{run_length, stones_beyond};
use super::{Board, Cell, Direction, LineGame, Position, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ban {
    Overline,
    DoubleFour,
    DoubleThree,
}

impl Ban {
    pub const ALL: [Self; 3] = [Self::Overline, Self::DoubleFour, Self::DoubleThree];

    pub fn name(self) -> &'static str {
        match self {
            Self::Overline => "overline",
            Self::DoubleFour => "double-four",
            Self::DoubleThree => "double-three",
        }
    }
}

/// The bans that apply to one side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bans {
    pub overline: bool,
    pub double_four: bool,
    pub double_three: bool,
}

impl Bans {
    pub fn any(self) -> bool {
        self != Self::default()
    }

    pub fn contains(self, ban: Ban) -> bool {
        match ban {
            Ban::Overline => self.overline,
            Ban::DoubleFour => self.double_four,
            Ban::DoubleThree => self.double_three,
        }
    }
}

impl FromIterator<Ban> for Bans {
    fn from_iter<I: IntoIterator<Item = Ban>>(bans: I) -> Self {
        bans.into_iter().fold(Self::default(), |set, ban| match ban {
            Ban::Overline => Self { overline: true, ..set },
            Ban::DoubleFour => Self { double_four: true, ..set },
            Ban::DoubleThree => Self { double_three: true, ..set },
        })
    }
}

impl LineGame {
    /// The ban that forbids `side` the empty `cell`, if any.
    pub fn ban(&self, board: &Board, position: &Position, cell: Cell, side: Side) -> Option<Ban> {
        if !self.bans[side.index()].any() {
            return None;
        }
        let nearby = |direction| {
            let contents = board.ray(cell, direction).skip(1).take(4).map(|near| position[near]);
            contents
                .take_while(|&content| content != Some(side.opponent().stone()))
                .flatten()
                .count()
        };
        // Every ban takes four other stones close by, at least two on each of its axes.
        let axes = board.grid().axes().iter().map(|&axis| nearby(axis) + nearby(axis.opposite()));
        if axes.filter(|&stones| stones >= 2).sum::<usize>() < 4 {
            return None;
        }
        Referee { game: self, board, position: position.clone(), side }.ban(cell)
    }

    /// Every cell that is forbidden to `side`, in reading order.
    pub fn forbidden(&self, board: &Board, position: &Position, side: Side) -> Vec<(Cell, Ban)> {
        let cells = position.empty_cells();
        cells.filter_map(|cell| Some((cell, self.ban(board, position, cell, side)?))).collect()
    }
}

/// Tries stones of one side on a copy of the position.
struct Referee<'a> {
    game: &'a LineGame,
    board: &'a Board,
    position: Position,
    side: Side,
}

impl Referee<'_> {
    fn ban(&mut self, cell: Cell) -> Option<Ban> {
        let bans = self.game.bans[self.side.index()];
        let axes = self.board.grid().axes();
        if self.wins_at(cell) {
            return None;
        }
        if axes.iter().any(|&axis| self.run(cell, axis) > 5) {
            // Had it been allowed, this line would have won.
            return Some(Ban::Overline);
        }
        self.with_stone(cell, |referee| {
            let fours: usize = axes.iter().map(|&axis| referee.fours(cell, axis)).sum();
            if bans.double_four && fours >= 2 {
                return Some(Ban::DoubleFour);
            }
            (bans.double_three && referee.has_two_threes(cell)).then_some(Ban::DoubleThree)
        })
    }

    fn has_two_threes(&mut self, cell: Cell) -> bool {
        let mut candidates = [[None; 2]; 4];
        for (cells, &axis) in candidates.iter_mut().zip(self.board.grid().axes()) {
            *cells = self.straight_four_cells(cell, axis);
        }
        if candidates.iter().filter(|&&cells| cells != [None; 2]).count() < 2 {
            return false;
        }
        let mut is_allowed = |&next: &Cell| !self.wins_at(next) && self.ban(next).is_none();
        candidates
            .iter()
            .filter(|cells| cells.iter().flatten().any(&mut is_allowed))
            .nth(1)
            .is_some()
    }

    /// The cells that turn a three through the stone on `cell` into a straight four.
    fn straight_four_cells(&mut self, cell: Cell, axis: Direction) -> [Option<Cell>; 2] {
        if self.fours(cell, axis) > 0 {
            return [None; 2];
        }
        self.open_ends(cell, axis).map(|end| {
            end.filter(|&end| self.with_stone(end, |referee| referee.is_straight_four(cell, axis)))
        })
    }

    fn fours(&self, cell: Cell, axis: Direction) -> usize {
        if self.is_straight_four(cell, axis) { 1 } else { self.winning_ends(cell, axis) }
    }

    fn is_straight_four(&self, cell: Cell, axis: Direction) -> bool {
        self.run(cell, axis) == 4 && self.winning_ends(cell, axis) == 2
    }

    fn winning_ends(&self, cell: Cell, axis: Direction) -> usize {
        let ends = self.open_ends(cell, axis).into_iter().flatten();
        ends.filter(|&end| self.game.run_wins(self.side, self.run(end, axis))).count()
    }

    /// The empty cells at the two ends of the run through `cell`.
    fn open_ends(&self, cell: Cell, axis: Direction) -> [Option<Cell>; 2] {
        [axis, axis.opposite()].map(|direction| {
            let stones = stones_beyond(self.board, &self.position, cell, self.side, direction);
            let end = self.board.ray(cell, direction).nth(stones + 1)?;
            self.position[end].is_none().then_some(end)
        })
    }

    fn run(&self, cell: Cell, axis: Direction) -> usize {
        run_length(self.board, &self.position, cell, self.side, axis)
    }

    fn wins_at(&self, cell: Cell) -> bool {
        self.game.wins_at(self.board, &self.position, cell, self.side)
    }

    fn with_stone<T>(&mut self, cell: Cell, judge: impl FnOnce(&mut Self) -> T) -> T {
        self.position[cell] = Some(self.side.stone());
        let judgement = judge(self);
        self.position[cell] = None;
        judgement
    }
}
