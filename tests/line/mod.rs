//! Two-player games.

mod advice;
mod bans;
mod imports;
mod solve;
mod strategy;
mod stream;
mod variations;
