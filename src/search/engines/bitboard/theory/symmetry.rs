//! The turns and reflections that map the board, and its moves, onto themselves.

use super::Ground;
use crate::answer::Stop;
use crate::model::{self, Cell, Change, Position};
use crate::search::base::Budget;
use crate::search::task::symmetry;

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

pub(super) fn of(ground: &Ground, budget: &Budget) -> Result<Vec<Symmetry>, Stop> {
    let image = |map: &model::Symmetry, index: usize| {
        let changes = ground.moves[index].changes.iter();
        let mut image: Vec<_> =
            changes.map(|own| Change { cell: map.cell(own.cell), ..*own }).collect();
        image.sort_unstable();
        image
    };
    let found = symmetry::find(ground.board.symmetries(), ground.moves.len(), image, budget)?;
    let symmetry = |(cells, moves): (_, Vec<usize>)| {
        let mut pairs = ground.moves.iter().zip(&moves);
        let keeps_jumps = pairs.all(|(own, &image)| own.is_jump == ground.moves[image].is_jump);
        Symmetry { cells, moves, keeps_jumps }
    };
    Ok(found.into_iter().map(symmetry).collect())
}
