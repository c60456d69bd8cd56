//! Beam search (Lowerre, 1976): it keeps only the most promising positions of each level.
//!
//! It finds most solutions long before a complete search would, and it can only ever say yes.
//! No one evaluation suits every board, so each pass has other weights.

mod evaluation;
mod geometry;
mod pass;
mod weights;

use std::sync::atomic::AtomicBool;

pub use pass::Report;
pub use weights::Weights;

use super::machine::{PagodaFilter, Task, Way};
use crate::answer::Stop;
use crate::search::Budget;
use evaluation::Evaluator;
use geometry::Geometry;
use pass::Pass;

/// What the passes for one task have in common.
pub struct Beam<const N: usize> {
    geometry: Geometry<N>,
    pub filter: PagodaFilter,
}

impl<const N: usize> Beam<N> {
    pub fn new(task: &Task<N>) -> Self {
        Self { geometry: Geometry::new(task.machine), filter: PagodaFilter::new(Way::Forward) }
    }

    /// The pass ends early once `recalled` is set.
    pub fn pass(
        &self,
        task: &Task<N>,
        weights: Weights,
        width: usize,
        recalled: &AtomicBool,
        budget: &Budget,
    ) -> Result<Report, Stop> {
        let evaluator = &self.evaluator(task, weights);
        Pass { task, evaluator, geometry: &self.geometry, filter: &self.filter, width, recalled }
            .run(budget)
    }

    /// For each move: the lower, the more it gathers the pieces towards the goal.
    pub fn move_ranks(&self, task: &Task<N>) -> Vec<f32> {
        self.evaluator(task, Weights::PLAIN).move_ranks()
    }

    fn evaluator(&self, task: &Task<N>, weights: Weights) -> Evaluator {
        let start = task.machine.encoding.decode(&task.start.0);
        Evaluator::new(task.machine.ground, &start, &task.aim, &self.geometry.directions, weights)
    }
}
