//! What follows from the rules without a search. None of it depends on the size of a bitboard.

mod aim;
mod facts;
mod ground;
mod pace;
pub mod pagoda;
pub mod parity;
mod pattern;
mod symmetry;

pub use aim::Aim;
pub use facts::Theory;
pub use ground::{Ground, GroundMove, Path, PathSink};
pub use pace::Pace;
pub use pattern::Pattern;
pub use symmetry::Symmetry;
