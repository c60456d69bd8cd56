//! Renju's forbidden moves, by the international rules.

use super::line::{run_beyond, run_length};
use super::{Board, Cell, Direction, Line, Position, Side};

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bans {
    pub overline: bool,
    pub double_four: bool,
    pub double_three: bool,
}

impl Bans {
    pub fn any(self) -> bool {
        self != Self::default()
    }

    /// In the order of [`Ban::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Ban> {
        Ban::ALL.into_iter().filter(move |&ban| self.contains(ban))
    }

    fn contains(self, ban: Ban) -> bool {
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

impl Line {
    /// The ban that forbids `side` the empty `cell`, if any.
    pub fn ban(&self, board: &Board, position: &Position, cell: Cell, side: Side) -> Option<Ban> {
        if !self.bans[side.index()].any() {
            return None;
        }
        let mut nearby = Nearby::default();
        for direction in Direction::ALL {
            for near in within_reach(board, position, cell, side, direction) {
                nearby.add(direction, u8::from(position[near].is_some()));
            }
        }
        let referee = || Referee { line: self, board, position: position.clone(), side };
        nearby.may_be_banned().then(|| referee().ban(cell, nearby.busy_axes()))?
    }

    /// Every cell that is forbidden to `side`, in reading order.
    pub fn forbidden(&self, board: &Board, position: &Position, side: Side) -> Vec<(Cell, Ban)> {
        if !self.bans[side.index()].any() {
            return Vec::new();
        }
        let mut nearby = vec![Nearby::default(); board.cell_count()];
        for stone in position.cells_of(side.stone()) {
            for direction in Direction::ALL {
                for near in within_reach(board, position, stone, side, direction) {
                    nearby[near.index()].add(direction, 1);
                }
            }
        }
        let mut referee = Referee { line: self, board, position: position.clone(), side };
        let suspects = board
            .cells()
            .filter(|&cell| nearby[cell.index()].may_be_banned() && position[cell].is_none());
        suspects
            .filter_map(|cell| Some((cell, referee.ban(cell, nearby[cell.index()].busy_axes())?)))
            .collect()
    }
}

/// The cells in one direction that could share a five of `side` with `cell`.
fn within_reach(
    board: &Board,
    position: &Position,
    cell: Cell,
    side: Side,
    direction: Direction,
) -> impl Iterator<Item = Cell> {
    let is_open = move |&near: &Cell| position[near] != Some(side.opponent().stone());
    board.ray(cell, direction).skip(1).take(4).take_while(is_open)
}

/// How many stones of one side are within reach of a cell, along each axis.
#[derive(Clone, Copy, Default)]
struct Nearby([u8; 4]);

impl Nearby {
    fn add(&mut self, direction: Direction, stones: u8) {
        self.0[direction as usize % 4] += stones;
    }

    /// The axes with stones enough for a three.
    fn busy_axes(self) -> impl Iterator<Item = Direction> + Clone {
        Direction::ALL
            .into_iter()
            .zip(self.0)
            .filter(|&(_, stones)| stones >= 2)
            .map(|(axis, _)| axis)
    }

    /// Every ban takes two other stones on each of two axes, or four on one.
    fn may_be_banned(self) -> bool {
        self.0.iter().map(|stones| stones / 2).sum::<u8>() >= 2
    }
}

/// Tries stones of one side on a copy of the position.
struct Referee<'a> {
    line: &'a Line,
    board: &'a Board,
    position: Position,
    side: Side,
}

impl Referee<'_> {
    /// `axes` are all those along which the stone could make a three or more.
    fn ban(&mut self, cell: Cell, axes: impl Iterator<Item = Direction> + Clone) -> Option<Ban> {
        let bans = self.line.bans[self.side.index()];
        let mut is_overline = false;
        for run in axes.clone().map(|axis| self.run(cell, axis)) {
            if self.line.run_wins(self.side, run) {
                return None;
            }
            is_overline |= run > 5 && bans.overline;
        }
        if is_overline {
            return Some(Ban::Overline);
        }
        self.with_stone(cell, |referee| {
            let (mut fours, mut threes) = (0, Vec::new());
            for axis in axes {
                match referee.fours(cell, axis) {
                    0 => threes.extend(
                        Some(referee.straight_four_cells(cell, axis))
                            .filter(|ends| *ends != [None; 2]),
                    ),
                    count => fours += count,
                }
            }
            if bans.double_four && fours >= 2 {
                return Some(Ban::DoubleFour);
            }
            (bans.double_three && referee.two_are_real(&threes)).then_some(Ban::DoubleThree)
        })
    }

    /// Whether two of these threes become straight fours by a stone that is itself allowed. Each
    /// call back to `ban` has laid a stone, so the limit on cells bounds the depth.
    fn two_are_real(&mut self, threes: &[[Option<Cell>; 2]]) -> bool {
        let axes = self.board.grid().axes().iter().copied();
        let mut is_allowed =
            |&next: &Cell| !self.wins_at(next) && self.ban(next, axes.clone()).is_none();
        threes.len() >= 2
            && threes
                .iter()
                .filter(|ends| ends.iter().flatten().any(&mut is_allowed))
                .nth(1)
                .is_some()
    }

    /// The cells that turn a three through the stone on `cell` into a straight four.
    fn straight_four_cells(&mut self, cell: Cell, axis: Direction) -> [Option<Cell>; 2] {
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
        ends.filter(|&end| self.line.run_wins(self.side, self.run(end, axis))).count()
    }

    /// The empty cells at the two ends of the run through `cell`.
    fn open_ends(&self, cell: Cell, axis: Direction) -> [Option<Cell>; 2] {
        [axis, axis.opposite()]
            .map(|way| run_beyond(self.board, &self.position, cell, self.side, way).1)
    }

    fn run(&self, cell: Cell, axis: Direction) -> usize {
        run_length(self.board, &self.position, cell, self.side, axis)
    }

    fn wins_at(&self, cell: Cell) -> bool {
        self.line.wins_at(self.board, &self.position, cell, self.side)
    }

    fn with_stone<T>(&mut self, cell: Cell, judge: impl FnOnce(&mut Self) -> T) -> T {
        self.position[cell] = Some(self.side.stone());
        let judgement = judge(self);
        self.position[cell] = None;
        judgement
    }
}
