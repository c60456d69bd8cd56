//! A breadth-first search for any rules, cycles included, from both ends if the goal positions
//! can be listed (Pohl, 1971).
//!
//! Each step takes one end a whole move further. Until the ends meet, every solution is longer
//! than their two depths together, so the first meeting is a shortest solution.
//!
//! The size of a front does not tell what its step costs: a lone peg may be the end of countless
//! chains. So a step that proves far dearer than the other end's is put off, to be begun again.

mod expansion;

use std::ops::{ControlFlow, Range};

use super::chains::Chains;
use super::machine::{Bits, Query, Way};
use super::theory::Path;
use crate::answer::Stop;
use crate::search::base::Budget;
use crate::search::base::nodes::{NO_PARENT, Nodes};
use expansion::{Expansion, Halt};

/// A step may make this many children for each parent that the other end's would have.
const PATIENCE: usize = 32;
/// A step gets further threads if the one before it made so many children.
const ALONE: u64 = 50_000;

pub struct Bfs<const N: usize> {
    ends: [End; 2],
    chains: bool,
    depth: usize,
}

struct End {
    nodes: Nodes,
    /// The last whole level. The nodes after it are from a step that was put off.
    front: Range<usize>,
    /// If its step was put off: as how many parents it counts.
    overrun: usize,
    /// The children that its last step made.
    cost: u64,
}

impl End {
    fn new<const N: usize>(
        query: &Query<N>,
        roots: &[Bits<N>],
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let mut nodes = Nodes::new(N, budget)?;
        for root in roots {
            nodes.insert(&query.images.least(root).0, NO_PARENT, budget)?;
        }
        Ok(Self { front: 0..nodes.end(), nodes, overrun: 0, cost: 0 })
    }

    fn weight(&self) -> usize {
        self.front.len().max(self.overrun)
    }

    /// The positions from the parent of this one back to its root.
    fn trail<const N: usize>(&mut self, state: &Bits<N>) -> Vec<Bits<N>> {
        let node = self.nodes.view(false).find(&state.0);
        let keys = node.into_iter().flat_map(|node| self.nodes.ancestry(node).skip(1));
        keys.map(Bits::from_words).collect()
    }
}

/// What a step of a complete search came to.
pub enum Advance {
    Found(Path),
    Exhausted,
    Going,
}

impl<const N: usize> Bfs<N> {
    /// The start must not be a goal. With `chains`, the query's symmetries must keep jumps.
    pub fn new(query: &Query<N>, chains: bool, budget: &Budget) -> Result<Self, Stop> {
        let goals = query.goals().unwrap_or_default();
        let ends = [End::new(query, &[query.start], budget)?, End::new(query, goals, budget)?];
        Ok(Self { ends, chains, depth: 0 })
    }

    /// No solution has fewer moves than this.
    pub fn lower_bound(&self) -> usize {
        self.depth + 1
    }

    pub fn front_size(&self, query: &Query<N>) -> usize {
        self.ends[self.next_way(query) as usize].weight()
    }

    fn next_way(&self, query: &Query<N>) -> Way {
        let is_smaller = self.ends[1].weight() < self.ends[0].weight();
        if query.goals().is_some() && is_smaller { Way::Backward } else { Way::Forward }
    }

    /// After a stop the search is of no further use.
    pub fn step(&mut self, query: &Query<N>, budget: &Budget) -> Result<Advance, Stop> {
        let way = self.next_way(query);
        let [forward, backward] = &mut self.ends;
        let (near, far) =
            if way == Way::Forward { (forward, backward) } else { (backward, forward) };
        if near.front.is_empty() {
            return Ok(Advance::Exhausted);
        }
        let rival = query.goals().map_or(usize::MAX, |_| far.weight().max(PATIENCE));
        let workers =
            if near.cost < budget.alone(ALONE) { &budget.on_one_thread() } else { budget };
        let expansion = Expansion {
            query,
            way,
            chains: self.chains,
            far: far.nodes.view(false),
            far_end: far.front.end,
            allowance: (rival as u64).saturating_mul(PATIENCE as u64),
            made: 0.into(),
            budget: workers,
        };
        let outcome = expansion.take(&mut near.nodes, near.front.clone());
        near.cost = expansion.made.into_inner();
        match outcome {
            Ok(()) => {
                (near.front, near.overrun) = (near.front.end..near.nodes.end(), 0);
                self.depth += 1;
            }
            Err(Halt::Met(meeting)) => {
                return Ok(Advance::Found(self.path_through(query, meeting)));
            }
            Err(Halt::Stopped(stop)) => return Err(stop),
            Err(Halt::Dear | Halt::Full) => near.overrun = rival.saturating_mul(4),
        }
        Ok(Advance::Going)
    }

    fn path_through(&mut self, query: &Query<N>, meeting: Bits<N>) -> Path {
        let [to_start, to_goal] = self.ends.each_mut().map(|end| end.trail(&meeting));
        let mut stations = to_start;
        stations.reverse();
        stations.push(meeting);
        stations.extend(to_goal);
        let (mut state, mut path) = (query.start, Path::new());
        let mut moves = Chains::new(self.chains);
        for station in &stations[1..] {
            let mut next = Path::new();
            let found = moves.for_each(query, Way::Forward, state, &mut |line, child| {
                if child != *station {
                    return ControlFlow::Continue(());
                }
                next = line.to_vec();
                ControlFlow::Break(())
            });
            assert!(found.is_break(), "each station is a move from the one before");
            for index in next {
                if !query.is_goal(&state) {
                    state = state ^ query.machine.flips[index];
                    path.push(index);
                }
            }
        }
        path
    }
}
