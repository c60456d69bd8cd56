//! Finds gravity in a task's operators.

use crate::model::{Cell, Contents, Effect, Grid, Line, Offset, Point, Write};
use crate::search::engines::alphabeta::{is_open, is_stone, open_to_both, require, single_moves};
use crate::search::task::{Ending, Hindrance, Operator, Task, Test};

/// A board on which each side drops its stones, until one has a line.
#[derive(Clone)]
pub struct Columns {
    pub width: u32,
    pub height: u32,
    pub line: Line,
    /// Each cell that may hold a stone, with its bit. A column runs up from its lowest bit, and has
    /// a spare bit on top.
    pub bits: Vec<(Cell, u32)>,
}

impl Columns {
    pub fn of(task: &Task) -> Result<Self, Hindrance> {
        single_moves(task)?;
        task.require(is_stone, "does more than drop a stone")?;
        let &[Ending { test: Test::Line(line), loses: false }] = &task.endings[..] else {
            return Err("the goal is not just to make one line".into());
        };
        let (board, bans) = (task.board, line.bans.iter().any(|bans| bans.any()));
        require(!line.unblocked && !bans, "a line must be `unblocked`, or `forbid` bans some")?;
        require(line.length > 1, "one stone wins")?;
        require(board.is_plain(), "the board has walls, or wraps")?;
        require(board.grid() == Grid::Square, "the grid is not square")?;
        let ways = std::iter::successors(Some(Offset::new(1, 0)), |way| Some(way.turned()));
        let falling =
            |&down: &Offset| task.operators.iter().filter(|own| falls(task, own, down)).count();
        let down = ways.take(4).max_by_key(falling).unwrap_or(Offset::ZERO);
        task.require(
            |own| falls(task, own, down),
            "does not always let a stone fall the same way",
        )?;
        open_to_both(task)?;
        let (rows, columns) = (board.rows(), board.columns());
        let (width, height) = if down.rows == 0 { (rows, columns) } else { (columns, rows) };
        let bit = |cell| {
            let Point { row, column } = board.point(cell);
            let (across, along) = if down.rows == 0 { (row, column) } else { (column, row) };
            let level = if down.rows + down.columns > 0 { height - 1 - along } else { along };
            (cell, (across * (height + 1) + level) as u32)
        };
        let cells = board.cells().filter(|cell| task.held[cell.index()] != Contents::EMPTY);
        Ok(Self {
            width: width as u32,
            height: height as u32,
            line,
            bits: cells.map(bit).collect(),
        })
    }

    pub fn bit_count(&self) -> u32 {
        self.width * (self.height + 1)
    }
}

/// Whether all that a stone needs is that the cell below it, if that is yet to be filled, is so.
fn falls(task: &Task, stone: &Operator, down: Offset) -> bool {
    let below = stone.writes().filter_map(|own| task.board.shifted(own.at, down));
    let filled = |cell: Cell| (cell, task.held[cell.index()] - Contents::EMPTY);
    // No stone floats, so the cells above an empty one are empty.
    let up = |&cell: &Cell| task.board.shifted(cell, -down).filter(|&own| is_open(task, own));
    let column = || std::iter::successors(stone.writes().next().map(|own| own.at), up);
    let is_implied =
        |own: &Effect<Cell>| own.needs.contains(None) && column().any(|it| it == own.at);
    let tests = stone.effects.iter().filter(|own| own.write == Write::Keep && !is_implied(own));
    tests.map(|own| (own.at, own.needs)).eq(below.filter(|&cell| is_open(task, cell)).map(filled))
}
