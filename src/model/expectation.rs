use std::fmt;

use num_bigint::BigUint;

/// One `expect` line: a claim about the answer, which is no part of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expectation {
    Solvable,
    Unsolvable,
    /// For the side to move, as are the next two.
    Win,
    Draw,
    Loss,
    /// The fewest that solve it.
    Moves(usize),
    /// Distinct ones. Where moves can be undone, distinct shortest ones.
    Solutions(BigUint),
}

impl Expectation {
    pub const VERDICTS: [Self; 5] =
        [Self::Solvable, Self::Unsolvable, Self::Win, Self::Draw, Self::Loss];

    pub fn is_for_two(&self) -> bool {
        matches!(self, Self::Win | Self::Draw | Self::Loss)
    }
}

/// As it is written after `expect`.
impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solvable => f.write_str("solvable"),
            Self::Unsolvable => f.write_str("unsolvable"),
            Self::Win => f.write_str("win"),
            Self::Draw => f.write_str("draw"),
            Self::Loss => f.write_str("loss"),
            Self::Moves(1) => f.write_str("1 move"),
            Self::Moves(count) => write!(f, "{count} moves"),
            Self::Solutions(count) if *count == BigUint::from(1_u8) => f.write_str("1 solution"),
            Self::Solutions(count) => write!(f, "{count} solutions"),
        }
    }
}
