//! Positions as `N` words of bits, and what every search does with them.

mod bits;
mod images;
mod interner;
mod layout;
mod machine;
mod mover;
mod sieve;
mod table;
mod task;

pub use bits::Bits;
pub use images::{Images, MOST_SYMMETRIES, Row, fill_by_sums};
pub use interner::{ABSENT, Interner};
pub use layout::Layout;
pub use machine::{Machine, Way};
pub use sieve::Sieve;
pub use table::Table;
pub use task::Task;
