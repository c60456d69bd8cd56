use super::{
    Bans, Board, Cell, Direction, Foul, Grid, Illegal, Invalid, Position, Side, Status,
    invalid::require, limits,
};

/// The rules of a two-player game: place stones in turn, to make a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineGame {
    pub length: usize,
    /// A longer line does not win.
    pub exact: bool,
    /// Indexed by [`Side::index`].
    pub bans: [Bans; 2],
}

impl LineGame {
    /// Whether an unbroken run of this many stones wins for `side`.
    pub fn run_wins(&self, side: Side, run: usize) -> bool {
        let longer_wins = !self.exact && !self.bans[side.index()].overline;
        run == self.length || (run > self.length && longer_wins)
    }

    /// Whether a stone of `side` on `cell`, there already or not, is part of a winning line.
    pub fn wins_at(&self, board: &Board, position: &Position, cell: Cell, side: Side) -> bool {
        let mut axes = board.grid().axes().iter();
        axes.any(|&axis| self.run_wins(side, run_length(board, position, cell, side, axis)))
    }

    /// Each winning run of `side`, in reading order.
    pub fn lines(&self, board: &Board, position: &Position, side: Side) -> Vec<Vec<Cell>> {
        let mut lines = Vec::new();
        for_each_run(board, position, side, self.length, |first, axis, run| {
            if self.run_wins(side, run) {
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
            let wins = |end| self.run_wins(side, run_length(board, position, end, side, axis));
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
                cells.extend(end.filter(|&end| self.run_wins(side, run(end))));
            }
        }
        cells
    }

    pub fn status(&self, board: &Board, position: &Position) -> Status {
        if let Some(foul) = position.foul {
            return Status::Won(foul.side.opponent());
        }
        let has_line = |side: &Side| !self.lines(board, position, *side).is_empty();
        if let Some(winner) = Side::BOTH.into_iter().find(has_line) {
            Status::Won(winner)
        } else if self.has_allowed_cell(board, position) {
            Status::Ongoing
        } else {
            Status::Draw
        }
    }

    /// Whether the side to move has an empty cell that is not forbidden.
    pub fn has_allowed_cell(&self, board: &Board, position: &Position) -> bool {
        position.empty_cells().any(|cell| self.ban(board, position, cell, position.turn).is_none())
    }

    /// Plays a stone in a game that is still going on, and returns the status that follows.
    pub fn place(
        &self,
        board: &Board,
        position: &mut Position,
        cell: Cell,
    ) -> Result<Status, Illegal> {
        if position[cell].is_some() {
            return Err(Illegal::Occupied(cell));
        }
        let side = position.turn;
        position.foul = self.ban(board, position, cell, side).map(|ban| Foul { side, cell, ban });
        position[cell] = Some(side.stone());
        position.turn = side.opponent();
        Ok(if position.foul.is_some() {
            Status::Won(side.opponent())
        } else if self.wins_at(board, position, cell, side) {
            Status::Won(side)
        } else if self.has_allowed_cell(board, position) {
            Status::Ongoing
        } else {
            Status::Draw
        })
    }

    pub(super) fn validate(&self, board: &Board, start: &Position) -> Result<(), Invalid> {
        require((1..=limits::SIDE).contains(&self.length), "a line has from 1 to 64 stones")?;
        let is_five = self.length == 5 && !self.exact && board.grid() == Grid::Square;
        if !is_five && self.bans.iter().any(|bans| bans.any()) {
            return Err(Invalid::BansNeedFive);
        }
        if Side::BOTH.iter().all(|&side| !self.lines(board, start, side).is_empty()) {
            return Err(Invalid::BothHaveLines);
        }
        Ok(())
    }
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
            if is_long_enough && !board.neighbour(first, axis.opposite()).is_some_and(own) {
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
    while let Some(next) = board.neighbour(last, direction) {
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
