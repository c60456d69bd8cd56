//! The public face of the library. It can never shrink, so it is small, and it speaks in the
//! names that a puzzle file uses: the model and the engines stay private.

mod error;
mod evaluation;
mod options;
mod outcome;
mod puzzle;

pub use error::{Diagnostic, Error};
pub use evaluation::Evaluation;
pub use options::{CountOptions, SolveOptions};
pub use outcome::{Answer, Count, CountError, Verification};
pub use puzzle::Puzzle;
