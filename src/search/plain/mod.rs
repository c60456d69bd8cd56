//! The two solvers that answer whatever the model can say, by asking it for every move.
//!
//! They are the fallback where no accelerator applies, and what every accelerator is tested against.
#![expect(clippy::cast_possible_truncation, reason = "`Graph` refuses to outgrow 32 bits")]

mod graph;
pub mod one_player;
pub mod shortest;
mod solutions;
pub mod two_players;
