//! The largest puzzle that the language accepts.

pub const FILE_BYTES: usize = 1 << 20;
pub const SIDE: usize = 64;
pub const CELLS: usize = 1024;
/// Blocks of one name count once.
pub const KINDS: usize = 64;
/// The symbols of pieces, blocks and letters together.
pub const SYMBOLS: usize = 126;
pub const RULES: usize = 64;
pub const GOALS: usize = 16;
/// The cells in a row of a rule, and its rows.
pub const PATTERN: usize = 16;
/// The cells of all rules, counted again for each direction, side, length of run and block.
pub const EFFECTS: usize = 100_000;
/// The turns of one position that are looked at without a search. Only chains give so many.
pub const TURNS: usize = 10_000;
