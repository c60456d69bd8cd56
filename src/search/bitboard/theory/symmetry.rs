//! The turns and reflections that map the board, and its moves, onto themselves.

use rustc_hash::FxHashMap;

use super::Pace;
use super::ground::{Ground, scatter};
use crate::answer::Stop;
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

pub(super) fn of(ground: &Ground, pace: &mut Pace) -> Result<Vec<Symmetry>, Stop> {
    let key = |changes: &mut dyn Iterator<Item = Change>| {
        let hashes = changes.map(|Change { cell, before, after }| scatter((cell, before, after)));
        hashes.fold(0, i64::wrapping_add)
    };
    let mut index_of = FxHashMap::default();
    for (index, played) in ground.moves.iter().enumerate() {
        pace.work(16)?;
        index_of.insert(key(&mut played.changes.iter().copied()), index);
    }
    let mut symmetries = Vec::new();
    'maps: for cells in ground.board.symmetries() {
        let (mut moves, mut keeps_jumps) = (Vec::new(), true);
        for (index, played) in ground.moves.iter().enumerate() {
            pace.work(16)?;
            let map = |change: &Change| Change { cell: cells.cell(change.cell), ..*change };
            let mut changes = played.changes.iter().map(map);
            let image = if symmetries.is_empty() {
                Some(&index)
            } else {
                index_of.get(&key(&mut changes.clone()))
            };
            let Some(&image) = image else { continue 'maps };
            let other = &ground.moves[image];
            if other.changes.len() != changes.len()
                || !changes.all(|change| other.changes.contains(&change))
            {
                continue 'maps;
            }
            keeps_jumps &= played.is_jump == other.is_jump;
            moves.push(image);
        }
        symmetries.push(Symmetry { cells, moves, keeps_jumps });
    }
    Ok(symmetries)
}
