//! Games in which each move fills some empty cells, and the last move wins.
//!
//! A position is its empty cells that a tile could still cover. A side wins if the moves that it is
//! sure of outnumber all that the other could still make.

mod dominoes;
mod packing;
mod polyominoes;
mod tile;

pub use dominoes::Dominoes;
pub use polyominoes::Polyominoes;
pub use tile::Tiles;

use super::game::{Game, Node};
use super::images::Images;
use super::raster::Raster;
use super::score::{Bounds, Score};
use super::word::Word;
use crate::model::{Position, Puzzle, Side};

/// How a set of tiles is laid and counted.
pub trait Tiling<W>: Sync {
    /// Gives the cells of each move, for as long as `visit` wants more.
    fn moves(&self, empty: W, side: Side, visit: impl FnMut(W) -> bool);

    /// The cells that some move covers.
    fn live(&self, empty: W) -> W;

    fn outlook(&self, empty: W, side: Side, is_to_move: bool) -> Outlook;
}

/// What one side can count on.
pub struct Outlook {
    /// It can make so many moves, unless the other runs out first.
    pub moves: u32,
    /// The other can make no more than these.
    pub replies: u32,
    /// It wins if this is not negative.
    pub margin: i32,
}

pub struct Filling<W, T> {
    raster: Raster,
    tiling: T,
    images: Images<W>,
}

impl<W: Word, T: Tiling<W>> Filling<W, T> {
    pub fn new(puzzle: &Puzzle, tiling: T) -> Self {
        let raster = Raster::new(puzzle.board());
        Self { images: raster.images(puzzle, 1), raster, tiling }
    }

    #[inline(always)]
    fn offer(&self, (empty, turn): (W, Side), plies: u32, to: &mut Node<(W, Side)>) {
        let (goal, empty) = (to.goal.goal_after(plies), self.tiling.live(empty));
        let waiter = self.tiling.outlook(empty, turn.opponent(), false);
        let upper = if waiter.margin >= 0 {
            Score::loss(2 * waiter.replies)
        } else {
            Score::win(2 * waiter.moves + 1)
        };
        if upper < goal {
            return to.settle(upper, plies);
        }
        let mover = self.tiling.outlook(empty, turn, true);
        let lower = if mover.margin >= 0 {
            Score::win(2 * mover.replies + 1)
        } else {
            Score::loss(2 * mover.moves)
        };
        if let Some(score) = (Bounds { lower, upper }).answer(goal) {
            return to.settle(score, plies);
        }
        let key = self.images.least(empty).into() << 1 | u128::from(turn == Side::White);
        let order = waiter.margin + mover.replies.cast_signed() - waiter.replies.cast_signed();
        to.defer((empty, turn), key, plies, order);
    }
}

impl<W: Word, T: Tiling<W>> Game for Filling<W, T> {
    type State = (W, Side);
    type Scratch = ();

    fn key_bits(&self) -> u32 {
        self.raster.points() + 1
    }

    fn state(&self, position: &Position, (): &mut ()) -> Option<(W, Side)> {
        Some((self.raster.set(position.empty_cells()), position.turn))
    }

    fn enter(&self, state: &(W, Side), (): &mut (), to: &mut Node<(W, Side)>) {
        self.offer(*state, 0, to);
    }

    #[inline(always)]
    fn expand(&self, &(empty, side): &(W, Side), (): &mut (), to: &mut Node<(W, Side)>) {
        self.tiling.moves(
            empty,
            side,
            #[inline(always)]
            |cells| {
                self.offer((empty ^ cells, side.opponent()), 1, to);
                !to.is_reached()
            },
        );
    }
}
