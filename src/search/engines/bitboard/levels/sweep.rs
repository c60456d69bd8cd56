//! A complete search, a level at a time.
//!
//! Where the goal positions can be listed it works from both ends, always on the smaller
//! front, until the two meet. If the goal is the start with pegs and holes exchanged, the
//! backward levels are the complements of the forward ones and need no search.

use fastrand::Rng;

use super::expander::{Expander, gather, mirror};
use super::{Level, Winning, light};
use crate::answer::Stop;
use crate::search::base::Budget;
use crate::search::base::Store;
use crate::search::engines::bitboard::machine::{Bits, PagodaFilter, Query, Way};
use crate::search::engines::bitboard::theory::Path;

/// The parents whose children a filter learns from.
const SAMPLES: usize = 256;

pub struct Sweep<const N: usize> {
    /// The levels from the start, less any goal positions, and those from the goal.
    levels: [Vec<Level<N>>; 2],
    filters: [PagodaFilter; 2],
    /// For each forward level, its positions that are known to be on a solution: the goal
    /// positions, or those where the two ends met.
    arrivals: Vec<Level<N>>,
    mirrored: bool,
    finished: bool,
    expander: Expander,
    rng: Rng,
}

impl<const N: usize> Sweep<N> {
    pub fn new(query: &Query<N>, budget: &Budget) -> Result<Self, Stop> {
        let goals: Vec<_> =
            query.goals().into_iter().flatten().map(|goal| query.images.least(goal)).collect();
        let goals = Bits::sorted(&goals);
        let complement = query.start ^ query.machine.pieces;
        let mut sweep = Self {
            mirrored: query.machine.ground.is_self_dual() && query.goals() == Some(&[complement]),
            levels: [Vec::new(), Vec::new()],
            filters: [Way::Forward, Way::Backward].map(PagodaFilter::new),
            arrivals: Vec::new(),
            finished: false,
            expander: Expander::new(query),
            rng: Rng::with_seed(0),
        };
        if query.goals().is_some() {
            sweep.levels[1].push(Store::copy_of(&goals, budget)?);
        }
        sweep.push_forward(query, Store::copy_of(&[query.start], budget)?, budget)?;
        Ok(sweep)
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }

    pub fn has_solution(&self) -> bool {
        self.arrivals.iter().any(|level| !level.is_empty())
    }

    /// How many positions the next step expands.
    pub fn front_size(&self) -> usize {
        self.front(self.next_way()).len()
    }

    fn front(&self, way: Way) -> &[Bits<N>] {
        self.levels[way as usize].last().map_or(&[], |level| level)
    }

    fn is_two_ended(&self) -> bool {
        !self.levels[1].is_empty()
    }

    fn next_way(&self) -> Way {
        let is_smaller = self.front(Way::Backward).len() < self.front(Way::Forward).len();
        if self.is_two_ended() && !self.mirrored && is_smaller {
            Way::Backward
        } else {
            Way::Forward
        }
    }

    /// Searches one more level. After a stop the sweep is of no further use.
    pub fn step(&mut self, query: &Query<N>, budget: &Budget) -> Result<(), Stop> {
        let forward = self.levels[0].len();
        let searched = forward + self.levels[1].len().saturating_sub(1);
        budget.set_stage(format!("level {searched}, {} positions wide", self.front_size()));
        let backward = if self.mirrored { forward } else { self.levels[1].len() };
        if let Some(depth) =
            query.depth().filter(|&depth| self.is_two_ended() && forward + backward > depth)
        {
            return self.meet(query, depth, budget);
        }
        let way = self.next_way();
        let parents = self.levels[way as usize].last().map_or(&[][..], |level| level);
        let some = self.rng.choose_multiple(
            parents.iter().step_by(parents.len() / (4 * SAMPLES) + 1).copied(),
            SAMPLES,
        );
        let (depth, cost) = (self.levels[way as usize].len(), self.expander.cost(parents.len()));
        let filter = self.filters[way as usize].trained(query, depth, &some, cost, budget);
        let level = self.expander.children(query, way, parents, filter, budget)?;
        if way == Way::Forward {
            return self.push_forward(query, level, budget);
        }
        self.finished = level.is_empty();
        self.levels[1].push(level);
        Ok(())
    }

    fn push_forward(
        &mut self,
        query: &Query<N>,
        mut level: Level<N>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let depth = self.levels[0].len();
        let mut arrivals = Store::new(budget);
        if query.depth().is_none_or(|fixed| fixed == depth)
            && level.iter().any(|state| query.is_goal(state))
        {
            let split = |goal| {
                gather(&level, budget, &|some, picked| {
                    picked.extend(some.iter().filter(|state| query.is_goal(state) == goal));
                })
            };
            (arrivals, level) = (split(true)?, split(false)?);
        }
        self.finished = level.is_empty() || query.depth() == Some(depth);
        self.levels[0].push(level);
        self.arrivals.push(arrivals);
        Ok(())
    }

    /// Joins two fronts that are one move apart.
    fn meet(&mut self, query: &Query<N>, depth: usize, budget: &Budget) -> Result<(), Stop> {
        // The middle level of an even number of moves meets its own complements.
        let is_even = self.mirrored && depth.is_multiple_of(2);
        let middle = is_even.then(|| self.arrivals.pop().and(self.levels[0].pop())).flatten();
        let (far, expander) = (depth - self.levels[0].len(), &mut self.expander);
        let near = self.levels[0].last().map_or(&[][..], |level| level);
        let met = if let Some(middle) = middle {
            expander.children_among(query, Way::Forward, near, (&middle, true), budget)?
        } else if self.mirrored {
            light::meet(query, near, expander, budget)?
        } else {
            expander.children_among(
                query,
                Way::Forward,
                near,
                (&self.levels[1][far], false),
                budget,
            )?
        };
        self.levels[1].truncate(far.max(1));
        self.levels[0].push(Store::new(budget));
        self.arrivals.push(met);
        self.finished = true;
        Ok(())
    }

    /// One solution, if [`Self::has_solution`].
    pub fn into_path(mut self, query: &Query<N>, budget: &Budget) -> Result<Path, Stop> {
        let depth = self.arrivals.iter().position(|level| !level.is_empty()).unwrap_or(0);
        self.arrivals.truncate(depth + 1);
        self.levels[0].truncate(depth + 1);
        if self.mirrored {
            // One position a level has no mirror image among the others, so keep the true levels.
            let near = &self.levels[0][..query.depth().map_or(0, |fixed| fixed - depth)];
            self.levels[1] =
                near.iter().map(|level| mirror(query, level, budget)).collect::<Result<_, _>>()?;
            self.mirrored = false;
        }
        let levels = self.on_solutions(query, 1, budget)?;
        Ok(query.path_through(levels.iter().skip(1).map(|level| level[0])))
    }

    /// Spreads from the arrivals to both ends, keeping at most `most` positions a level.
    fn on_solutions(
        self,
        query: &Query<N>,
        most: usize,
        budget: &Budget,
    ) -> Result<Vec<Level<N>>, Stop> {
        if !self.has_solution() {
            return Ok(Vec::new());
        }
        let Self { levels: [forward, backward], arrivals, mut expander, mirrored, .. } = self;
        let (mut winning, depth) = (Vec::<Level<N>>::new(), query.depth().unwrap_or(0));
        for (level, arrivals) in forward.into_iter().zip(arrivals).rev() {
            let children = winning.last().map_or(&[][..], |level| level);
            let mut level = if mirrored && winning.len() == 1 && depth % 2 == 1 {
                mirror(query, children, budget)?
            } else {
                expander.children_among(query, Way::Backward, children, (&level, false), budget)?
            };
            level.extend(&arrivals)?;
            level.truncate(most);
            winning.push(level);
        }
        winning.reverse();
        for reached in winning.len()..=depth {
            let mut level = if mirrored {
                mirror(query, &winning[depth - reached], budget)?
            } else {
                let parents = &winning[reached - 1];
                expander.children_among(
                    query,
                    Way::Forward,
                    parents,
                    (&backward[depth - reached], false),
                    budget,
                )?
            };
            level.truncate(most);
            winning.push(level);
        }
        Ok(winning)
    }
}

impl<const N: usize> Winning<N> {
    /// For rules that have levels.
    pub fn new(query: &Query<N>, budget: &Budget) -> Result<Self, Stop> {
        let mut sweep = Sweep::new(query, budget)?;
        while !sweep.finished {
            sweep.step(query, budget)?;
        }
        budget.set_stage("finding the positions that win");
        Ok(Self {
            mirrored: sweep.mirrored,
            levels: sweep.on_solutions(query, usize::MAX, budget)?,
        })
    }
}
