//! Searches that go level by level, for rules under which the number of pieces tells how many
//! moves were played. A position can then occur on one level only, so each level is freed of
//! duplicates on its own.

mod bitmap;
mod expander;
mod shards;
mod sweep;
mod winning;

pub use sweep::Sweep;
pub use winning::Winning;

use super::bitboard::Bits;
use crate::search::store::Store;

/// Distinct positions, each the least of its images, in no particular order.
type Level<const N: usize> = Store<Bits<N>>;

/// How many positions a thread takes at a time.
const fn chunk<const N: usize>() -> usize {
    if N <= 4 { 4096 } else { 16 }
}
