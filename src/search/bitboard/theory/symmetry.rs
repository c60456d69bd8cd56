//! The turns and reflections that map the board, and its moves, onto themselves.

use rustc_hash::FxHashMap;

use super::{Ground, GroundMove};
use crate::model::{Board, Cell, Change, Grid, Point, Position};

#[derive(Clone, Debug)]
pub struct Symmetry {
    cells: Vec<Cell>,
    moves: Vec<usize>,
    /// It maps jumps to jumps, so it keeps the number of moves in a solution.
    pub keeps_jumps: bool,
}

impl Symmetry {
    pub fn cell(&self, cell: Cell) -> Cell {
        self.cells[cell.index()]
    }

    /// The image of one of [`Ground::moves`].
    pub fn move_index(&self, index: usize) -> usize {
        self.moves[index]
    }

    pub fn is_identity(&self) -> bool {
        self.cells.is_sorted()
    }

    pub fn image(&self, position: &Position) -> Position {
        let mut image = Position::empty(self.cells.len());
        for (cell, kind) in position.pieces() {
            image[self.cell(cell)] = Some(kind);
        }
        image
    }

    pub fn keeps(&self, position: &Position) -> bool {
        position.pieces().all(|(cell, kind)| position[self.cell(cell)] == Some(kind))
    }
}

pub(super) fn of(ground: &Ground) -> Vec<Symmetry> {
    let mapped = |played: &GroundMove, cells: &[Cell]| {
        let map = |change: &Change| Change { cell: cells[change.cell.index()], ..*change };
        let mut changes: Vec<_> = played.changes.iter().map(map).collect();
        changes.sort_unstable();
        changes
    };
    let maps = board_maps(ground.board);
    let index_of: FxHashMap<_, _> =
        ground.moves.iter().map(|played| mapped(played, &maps[0])).zip(0usize..).collect();
    let symmetries = maps.into_iter().filter_map(|cells| {
        let images =
            ground.moves.iter().map(|played| index_of.get(&mapped(played, &cells)).copied());
        let moves: Vec<_> = images.collect::<Option<_>>()?;
        let keeps_jumps = ground
            .moves
            .iter()
            .zip(&moves)
            .all(|(played, &image)| played.is_jump == ground.moves[image].is_jump);
        Some(Symmetry { cells, moves, keeps_jumps })
    });
    symmetries.collect()
}

/// The distinct ways to lay the board on itself, the identity first.
fn board_maps(board: &Board) -> Vec<Vec<Cell>> {
    let signed = |Point { row, column }| (row.cast_signed(), column.cast_signed());
    let mut points: Vec<_> = board.cells().map(|cell| signed(board.point(cell))).collect();
    let home = corner(&points);
    let turns = if board.grid() == Grid::Hex { 6 } else { 4 };
    let mut maps = Vec::new();
    for step in 1..=2 * turns {
        let moved = corner(&points);
        let map = points.iter().map(|&(row, column)| {
            let row = (row - moved.0 + home.0).cast_unsigned();
            board.cell_at(Point { row, column: (column - moved.1 + home.1).cast_unsigned() })
        });
        maps.extend(map.collect::<Option<Vec<_>>>().filter(|map| !maps.contains(map)));
        for (row, column) in &mut points {
            (*row, *column) = match board.grid() {
                _ if step == turns => (*column, *row),
                Grid::Square => (*column, -*row),
                Grid::Hex => (*column, *column - *row),
            };
        }
    }
    maps
}

fn corner(points: &[(isize, isize)]) -> (isize, isize) {
    points
        .iter()
        .fold((isize::MAX, isize::MAX), |least, point| (least.0.min(point.0), least.1.min(point.1)))
}
