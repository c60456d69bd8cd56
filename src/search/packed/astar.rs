//! A* (Hart, Nilsson and Raphael, 1968). With a bound of nothing it is a 0-1 breadth-first search.
//!
//! A state that is reached more cheaply is opened again, so a bound need only be admissible.

use super::frontier::{Frontier, Outcome};
use super::queue::{Entry, Queue};
use super::space::Space;
use crate::answer::Stop;
use crate::search::Budget;

pub struct AStar<'a> {
    frontier: Frontier<'a>,
    queue: Queue,
    /// The cost and the last node of the cheapest solution so far.
    best: Option<(u32, u32)>,
    /// No solution costs less.
    pub lower_bound: u32,
}

impl<'a> AStar<'a> {
    pub fn new(space: Box<dyn Space + 'a>, budget: &Budget) -> Result<Self, Stop> {
        let (frontier, queue) = (Frontier::new(space, budget)?, Queue::new(budget));
        let mut search = Self { frontier, queue, best: None, lower_bound: 0 };
        search.open(0)?;
        Ok(search)
    }

    /// Goes on until it has made so many positions in all.
    pub fn run(&mut self, positions: u64) -> Result<Outcome, Stop> {
        while self.best.is_none_or(|(best, _)| best > self.lower_bound) {
            if self.frontier.positions >= positions {
                return Ok(Outcome::Open);
            }
            let Some((bound, Entry { node, cost, last })) = self.queue.pop() else { break };
            self.lower_bound = self.lower_bound.max(bound);
            self.queue.upcoming(2).inspect(|&node| self.frontier.table.prefetch(node));
            if self.frontier.table.get(node).1 < cost {
                continue;
            }
            if let Some(rest) = self.frontier.expand(node, last, Some(cost))? {
                let found = (cost + rest, node);
                self.best = Some(self.best.map_or(found, |best| best.min(found)));
            }
            self.open(cost)?;
        }
        self.best.map_or(Ok(Outcome::Exhausted), |(_, node)| self.frontier.solved(node, &[]))
    }

    /// Queues the fresh children of a node that has this cost.
    #[inline]
    fn open(&mut self, cost: u32) -> Result<(), Stop> {
        self.frontier.each_fresh(|space, node, key, step| {
            let Some(rest) = space.bound(key, step.last) else { return Ok(false) };
            let cost = cost + u32::from(step.cost);
            self.queue.push(cost + rest, Entry { node, cost, last: step.last })?;
            Ok(true)
        })
    }
}
