//! Two-player games.

mod bans;
mod imports;
mod solve;
mod strategy;
mod variations;
