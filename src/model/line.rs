//! Stones in a line.

use super::{Bans, Board, Cell, Direction, Position, Side};

/// The line that ends a game, and the bans that go with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    pub length: usize,
    /// A longer line does not count.
    pub exact: bool,
    /// A line of just that length does not count between two opposing stones.
    pub unblocked: bool,
    /// Indexed by [`Side::index`].
    pub bans: [Bans; 2],
}

/// The cells of a line of the least length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Window {
    pub cells: Vec<Cell>,
    /// The cell just past each end, unless there is none or it is one of the line's own.
    pub beyond: [Option<Cell>; 2],
}

impl Line {
    /// Every place where it fits on the board.
    pub fn windows(&self, board: &Board) -> Vec<Window> {
        let window = |first, axis: Direction| {
            let cells: Vec<_> = board.ray(first, axis).take(self.length).collect();
            let last = *cells.get(self.length - 1)?;
            let beyond = [board.neighbour(first, axis.opposite()), board.neighbour(last, axis)];
            let beyond = beyond.map(|end| end.filter(|end| !cells.contains(end)));
            Some(Window { cells, beyond })
        };
        let axes = board.grid().axes();
        let at = |first| axes.iter().filter_map(move |&axis| window(first, axis));
        board.cells().flat_map(at).collect()
    }

    /// Whether an unbroken run of this many stones is long enough for `side`, and not too long.
    pub fn run_wins(&self, side: Side, run: usize) -> bool {
        let longer_wins = !self.exact && !self.bans[side.index()].overline;
        run == self.length || (run > self.length && longer_wins)
    }

    /// Whether a stone of `side` on `cell`, there already or not, is part of a winning line.
    pub fn wins_at(&self, board: &Board, position: &Position, cell: Cell, side: Side) -> bool {
        let mut axes = board.grid().axes().iter();
        axes.any(|&axis| self.wins_along(board, position, cell, side, axis))
    }

    /// Each winning run of `side`, in reading order.
    pub fn runs(&self, board: &Board, position: &Position, side: Side) -> Vec<Vec<Cell>> {
        let mut lines = Vec::new();
        for_each_run(board, position, side, self.length, |first, axis, run| {
            if self.wins_along(board, position, first, side, axis) {
                lines.push(board.ray(first, axis).take(run).collect());
            }
        });
        lines
    }

    /// The empty cells on which `side` would win at once, in reading order.
    pub fn winning_moves(&self, board: &Board, position: &Position, side: Side) -> Vec<Cell> {
        if self.length == 1 {
            return position
                .empty_cells()
                .filter(|&cell| self.wins_at(board, position, cell, side))
                .collect();
        }
        let mut cells = Vec::new();
        // A winning stone joins at most two runs, so one of them is half of the rest.
        for_each_run(board, position, side, self.length / 2, |first, axis, run| {
            let ends = [board.neighbour(first, axis.opposite()), board.ray(first, axis).nth(run)];
            let wins = |end| self.wins_along(board, position, end, side, axis);
            cells.extend(
                ends.into_iter().flatten().filter(|&end| position[end].is_none() && wins(end)),
            );
        });
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    /// The winning cells of `side` that would join its stone on `cell`. Every other winning cell
    /// was one before that stone was placed.
    pub fn winning_moves_beside(
        &self,
        board: &Board,
        position: &Position,
        cell: Cell,
        side: Side,
    ) -> Vec<Cell> {
        let mut cells = Vec::new();
        for &axis in board.grid().axes() {
            let ways = [axis, axis.opposite()];
            let runs = ways.map(|way| run_beyond(board, position, cell, side, way));
            let joined = runs[0].0 + runs[1].0 + 2;
            for (way, (_, end)) in ways.into_iter().zip(runs) {
                let run = |end| joined + run_beyond(board, position, end, side, way).0;
                let wins = |&end: &Cell| {
                    self.run_wins(side, run(end))
                        && self.wins_along(board, position, end, side, axis)
                };
                cells.extend(end.filter(wins));
            }
        }
        cells
    }

    /// Whether a stone of `side` on `cell`, there already or not, makes a line along `axis`.
    fn wins_along(
        &self,
        board: &Board,
        position: &Position,
        cell: Cell,
        side: Side,
        axis: Direction,
    ) -> bool {
        let ways = [axis, axis.opposite()];
        let beyond = ways.map(|way| run_beyond(board, position, cell, side, way).0);
        let is_blocked = |(way, stones): (Direction, usize)| {
            let end = board.ray(cell, way).nth(stones + 1);
            end.is_some_and(|end| position[end] == Some(side.opponent().stone()))
        };
        if is_ring(board, cell, axis, beyond[0] + 1) {
            return self.run_wins(side, beyond[0] + 1);
        }
        let run = beyond[0] + 1 + beyond[1];
        self.run_wins(side, run)
            && !(self.unblocked
                && run == self.length
                && ways.into_iter().zip(beyond).all(is_blocked))
    }
}

/// Whether so many steps from `cell` lead back to it.
fn is_ring(board: &Board, cell: Cell, axis: Direction, steps: usize) -> bool {
    let last = || board.ray(cell, axis).nth(steps - 1);
    board.wraps() && last().and_then(|last| board.neighbour(last, axis)) == Some(cell)
}

/// Visits each run of `side` of `least` stones or more, with its first cell, axis and length.
fn for_each_run(
    board: &Board,
    position: &Position,
    side: Side,
    least: usize,
    mut visit: impl FnMut(Cell, Direction, usize),
) {
    let own = |cell: Cell| position[cell] == Some(side.stone());
    for first in position.cells_of(side.stone()) {
        for &axis in board.grid().axes() {
            // Most stones fail this test, so it comes first.
            let is_long_enough = board.ray(first, axis).nth(least - 1).is_some_and(own);
            // A run that goes all the way round starts on its first cell in reading order.
            let starts_ring = || {
                let later = board.ray(first, axis).take_while(|&cell| own(cell) && cell >= first);
                board.wraps() && is_ring(board, first, axis, later.count())
            };
            if is_long_enough
                && (!board.neighbour(first, axis.opposite()).is_some_and(own) || starts_ring())
            {
                let run = 1 + run_beyond(board, position, first, side, axis).0;
                if run >= least {
                    visit(first, axis, run);
                }
            }
        }
    }
}

/// How many stones of `side` follow `cell` in this direction without a break, and the cell after
/// them if it is empty.
pub(super) fn run_beyond(
    board: &Board,
    position: &Position,
    cell: Cell,
    side: Side,
    direction: Direction,
) -> (usize, Option<Cell>) {
    let (mut last, mut stones) = (cell, 0);
    while let Some(next) = board.neighbour(last, direction).filter(|&next| next != cell) {
        match position[next] {
            None => return (stones, Some(next)),
            Some(stone) if stone == side.stone() => (last, stones) = (next, stones + 1),
            Some(_) => break,
        }
    }
    (stones, None)
}

/// The length of the run along `axis` that a stone of `side` on `cell` belongs to.
pub(super) fn run_length(
    board: &Board,
    position: &Position,
    cell: Cell,
    side: Side,
    axis: Direction,
) -> usize {
    let beyond = |direction| run_beyond(board, position, cell, side, direction).0;
    beyond(axis) + 1 + beyond(axis.opposite())
}
