use super::{Ground, Symmetry};
use crate::model::{Cell, Goal, Kind, Position};

/// What one search looks for.
#[derive(Clone, Debug)]
pub enum Aim {
    /// Any of these positions, which all hold the same number of pieces.
    Positions(Vec<Position>),
    /// This many pieces and no others.
    Count { kind: Kind, count: usize },
    /// No more than this many pieces of a kind, beside any others.
    AtMost { kind: Kind, count: usize },
    /// Any piece on one of these cells.
    Reach(Vec<Cell>),
}

impl Aim {
    /// For a puzzle that suits this engine. `Err` holds the kind of [`Goal::Fewest`], which takes a series of searches.
    pub fn of(ground: &Ground, goal: &Goal) -> Result<Self, Kind> {
        let kind = goal.kinds().kinds().next().unwrap_or(Kind::new(0));
        Ok(match goal {
            &Goal::Count { count, .. } => Self::count(ground, kind, count),
            Goal::LastAt { cells, .. } => {
                Self::Positions(cells.iter().map(|&cell| ground.lone(cell, kind)).collect())
            }
            Goal::Gone(_) if ground.kinds == 1 => Self::Count { kind, count: 0 },
            Goal::Gone(_) => Self::AtMost { kind, count: 0 },
            Goal::Reach { cells } | Goal::At { cells, .. } => Self::Reach(cells.clone()),
            _ => Self::Positions(vec![goal.target().ok_or(kind)?]),
        })
    }

    pub fn count(ground: &Ground, kind: Kind, count: usize) -> Self {
        match count {
            1 => {
                Self::Positions(ground.board.cells().map(|cell| ground.lone(cell, kind)).collect())
            }
            _ => Self::Count { kind, count },
        }
    }

    /// For a start that has at least `count` pieces of this kind.
    pub fn at_most(ground: &Ground, kind: Kind, count: usize) -> Self {
        // Pieces that go one at a time pass through every count, and parity knows of exact counts.
        if ground.kinds == 1 && ground.slope == Some(-1) {
            Self::count(ground, kind, count)
        } else {
            Self::AtMost { kind, count }
        }
    }

    /// How many pieces are left at the end, if that is fixed.
    pub fn piece_count(&self) -> Option<usize> {
        match self {
            Self::Positions(targets) => Some(targets.first().map_or(0, Position::piece_count)),
            Self::Count { count, .. } => Some(*count),
            Self::AtMost { .. } | Self::Reach(_) => None,
        }
    }

    pub fn is_kept_by(&self, symmetry: &Symmetry) -> bool {
        match self {
            Self::Positions(targets) => {
                let pieces = |target: &Position| target.pieces().collect::<Vec<_>>();
                let all: rustc_hash::FxHashSet<_> = targets.iter().map(pieces).collect();
                targets.iter().all(|target| all.contains(&pieces(&symmetry.image(target))))
            }
            Self::Reach(cells) => cells.iter().all(|&cell| cells.contains(&symmetry.cell(cell))),
            Self::Count { .. } | Self::AtMost { .. } => true,
        }
    }
}
