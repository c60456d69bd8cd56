//! Two players, in a game that must end: alpha-beta on bitboards.
//!
//! One search (`worker`, `prover`, `goals`) serves several kinds of [`game::Game`]. Each says what it
//! needs of the laid actions and the endings, and settles what it can without a search.

#![expect(clippy::inline_always, reason = "only what is inlined gets the processor's features")]
#![expect(clippy::cast_possible_truncation, reason = "words are cut up, and boards are small")]

mod filling;
mod game;
mod general;
mod goals;
mod gravity;
mod images;
mod oracle;
mod prover;
mod raster;
mod regions;
mod score;
mod table;
#[cfg(test)]
pub mod tests;
mod word;
mod worker;

use filling::{Dominoes, Filling, Polyominoes, Tiles};
use gravity::{Gravity, Well};
use oracle::AlphaBeta;
use prover::{Prover, prover};
use regions::Regions;

use super::Budget;
use super::duel::Oracle;
use crate::model::Puzzle;

/// `None` if play need never end, or the position is too large for any of the bitboards.
pub fn oracle<'a>(puzzle: &'a Puzzle, budget: &Budget) -> Option<Box<dyn Oracle + 'a>> {
    Some(Box::new(AlphaBeta::new(puzzle, specialist(puzzle, budget), budget)?))
}

fn specialist(puzzle: &Puzzle, budget: &Budget) -> Option<Box<dyn Prover>> {
    if let Some(tiles) = Tiles::of(puzzle) {
        filling(puzzle, tiles, budget)
    } else if let Some(well) = Well::of(puzzle) {
        gravity(well, budget)
    } else {
        prover(Regions::of(puzzle, budget)?, budget)
    }
}

fn filling(puzzle: &Puzzle, tiles: Tiles, budget: &Budget) -> Option<Box<dyn Prover>> {
    let is_small = puzzle.board().rows() * puzzle.board().columns() <= 64;
    if is_small && let Some(dominoes) = Dominoes::<u64>::of(&tiles) {
        prover(Filling::new(puzzle, dominoes), budget)
    } else if let Some(dominoes) = Dominoes::<u128>::of(&tiles) {
        prover(Filling::new(puzzle, dominoes), budget)
    } else {
        prover(Filling::new(puzzle, Polyominoes::new(tiles)), budget)
    }
}

fn gravity(well: Well, budget: &Budget) -> Option<Box<dyn Prover>> {
    if Gravity::<u64, true>::fits(&well) {
        prover(Gravity::<u64, true>::new(well), budget)
    } else if Gravity::<u128, false>::fits(&well) {
        prover(Gravity::<u128, false>::new(well), budget)
    } else {
        None
    }
}
