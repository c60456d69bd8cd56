//! The scout: a beam search that keeps only the most promising positions of each level.
//!
//! It finds most solutions long before a complete search would, and it can only ever say yes.
//! No one measure of promise suits every board, so it is sent out with several tastes, and
//! with a wider beam each round.

mod beam;
mod judge;
mod taste;

pub use beam::{Report, Trip};
pub use judge::Judge;
pub use taste::Taste;
