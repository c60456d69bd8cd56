//! The complete depth-first search, with an explicit stack so that it can pause.
//!
//! A table holds the positions from which the goal is known to be out of reach. Without cycles
//! it only saves work, and may forget when memory is short. With cycles a position enters it as
//! soon as it is visited, and forgetting could loop for ever, so then the search stops.

use super::machine::{Bits, Task, TranspositionTable};
use super::theory::Path;
use crate::answer::Stop;
use crate::search::Budget;
use crate::search::store::Store;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// [`Dfs::path`] is a solution. Running on finds the next.
    Found,
    Exhausted,
    Paused,
}

/// Says whether a position may still lead to the goal.
pub type Filter<'a, const N: usize> = &'a dyn Fn(&Bits<N>) -> bool;

pub struct Dfs<const N: usize> {
    state: Bits<N>,
    failed: TranspositionTable<N>,
    may_cycle: bool,
    max_table_bytes: usize,
    /// The moves still to try, with the least images that they lead to, the next one last.
    moves: Store<u32>,
    images: Store<Bits<N>>,
    /// Where in `moves` each move of the current path stands.
    path: Store<u32>,
    /// How many positions of the path, after the start, are known to lead to the goal.
    fruitful: usize,
    started: bool,
    /// For each move: lower is tried first.
    ranks: Vec<f32>,
    /// A solution to try before anything else.
    lead: Path,
}

impl<const N: usize> Dfs<N> {
    pub fn new(
        task: &Task<N>,
        ranks: Vec<f32>,
        may_cycle: bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        Ok(Self {
            state: task.start,
            failed: TranspositionTable::with_room(64, budget)?,
            may_cycle,
            max_table_bytes: usize::MAX,
            moves: Store::with_capacity(256, budget)?,
            images: Store::with_capacity(256, budget)?,
            path: Store::with_capacity(64, budget)?,
            fruitful: 0,
            started: false,
            ranks,
            lead: Path::new(),
        })
    }

    /// For listing: starts with a known solution, near which others lie, and keeps the table small.
    pub fn following(self, lead: Path) -> Self {
        Self { lead, max_table_bytes: 32 << 20, ..self }
    }

    pub fn path(&self) -> impl Iterator<Item = usize> {
        self.path.iter().map(|&place| self.moves[place as usize] as usize)
    }

    /// Searches on for about `allowance` positions. The start must not be a goal.
    pub fn run(
        &mut self,
        task: &Task<N>,
        keeps: Filter<N>,
        allowance: u64,
        budget: &Budget,
    ) -> Result<Progress, Stop> {
        let mut spent = 0;
        loop {
            let mut positions = 0;
            let progress = Bits::<N>::hot(
                #[inline(always)]
                || self.advance(task, keeps, &mut positions),
            )?;
            spent += positions;
            budget.spend(positions)?;
            if progress != Progress::Paused || spent >= allowance {
                return Ok(progress);
            }
        }
    }

    #[inline(always)]
    fn advance(
        &mut self,
        task: &Task<N>,
        keeps: Filter<N>,
        positions: &mut u64,
    ) -> Result<Progress, Stop> {
        let mut children = Vec::new();
        let mut unopened = (!std::mem::replace(&mut self.started, true)).then_some(task.start);
        while unopened.is_some() || *positions < Bits::<N>::POSITIONS_A_CHECK {
            if let Some(image) = unopened.take() {
                *positions += self.open(task, image, &mut children)?;
            }
            let Some(top) = self.moves.len().checked_sub(1) else { return Ok(Progress::Exhausted) };
            let (flip, image) = (task.machine.flips[self.moves[top] as usize], self.images[top]);
            if self.path.last() == Some(&(top as u32)) {
                // All of its children are done.
                if self.path.len() > self.fruitful && !self.may_cycle {
                    self.remember(image)?;
                }
                self.path.truncate(self.path.len() - 1);
                self.fruitful = self.fruitful.min(self.path.len());
                self.state = self.state ^ flip;
            } else if keeps(&image) && !self.failed.contains(&image) {
                self.path.push(top as u32)?;
                self.state = self.state ^ flip;
                if task.is_goal(&self.state) {
                    self.fruitful = self.path.len();
                    self.lead.clear();
                    return Ok(Progress::Found);
                }
                unopened = Some(image);
                continue;
            }
            self.moves.truncate(top);
            self.images.truncate(top);
        }
        Ok(Progress::Paused)
    }

    /// Stacks the moves from the current position, and counts them.
    #[inline(always)]
    fn open(
        &mut self,
        task: &Task<N>,
        image: Bits<N>,
        children: &mut Vec<(f32, usize)>,
    ) -> Result<u64, Stop> {
        if self.may_cycle {
            self.failed.insert(image)?;
        }
        let lead = self.lead.get(self.path.len());
        children.clear();
        task.machine.forward().for_each(
            &self.state,
            #[inline(always)]
            |index| {
                children.push((
                    if lead == Some(&index) { f32::NEG_INFINITY } else { self.ranks[index] },
                    index,
                ));
            },
        );
        put_best_last(children);
        let images = task.images.view();
        let row = images.row(&self.state);
        for &(_, index) in &*children {
            let child = images.least_child(&row, index, self.state ^ task.machine.flips[index]);
            self.failed.prefetch(&child);
            self.moves.push(index as u32)?;
            self.images.push(child)?;
        }
        Ok(children.len() as u64)
    }

    #[inline(always)]
    fn remember(&mut self, image: Bits<N>) -> Result<(), Stop> {
        if !self.failed.has_room_for(1) && self.failed.bytes() < self.max_table_bytes {
            // Leave the stack, and a beam, some memory.
            let can_grow = self.moves.budget().can_spare(3 * self.failed.bytes())
                && self.failed.grow().is_ok();
            self.max_table_bytes = if can_grow { self.max_table_bytes } else { 0 };
        }
        if self.failed.has_room_for(1) {
            self.failed.insert(image)?;
        } else {
            self.failed.displace(image);
        }
        Ok(())
    }
}

#[inline(never)]
fn put_best_last(ranked: &mut [(f32, usize)]) {
    ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
}
