//! The largest puzzle that the language accepts.

pub const FILE_BYTES: usize = 1 << 20;
pub const SIDE: usize = 64;
pub const CELLS: usize = 1024;
pub const KINDS: usize = 16;
pub const RULES: usize = 64;
pub const PATTERN: usize = 16;
