//! The geometry that the evaluation goes by.
#![expect(clippy::cast_precision_loss, reason = "coordinates are small")]

use std::collections::BTreeMap;

use crate::model::{Board, Cell, Direction, Grid};
use crate::search::bitboard::machine::{Bits, Machine};

/// Which cells are neighbours, along the directions in which pieces move.
pub struct Geometry<const N: usize> {
    directions: Vec<Direction>,
    /// For each distance between two neighbours' bits: the cells that have a neighbour there.
    links: Vec<(u32, Bits<N>)>,
    /// One bit for each cell, and what to XOR a position with so that it means "occupied".
    cells: Bits<N>,
    invert: Bits<N>,
}

impl<const N: usize> Geometry<N> {
    pub fn new(machine: &Machine<N>) -> Self {
        let (board, encoding) = (machine.ground.board, &machine.encoding);
        let is_used = |way: &Direction| {
            machine.ground.moves.iter().any(|played| {
                way.offset(board.grid()).is_some_and(|step| [step, -step].contains(&played.stride))
            })
        };
        let directions: Vec<_> = Direction::ALL.into_iter().filter(is_used).collect();
        let bit = |cell| encoding.test(cell, None).0;
        let mut links = BTreeMap::new();
        for cell in board.cells() {
            for neighbour in directions.iter().filter_map(|&way| board.neighbour(cell, way)) {
                let offset = (bit(neighbour) + Bits::<N>::SIZE - bit(cell)) % Bits::<N>::SIZE;
                links.entry(offset as u32).or_insert(Bits::ZERO).set(bit(cell));
            }
        }
        let (cells, invert) =
            (board.cells().map(bit).collect(), encoding.mask(board.cells(), None));
        Self { directions, links: links.into_iter().collect(), cells, invert }
    }

    /// How many sides of a cell face another cell, and how many the edge.
    pub fn sides(&self, board: &Board, cell: Cell) -> (usize, usize) {
        let open = self.directions.iter().filter_map(|&way| board.neighbour(cell, way)).count();
        (open, self.directions.len() - open)
    }

    /// How many sides of pieces touch another piece, and how many pieces touch none.
    #[inline(always)]
    pub fn company(&self, state: &Bits<N>) -> (u32, u32) {
        let occupied = (*state ^ self.invert) & self.cells;
        let (mut touching, mut accompanied) = (0, Bits::ZERO);
        for (offset, cells) in &self.links {
            let beside = occupied.rotate_right(*offset) & *cells & occupied;
            touching += beside.count();
            accompanied = accompanied | beside;
        }
        (touching, (occupied ^ accompanied).count())
    }

    /// The empty cells, beyond one a gap, that it takes to join all pieces into one group.
    #[inline(always)]
    pub fn gaps(&self, state: &Bits<N>) -> u32 {
        const WIDEST: u32 = 8;
        let mut apart = (*state ^ self.invert) & self.cells;
        let mut joined = apart.lowest();
        let (mut reach, mut distance, mut gaps) = (joined, 0, 0);
        apart = apart ^ joined;
        while !apart.is_zero() && distance < WIDEST {
            let from = reach;
            for (offset, cells) in &self.links {
                reach = reach | (from.rotate_right(*offset) & *cells);
            }
            distance += 1;
            let met = reach & apart;
            if distance > 1 && !met.is_zero() {
                gaps += distance - 2;
                (joined, apart) = (joined | met, apart ^ met);
                (reach, distance) = (joined, 0);
            }
        }
        gaps + distance
    }
}

/// A cell's place in the plane, with neighbours one apart.
pub fn place(board: &Board, cell: Cell) -> [f32; 2] {
    let point = board.point(cell);
    let (row, column) = (point.row as f32, point.column as f32);
    match board.grid() {
        Grid::Square => [column, row],
        Grid::Hex => [column - row / 2.0, row * 0.75f32.sqrt()],
    }
}

pub fn squared_distance(board: &Board, a: Cell, b: Cell) -> f32 {
    let (a, b) = (place(board, a), place(board, b));
    (a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)
}

/// It is 0 if there is no other.
pub fn steps_to_nearest(board: &Board, cell: Cell, others: impl Iterator<Item = Cell>) -> f32 {
    let from = board.point(cell);
    let steps = others.map(|other| {
        let to = board.point(other);
        let (rows, columns) = (from.row.abs_diff(to.row), from.column.abs_diff(to.column));
        let along_diagonal =
            board.grid() == Grid::Hex && (from.row < to.row) == (from.column < to.column);
        if along_diagonal { rows.max(columns) } else { rows + columns }
    });
    steps.min().unwrap_or(0) as f32
}
