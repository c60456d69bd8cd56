use super::{Cell, Content, Direction};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Step(Step),
    Stone(Cell),
}

/// One rule laid on the board, from its pattern's first cell to its last: a single jump, say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Step {
    pub from: Cell,
    pub to: Cell,
    /// An index into [`Solitaire::rules`](super::Solitaire::rules).
    pub rule: usize,
    pub direction: Direction,
}

/// Why a move cannot be played now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Illegal {
    Mismatch {
        cell: Cell,
        needs: Content,
        holds: Content,
    },
    Occupied(Cell),
    GameOver,
    /// A stone in a one-player puzzle, or a step in a two-player game.
    OtherGame,
}
