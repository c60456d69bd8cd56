use super::{Grid, Offset};

/// A direction as seen in the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Right,
    Down,
    DownRight,
    DownLeft,
    Left,
    Up,
    UpLeft,
    UpRight,
}

use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};

impl Direction {
    pub const ALL: [Self; 8] = [Right, Down, DownRight, DownLeft, Left, Up, UpLeft, UpRight];

    pub fn name(self) -> &'static str {
        match self {
            Right => "right",
            Down => "down",
            DownRight => "down-right",
            DownLeft => "down-left",
            Left => "left",
            Up => "up",
            UpLeft => "up-left",
            UpRight => "up-right",
        }
    }

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 4) % 8]
    }

    /// The direction of which `offset` is one step.
    pub fn of(offset: Offset, grid: Grid) -> Option<Self> {
        Self::ALL.into_iter().find(|way| way.offset(grid) == Some(offset))
    }

    /// One step, if the grid has this direction.
    pub fn offset(self, grid: Grid) -> Option<Offset> {
        match (self, grid) {
            (Right, _) => Some(Offset::new(0, 1)),
            (DownRight, _) => Some(Offset::new(1, 1)),
            (Down, Grid::Square) | (DownLeft, Grid::Hex) => Some(Offset::new(1, 0)),
            (DownLeft, Grid::Square) => Some(Offset::new(1, -1)),
            (Down, Grid::Hex) => None,
            _ => self.opposite().offset(grid).map(|offset| -offset),
        }
    }
}

impl Grid {
    /// The forward direction of each axis along which stones make a line.
    pub fn axes(self) -> &'static [Direction] {
        match self {
            Self::Square => &[Right, Down, DownRight, DownLeft],
            Self::Hex => &[Right, DownRight, DownLeft],
        }
    }

    /// The directions of a move that names none.
    pub fn default_directions(self) -> &'static [Direction] {
        match self {
            Self::Square => &[Right, Down, Left, Up],
            Self::Hex => &[Right, DownRight, DownLeft, Left, UpLeft, UpRight],
        }
    }
}
