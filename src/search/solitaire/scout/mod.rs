//! The scout: a beam search that keeps only the most promising positions of each level.
//!
//! It finds most solutions long before a complete search would, and it can only ever say yes.
//! No one measure of promise suits every board, so each trip has another taste.

mod beam;
mod judge;
mod taste;
mod terrain;

use std::sync::atomic::AtomicBool;

pub use beam::Report;
pub use taste::Taste;

use super::bitboard::{Sieve, Task, Way};
use crate::answer::Stop;
use crate::search::Budget;
use beam::Trip;
use judge::Judge;
use terrain::Terrain;

/// What the trips for one task have in common.
pub struct Scout<const N: usize> {
    terrain: Terrain<N>,
    pub sieve: Sieve<N>,
}

impl<const N: usize> Scout<N> {
    pub fn new(task: &Task<N>) -> Self {
        Self { terrain: Terrain::new(task.machine), sieve: Sieve::new(Way::Forward) }
    }

    /// The trip ends early once `recalled` is set.
    pub fn trip(
        &self,
        task: &Task<N>,
        taste: Taste,
        width: usize,
        recalled: &AtomicBool,
        budget: &Budget,
    ) -> Result<Report, Stop> {
        let judge = &Judge::new(task, &self.terrain, taste);
        Trip { task, judge, sieve: &self.sieve, width, recalled }.run(budget)
    }

    /// For each move: the lower, the more it gathers the pieces towards the goal.
    pub fn move_ranks(&self, task: &Task<N>) -> Vec<f32> {
        Judge::new(task, &self.terrain, Taste::PLAIN).move_ranks()
    }
}
