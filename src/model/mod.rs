//! The definition of every game. Nothing else says what is legal, or when a game ends.
//!
//! A [`Setup`] is what an author wrote: a board, [`Rule`]s and [`Goal`]s. [`Puzzle::new`] checks
//! it, turns the rules into [`Action`]s and the goals into [`Ending`]s. A [`Move`] is an action
//! laid on a cell, and `play.rs` is the interpreter; `walk.rs` and `parts.rs` make turns of its
//! moves. The searches are tested against it, and `verify` uses nothing else.

mod action;
mod ban;
mod block;
mod board;
#[cfg(test)]
pub mod brute;
mod cell;
mod chains;
mod choices;
mod connection;
mod contents;
mod direction;
mod ending;
mod expectation;
mod figure;
mod fingerprint;
mod geometry;
mod goal;
mod invalid;
mod lay;
pub mod limits;
mod line;
mod owners;
mod parts;
mod pattern;
mod piece;
mod play;
mod position;
mod puzzle;
mod race;
mod reach;
mod restriction;
mod rule;
mod schedule;
mod status;
mod symmetry;
#[cfg(test)]
mod tests;
mod turn;
mod validate;
mod walk;

pub use action::{Action, Change, Effect, Joint, Move, Slide, Write};
pub use ban::{Ban, Bans};
pub use board::{Board, Grid, Origin, Xy};
pub use cell::{Cell, Offset, Point, column_name};
pub use connection::{Connection, Terminal};
pub use contents::Contents;
pub use direction::Direction;
pub use ending::{Condition, Ending, Fact, Test};
pub use expectation::Expectation;
pub use figure::{Figure, Placements};
pub use geometry::Wrap;
pub use goal::{End, Goal};
pub use invalid::Invalid;
pub use line::Line;
pub use pattern::{Flaw, Letter, Pattern, StandsFor, Term, TermAt};
pub use piece::{Content, Kind, Legend, Piece, Side};
pub use play::Illegal;
pub use position::{Foul, Position};
pub use puzzle::{Puzzle, Setup};
pub use reach::Reach;
pub use restriction::{Never, Supply};
pub use rule::{Counting, Form, Manner, Owner, Rule};
pub use schedule::{Part, Schedule, Tiers};
pub use status::Status;
pub use symmetry::Symmetry;
pub use turn::Turns;
pub use walk::{Outcome, TooLong};
