//! What every search keeps: a space, the states that it has met, and the newest of them.

use super::space::{Children, Space, Step};
use super::table::{NO_PARENT, Table};
use crate::answer::Stop;
use crate::search::Budget;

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
    pub space: Box<dyn Space + 'a>,
    pub table: Table,
    children: Children,
    /// The children that are new or cheaper, each with its node.
    fresh: Vec<[u32; 2]>,
    budget: Budget,
    /// The children made so far, new or not.
    pub positions: u64,
    reported: u64,
    expansions: u32,
}

impl<'a> Frontier<'a> {
    const EXPANSIONS_A_CHECK: u32 = 64;

    /// The starts are [fresh](Self::each_fresh).
    pub fn new(mut space: Box<dyn Space + 'a>, budget: &Budget) -> Result<Self, Stop> {
        let (mut children, mut fresh) = (Children::default(), Vec::new());
        let mut table = Table::new(space.words(), budget)?;
        space.starts(&mut children);
        table.absorb(&children, NO_PARENT, None, &mut fresh)?;
        let budget = budget.clone();
        Ok(Self { space, table, children, fresh, budget, positions: 0, reported: 0, expansions: 0 })
    }

    /// Makes a node's children fresh. Returns what it costs to finish from the node itself.
    #[inline]
    pub fn expand(&mut self, node: u32, last: u16, cost: Option<u32>) -> Result<Option<u32>, Stop> {
        self.expansions = self.expansions.wrapping_add(1);
        if self.expansions.is_multiple_of(Self::EXPANSIONS_A_CHECK) {
            self.report()?;
        }
        self.children.clear();
        let finish = self.space.expand(self.table.get(node).0, last, &mut self.children)?;
        self.positions += self.children.steps.len() as u64;
        self.table.absorb(&self.children, node, cost, &mut self.fresh)?;
        Ok(finish)
    }

    /// Gives each fresh node, with its key and its step, to `keep`, which says if it leads anywhere.
    #[inline]
    pub fn each_fresh(
        &mut self,
        mut keep: impl FnMut(&mut dyn Space, u32, &[u64], Step) -> Result<bool, Stop>,
    ) -> Result<(), Stop> {
        let words = self.table.words();
        for &[child, node] in &self.fresh {
            let key = &self.children.keys[child as usize * words..][..words];
            if !keep(&mut *self.space, node, key, self.children.steps[child as usize])? {
                self.table.close(node);
            }
        }
        Ok(())
    }

    /// The solution through a node, and on through these keys.
    pub fn solved(&mut self, node: u32, onward: &[&[u64]]) -> Result<Outcome, Stop> {
        let mut keys: Vec<_> = self.table.ancestry(node).collect();
        keys.reverse();
        keys.extend(onward);
        self.space.trace(&keys[1..]).map(Outcome::Solved)
    }

    fn report(&mut self) -> Result<(), Stop> {
        self.budget.spend(self.positions - std::mem::replace(&mut self.reported, self.positions))
    }
}

impl Drop for Frontier<'_> {
    fn drop(&mut self) {
        // Only the count matters now.
        self.report().ok();
    }
}
