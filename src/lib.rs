//! Describe a board puzzle in a text file and get a solution, or a proof that there is none.
//!
//! ```
//! use pegstone::{Puzzle, SolveOptions, Verdict};
//!
//! let puzzle = Puzzle::parse(
//!     "board { o o . o }
//!      move jump-capture
//!      goal one peg",
//! )?;
//! let answer = puzzle.solve(&SolveOptions::default());
//! assert_eq!(answer.verdict, Verdict::Solved);
//! assert_eq!(answer.moves, ["a1-c1", "d1-b1"]);
//! assert_eq!(puzzle.verify(&answer.to_ron())?.valid, Some(true));
//! # Ok::<(), pegstone::Error>(())
//! ```
//!
//! Everything starts from [`Puzzle`]. With `default-features = false` the crate builds without
//! the command line and its dependencies.

#![cfg_attr(
    not(feature = "cli"),
    allow(dead_code, unused_imports, reason = "parts of the private modules serve only `cli`")
)]

mod answer;
mod api;
mod bundled;
mod compile;
mod diagnostic;
mod formats;
mod model;
mod search;
mod syntax;
mod verify;
mod warnings;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod render;

pub use answer::{Stop, Verdict};
pub use api::{
    Answer, Count, CountError, CountOptions, Diagnostic, Error, Evaluation, Puzzle, SolveOptions,
    Verification,
};
pub use model::{Side, Status};
pub use search::{By, Limits};

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;

#[cfg(any(fuzzing, all(test, feature = "cli")))]
#[doc(hidden)]
pub mod fuzzing;
