use crate::search::{By, Limits};

/// What [`Puzzle::solve`](crate::Puzzle::solve) looks for. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// Find the fewest moves or, for two players, the fewest own stones.
    pub shortest: bool,
    /// For two players: the kind of play that a win may use. `None` tries each in turn.
    pub by: Option<By>,
    /// For two players: the most stones that the winner may place.
    pub within: Option<usize>,
    /// What the search may use.
    pub limits: Limits,
}

/// What [`Puzzle::count`](crate::Puzzle::count) works out. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CountOptions {
    /// Also find the chance that random legal moves solve the puzzle.
    pub chance: bool,
    /// What the search may use.
    pub limits: Limits,
}
