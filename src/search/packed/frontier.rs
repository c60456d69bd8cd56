//! What every search keeps: the states that it has met, and a scout to find more.

use super::scout::Scout;
use super::space::Space;
use crate::answer::Stop;
use crate::search::Budget;
use crate::search::nodes::{NO_PARENT, Nodes};

/// How a search ended, or paused.
pub enum Outcome {
    /// The operators of a solution.
    Solved(Vec<u16>),
    /// No state is left to try.
    Exhausted,
    /// It has made as many positions as it was given.
    Open,
}

pub struct Frontier<'a> {
    pub nodes: Nodes,
    pub scout: Scout<'a>,
}

impl<'a> Frontier<'a> {
    /// The starts are [fresh](Scout::each_fresh).
    pub fn new(space: Box<dyn Space + 'a>, budget: &Budget) -> Result<Self, Stop> {
        let mut frontier =
            Self { nodes: Nodes::new(space.words(), budget)?, scout: Scout::new(space, budget) };
        frontier.scout.start();
        frontier.absorb(NO_PARENT, None)?;
        Ok(frontier)
    }

    /// Enters the scout's children, in a larger table if need be.
    #[inline]
    pub fn absorb(&mut self, parent: u32, cost: Option<u32>) -> Result<(), Stop> {
        while self.scout.absorb(&mut self.nodes.view(false), parent, cost).is_err() {
            self.nodes.grow(&self.scout.budget.on_one_thread())?;
        }
        Ok(())
    }

    /// The solution through a node, and on through these keys.
    pub fn solved(&mut self, node: u32, onward: &[&[u64]]) -> Result<Outcome, Stop> {
        let mut keys: Vec<_> = self.nodes.ancestry(node).collect();
        keys.reverse();
        keys.extend(onward);
        self.scout.space.trace(&keys[1..]).map(Outcome::Solved)
    }
}
