use super::{Cell, Kind, Position};

/// The goal of a one-player puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Exactly `count` pieces are left, anywhere, all of this kind.
    Count { kind: Kind, count: usize },
    /// One piece is left, of this kind, on one of these cells.
    LastAt { kind: Kind, cells: Vec<Cell> },
    /// As few pieces of this kind as possible are left.
    Fewest { kind: Kind },
    /// Any piece stands on one of these cells.
    Reach { cells: Vec<Cell> },
    /// Exactly this position.
    Exact(Position),
}

impl Goal {
    /// Never true of [`Goal::Fewest`], which no position can be seen to meet.
    pub fn is_met(&self, position: &Position) -> bool {
        match self {
            Self::Count { kind, count } => {
                position.piece_count() == *count && position.count(*kind) == *count
            }
            Self::LastAt { kind, cells } => {
                position.piece_count() == 1
                    && cells.iter().any(|&cell| position[cell] == Some(*kind))
            }
            Self::Fewest { .. } => false,
            Self::Reach { cells } => cells.iter().any(|&cell| position[cell].is_some()),
            Self::Exact(target) => position.contents() == target.contents(),
        }
    }

    /// The pieces left: all of them, or those that [`Goal::Fewest`] counts.
    pub fn pegs_left(&self, position: &Position) -> usize {
        match self {
            Self::Fewest { kind } => position.count(*kind),
            _ => position.piece_count(),
        }
    }
}
