//! Two-player games.

mod bans;
mod solve;
mod strategy;
