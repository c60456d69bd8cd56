//! A position as one bitboard for each kind of piece, end to end in 128 bits.

use crate::model::{Cell, Content, Contents, Position, Puzzle};
use crate::search::alphabeta::raster::Raster;
use crate::search::alphabeta::word::Word;

const MAX_KINDS: usize = 7;

/// The empty cells, and then those of each kind.
pub type Planes = [u64; MAX_KINDS + 1];

#[derive(Clone)]
pub struct Packing {
    pub raster: Raster,
    pub kinds: u32,
    cells: u64,
}

pub fn plane(content: Content) -> usize {
    content.map_or(0, |kind| kind.index() + 1)
}

/// A bit for each plane.
pub fn planes_of(contents: Contents) -> u64 {
    u64::of(
        contents.iter().map(plane).filter(|&plane| plane <= MAX_KINDS).map(|plane| plane as u32),
    )
}

impl Packing {
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let (raster, kinds) = (Raster::new(puzzle.board()), puzzle.pieces().len());
        let fits = kinds <= MAX_KINDS && raster.points() as usize * kinds.max(2) <= 128;
        (fits && puzzle.blocks().kinds() == Contents::NONE).then(|| Self {
            cells: raster.set(puzzle.board().cells()),
            raster,
            kinds: kinds as u32,
        })
    }

    pub fn bit_count(&self) -> u32 {
        self.kinds * self.raster.points()
    }

    pub fn piece(&self, cell: Cell, content: Content) -> u128 {
        let start = |kind: usize| kind as u32 * self.raster.points();
        content.map_or(0, |kind| 1 << (start(kind.index()) + self.raster.bit(cell)))
    }

    pub fn pack(&self, position: &Position) -> u128 {
        position.pieces().fold(0, |pieces, (cell, kind)| pieces | self.piece(cell, Some(kind)))
    }

    #[inline(always)]
    pub fn planes(&self, mut pieces: u128) -> Planes {
        let mut planes = Planes::default();
        planes[0] = self.cells;
        for kind in 1..=(self.kinds as usize).min(MAX_KINDS) {
            planes[kind] = pieces as u64 & self.cells;
            planes[0] ^= planes[kind];
            pieces >>= self.raster.points();
        }
        planes
    }

    /// With one more bit of information. Where the word is full, that goes with the first three
    /// cells of the first two kinds, which fill only 27 of their 64 patterns.
    #[inline(always)]
    pub fn key(&self, pieces: u128, extra: bool) -> u128 {
        if self.bit_count() < 128 {
            return pieces << 1 | u128::from(extra);
        }
        let points = self.raster.points();
        let digits = |bits: u128| (bits & 1) + 3 * (bits >> 1 & 1) + 9 * (bits >> 2 & 1);
        let number = 2 * (digits(pieces) + 2 * digits(pieces >> points)) + u128::from(extra);
        pieces & !(7 | 7 << points) | number & 7 | number >> 3 << points
    }
}
