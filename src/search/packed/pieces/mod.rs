//! The engine for any task. A state is its features, and a step is a move or a whole chain.

mod distance;
mod expansion;
mod successors;

use distance::Distances;
use expansion::Expansion;
use successors::Successors;

use super::space::{Engine, Space, View};
use super::task::{Features, Goal, MAX_WORDS, Symmetry, Task};
use crate::answer::Stop;
use crate::search::Budget;
use crate::search::bits::Bits;

pub fn engine(task: &Task, budget: &Budget) -> Result<Box<dyn Engine>, Stop> {
    Ok(match task.features.len() {
        ..=64 => Box::new(Pieces::<1>::new(task, budget)?),
        65..=192 => Box::new(Pieces::<3>::new(task, budget)?),
        _ => Box::new(Pieces::<MAX_WORDS>::new(task, budget)?),
    })
}

struct Pieces<const N: usize> {
    words: usize,
    start: Bits<N>,
    goal: Goal<N>,
    successors: Successors<N>,
    distances: Distances,
    symmetries: Vec<Symmetry>,
    budget: Budget,
}

impl<const N: usize> Pieces<N> {
    fn new(task: &Task, budget: &Budget) -> Result<Self, Stop> {
        let narrow = |set: &Features| Bits::from_words(&set.0);
        Ok(Self {
            words: task.features.len().div_ceil(64).max(1),
            start: narrow(&task.start),
            goal: task.goal.map(narrow),
            successors: Successors::new(task, budget)?,
            distances: Distances::new(task, budget)?,
            symmetries: task.symmetries(Features::ZERO, budget)?,
            budget: budget.clone(),
        })
    }
}

impl<const N: usize> Engine for Pieces<N> {
    fn space(&self, view: View) -> Option<Box<dyn Space + '_>> {
        (view != View::Backward).then(|| Box::new(Expansion::new(self)) as _)
    }

    fn quick_try(&self) -> u64 {
        if self.distances.is_one_way { 1 << 13 } else { 1 << 19 }
    }
}
