//! Which bit stands for which content of which cell.
//!
//! With one kind of piece a cell is one bit. With more it has a bit for each kind and one for
//! "empty", so that a rule tests one bit a cell either way.
//!
//! Any encoding is correct. A fast one puts neighbours a fixed distance apart around the ring of
//! bits, so that one rotation tests a rule everywhere at once. Because the ring wraps, even a
//! cross or a diamond that is nine cells wide can fit one word.

use super::Bits;
use crate::model::{Board, Cell, Content, Kind, Position};

pub struct Encoding<const N: usize> {
    kinds: usize,
    /// The first of each cell's consecutive bits.
    first_bits: Vec<usize>,
}

/// How many bits a position takes.
fn bits_needed(board: &Board, kinds: usize) -> usize {
    board.cell_count() * bits_per_cell(kinds)
}

fn bits_per_cell(kinds: usize) -> usize {
    if kinds == 1 { 1 } else { kinds + 1 }
}

impl<const N: usize> Encoding<N> {
    pub fn fits(board: &Board, kinds: usize) -> bool {
        bits_needed(board, kinds) <= Bits::<N>::SIZE
    }

    pub fn new(board: &Board, kinds: usize) -> Self {
        let width = bits_per_cell(kinds);
        let size = Bits::<N>::SIZE;
        let lattice = |(across, down): (usize, usize)| {
            let points = board.cells().map(|cell| board.point(cell));
            points.map(move |point| (point.column * across + point.row * down) % size)
        };
        let is_free_of_overlap = |strides: &(usize, usize)| {
            let mut taken = Bits::<N>::ZERO;
            lattice(*strides).flat_map(|first| first..first + width).all(|bit| {
                let free = !taken.get(bit);
                taken.set(bit);
                free
            })
        };
        let mut strides = [1, 2, 4, 8].into_iter().flat_map(|across| {
            (0..size.min(1024)).map(move |extra| (across * width, board.columns() * width + extra))
        });
        let first_bits = match strides.find(is_free_of_overlap) {
            Some(strides) => lattice(strides).collect(),
            None => (0..board.cell_count()).map(|index| index * width).collect(),
        };
        Self { kinds, first_bits }
    }

    /// The bit that tells whether `cell` holds `content`, and its value if so.
    pub fn test(&self, cell: Cell, content: Content) -> (usize, bool) {
        let plane = content.map_or(self.kinds, Kind::index) % bits_per_cell(self.kinds);
        let bit = (self.first_bits[cell.index()] + plane) % Bits::<N>::SIZE;
        (bit, content.is_some() || self.kinds > 1)
    }

    /// The bit that is set when `cell` holds `content`, if one is.
    pub fn bit(&self, cell: Cell, content: Content) -> Option<usize> {
        let (bit, value) = self.test(cell, content);
        value.then_some(bit)
    }

    /// The bits that are set when these cells hold `content`.
    pub fn mask(&self, cells: impl Iterator<Item = Cell>, content: Content) -> Bits<N> {
        cells.filter_map(|cell| self.bit(cell, content)).collect()
    }

    pub fn kinds(&self) -> impl Iterator<Item = Content> + Clone + use<N> {
        (0..self.kinds).map(|kind| Some(Kind::new(kind)))
    }

    /// The bits of every piece that could stand on these cells.
    pub fn any_piece(&self, cells: impl Iterator<Item = Cell>) -> Bits<N> {
        cells.flat_map(|cell| self.kinds().filter_map(move |kind| self.bit(cell, kind))).collect()
    }

    pub fn encode(&self, position: &Position) -> Bits<N> {
        self.cells().filter_map(|cell| self.bit(cell, position[cell])).collect()
    }

    pub fn decode(&self, state: &Bits<N>) -> Position {
        let content =
            |cell| self.kinds().find(|&kind| state.get(self.test(cell, kind).0)).flatten();
        Position::new(self.cells().map(content).collect())
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<N> {
        (0..self.first_bits.len()).map(Cell::new)
    }
}
