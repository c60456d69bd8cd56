//! The definition of the games: boards, rules, goals and the plain interpreter.
//!
//! It is written to be read. The searches are tested against it, and `verify` uses nothing else.

mod ban;
mod board;
mod cell;
mod direction;
mod goal;
mod invalid;
pub mod limits;
mod line;
mod moves;
mod notation;
mod piece;
mod position;
mod puzzle;
mod rule;
mod solitaire;

pub use ban::{Ban, Bans};
pub use board::{Board, Grid, Origin};
pub use cell::{Cell, Point, column_name};
pub use direction::Direction;
pub use goal::Goal;
pub use invalid::Invalid;
pub use line::LineGame;
pub use moves::{Illegal, Move, Step};
pub use notation::{BadMove, Notation};
pub use piece::{Content, Kind, Legend, Piece, Side};
pub use position::{Foul, Position};
pub use puzzle::{Game, Puzzle, Setup, Status};
pub use rule::Rule;
pub use solitaire::{Change, Solitaire};
