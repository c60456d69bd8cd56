//! Keeps the mover and a few crates, forgets the rest, and finds all that can then be reached.
//!
//! Whatever the whole task can do, any group of its crates can do alone. So where the backward rules
//! do not lead a group from the goal, no position that has this group can be solved.

use super::floor::flood;
use super::{Floor, Rules};
use crate::answer::Stop;
use crate::search::Budget;
use crate::search::bits::Bits;
use crate::search::store::Store;

/// For each group of so many crates, the cells where the mover can be.
pub struct Reached<const N: usize> {
    /// For each crate and each place in a group, what it adds to the group's index: the combinatorial
    /// number system.
    terms: Vec<[usize; MAX_SIZE]>,
    cells: Store<Bits<N>>,
    /// Each group with cells that were new to it, breadth first.
    pub found: Store<[Bits<N>; 2]>,
    /// Where each number of works ends in `found`.
    pub layers: Vec<usize>,
}

pub const MAX_SIZE: usize = 6;

/// The number of ways to choose so many out of `all`, or less if that is enormous.
pub fn choose(all: usize, size: usize) -> usize {
    (0..size)
        .fold(1, |ways: usize, taken| ways.saturating_mul(all.saturating_sub(taken)) / (taken + 1))
}

impl<const N: usize> Reached<N> {
    /// From every group of `size` out of `seeds`, with the mover on one of `entries`. The rules must
    /// keep the crates among `live`.
    pub fn spread(
        floor: &Floor<N>,
        rules: &Rules<N>,
        live: Bits<N>,
        size: usize,
        seeds: Bits<N>,
        entries: Bits<N>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut terms = vec![[0; MAX_SIZE]; floor.under.len()];
        for (rank, number) in live.ones().enumerate() {
            (0..size).for_each(|place| terms[number][place] = choose(rank, place + 1));
        }
        let cells = Store::zeroed(choose(live.count() as usize, size), budget)?;
        let mut reached = Self { terms, cells, found: Store::new(budget), layers: Vec::new() };
        let seeds: Vec<_> = seeds.ones().collect();
        let mut picks: Vec<_> = (0..size).collect();
        while picks.last().is_some_and(|&last| last < seeds.len()) {
            let group = picks.iter().map(|&pick| seeds[pick]).collect();
            reached.visit(floor, rules, group, entries & floor.free(group))?;
            let next = (0..size - 1).find(|&at| picks[at] + 1 < picks[at + 1]).unwrap_or(size - 1);
            picks[next] += 1;
            (0..next).for_each(|at| picks[at] = at);
            if next > 1 {
                budget.spend(0)?;
            }
        }
        let mut done = 0;
        while done < reached.found.len() {
            let end = reached.found.len();
            reached.layers.push(end);
            for index in done..end {
                reached.expand(floor, rules, index)?;
                if index % 1024 == 1023 {
                    budget.spend(1024)?;
                }
            }
            done = end;
        }
        budget.spend(0).map(|()| reached)
    }

    #[inline(always)]
    fn expand(&mut self, floor: &Floor<N>, rules: &Rules<N>, index: usize) -> Result<(), Stop> {
        let [group, region] = self.found[index];
        for number in group.ones() {
            for work in &rules.works[rules.on(number)] {
                // What else it needs may be among the forgotten.
                let is_clear = !group.meets(&(work.crates.mask ^ work.crates.need));
                if region.get(work.from.into()) && is_clear {
                    self.visit(
                        floor,
                        rules,
                        group ^ work.crates.flip,
                        Bits::single(work.to.into()),
                    )?;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn visit(
        &mut self,
        floor: &Floor<N>,
        rules: &Rules<N>,
        group: Bits<N>,
        from: Bits<N>,
    ) -> Result<(), Stop> {
        let index = self.index(group);
        let known = &mut self.cells[index];
        if from.meets(&!*known) {
            let new = flood(&rules.loosely_near, from & !*known, floor.free(group) & !*known);
            *known = *known | new;
            self.found.push([group, new])?;
        }
        Ok(())
    }

    #[inline(always)]
    fn index(&self, group: Bits<N>) -> usize {
        group.ones().zip(0..MAX_SIZE).map(|(number, place)| self.terms[number][place]).sum()
    }

    #[inline(always)]
    pub fn cells(&self, group: Bits<N>) -> Bits<N> {
        self.cells[self.index(group)]
    }

    /// Those of any group.
    pub fn crates(&self) -> Bits<N> {
        self.found.iter().fold(Bits::ZERO, |all, found| all | found[0])
    }
}
