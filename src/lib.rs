//! Describe a board puzzle in a text file and get a solution, or a proof that there is none.
#![allow(dead_code, unused_imports)]

mod answer;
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

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run as run_command_line;

#[cfg(fuzzing)]
#[doc(hidden)]
pub mod fuzzing;
