//! The position as the searches see it: lines of bits, their windows, bans and threat zones.

mod bans;
mod cells;
mod lines;
mod position;
mod zobrist;
mod zone;

pub use cells::{Cells, Few, bits, several};
pub use lines::Slot;
pub use position::{Field, Word};
pub use zobrist::{scramble, stone_key};
