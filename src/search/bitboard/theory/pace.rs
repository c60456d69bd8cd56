//! Keeps set-up to the limits, without stopping a puzzle so small that it takes no time.

use crate::answer::Stop;
use crate::search::{Budget, Reservation};

/// Small steps of work between two looks at the clock.
const STRIDE: usize = 1 << 16;
/// So much memory comes out of what the process has beyond the limit.
const UNCOUNTED: usize = 1 << 20;

pub struct Pace {
    steps: usize,
    bytes: usize,
    memory: Reservation,
}

impl Pace {
    pub fn new(budget: &Budget) -> Self {
        Self { steps: 0, bytes: 0, memory: budget.nothing_reserved() }
    }

    pub fn work(&mut self, steps: usize) -> Result<(), Stop> {
        self.steps += steps;
        if self.steps < STRIDE {
            return Ok(());
        }
        self.steps = 0;
        self.memory.budget().spend(0)
    }

    /// Sets more memory aside, until this is dropped.
    pub fn hold(&mut self, bytes: usize) -> Result<(), Stop> {
        let total = self.bytes.saturating_add(bytes);
        self.memory.resize(total.saturating_sub(UNCOUNTED))?;
        self.bytes = total;
        Ok(())
    }
}
