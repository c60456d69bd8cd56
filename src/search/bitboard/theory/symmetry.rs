//! The turns and reflections that map the board, and its moves, onto themselves.

use rustc_hash::FxHashMap;

use super::{Ground, GroundMove};
use crate::model::{self, Cell, Change, Position};

#[derive(Clone, Debug)]
pub struct Symmetry {
    cells: model::Symmetry,
    moves: Vec<usize>,
    /// It maps jumps to jumps, so it keeps the number of moves in a solution.
    pub keeps_jumps: bool,
}

impl Symmetry {
    /// The image of one of [`Ground::moves`].
    pub fn move_index(&self, index: usize) -> usize {
        self.moves[index]
    }

    pub fn is_identity(&self) -> bool {
        self.cells.is_identity()
    }

    pub fn cell(&self, cell: Cell) -> Cell {
        self.cells.cell(cell)
    }

    pub fn image(&self, position: &Position) -> Position {
        self.cells.image(position)
    }

    pub fn keeps(&self, position: &Position) -> bool {
        position.pieces().all(|(cell, kind)| position[self.cell(cell)] == Some(kind))
    }
}

pub(super) fn of(ground: &Ground) -> Vec<Symmetry> {
    let mapped = |played: &GroundMove, cells: &model::Symmetry| {
        let map = |change: &Change| Change { cell: cells.cell(change.cell), ..*change };
        let mut changes: Vec<_> = played.changes.iter().map(map).collect();
        changes.sort_unstable();
        changes
    };
    let maps = ground.board.symmetries();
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
