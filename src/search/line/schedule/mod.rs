//! Shares out the work: among the kinds of play, and among threads.

mod ladder;
mod team;

pub use ladder::{LONG_SHOT, Ladder, Outcome, decide, shares};
pub use team::Team;
