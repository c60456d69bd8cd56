//! A breadth-first search for any rules, cycles included, from both ends if the goal positions
//! can be listed (Pohl, 1971).
//!
//! Each step takes one end a whole move further. Until the ends meet, every solution is longer
//! than their two depths together, so the first meeting is a shortest solution.
//!
//! The size of a front does not tell what its step costs: a lone peg may be the end of countless
//! chains. So a step that proves far dearer than the other end's is put off, to be begun again.

use std::ops::{ControlFlow, Range};

use super::chains::Chains;
use super::machine::{Bits, Interner, Task, Way};
use super::theory::Path;
use crate::answer::Stop;
use crate::search::Budget;
use crate::search::store::Store;

/// A step may make this many children for each parent that the other end's would have.
const PATIENCE: usize = 32;

pub struct Bfs<const N: usize> {
    ends: [End<N>; 2],
    moves: Chains,
    depth: usize,
}

struct End<const N: usize> {
    positions: Interner<N>,
    /// For each position, the one that it was found from. A root is its own.
    parents: Store<u32>,
    /// The last whole level. The positions after it are from a step that was put off.
    front: Range<usize>,
    /// If its step was put off: as how many parents it counts.
    overrun: usize,
}

impl<const N: usize> End<N> {
    fn new(task: &Task<N>, roots: &[Bits<N>], budget: &Budget) -> Result<Self, Stop> {
        let (positions, parents) = (Interner::new(budget)?, Store::new(budget));
        let mut end = Self { positions, parents, front: 0..0, overrun: 0 };
        for root in roots {
            end.add(task.images.least(root), end.parents.len())?;
        }
        end.front.end = end.parents.len();
        Ok(end)
    }

    /// Says whether the other end has yet to be asked about this position.
    #[inline(never)]
    fn add(&mut self, state: Bits<N>, parent: usize) -> Result<bool, Stop> {
        let (number, is_new) = self.positions.insert(state)?;
        if is_new {
            self.parents.push(parent as u32)?;
        }
        Ok(is_new || self.overrun > 0 && number >= self.front.end)
    }

    fn has_reached(&self, state: &Bits<N>) -> bool {
        self.positions.find(state).is_some_and(|number| number < self.front.end)
    }

    fn weight(&self) -> usize {
        self.front.len().max(self.overrun)
    }

    /// The positions from the parent of this one back to its root.
    fn trail(&self, state: &Bits<N>) -> Vec<Bits<N>> {
        let (mut trail, mut number) = (Vec::new(), self.positions.find(state));
        while let Some(child) = number {
            number = Some(self.parents[child] as usize).filter(|&parent| parent != child);
            trail.extend(number.map(|parent| self.positions.states()[parent]));
        }
        trail
    }
}

/// What a step of a complete search came to.
pub enum Step {
    Found(Path),
    Exhausted,
    Going,
}

impl<const N: usize> Bfs<N> {
    /// The start must not be a goal. With `chains`, the task's symmetries must keep jumps.
    pub fn new(task: &Task<N>, chains: bool, budget: &Budget) -> Result<Self, Stop> {
        let goals = task.goals().unwrap_or_default();
        let ends = [End::new(task, &[task.start], budget)?, End::new(task, goals, budget)?];
        Ok(Self { ends, moves: Chains::new(chains), depth: 0 })
    }

    /// No solution has fewer moves than this.
    pub fn lower_bound(&self) -> usize {
        self.depth + 1
    }

    pub fn front_size(&self, task: &Task<N>) -> usize {
        self.ends[self.next_way(task) as usize].weight()
    }

    fn next_way(&self, task: &Task<N>) -> Way {
        let is_smaller = self.ends[1].weight() < self.ends[0].weight();
        if task.goals().is_some() && is_smaller { Way::Backward } else { Way::Forward }
    }

    /// After a stop the search is of no further use.
    pub fn step(&mut self, task: &Task<N>, budget: &Budget) -> Result<Step, Stop> {
        let way = self.next_way(task);
        let [forward, backward] = &mut self.ends;
        let (near, far) =
            if way == Way::Forward { (forward, &*backward) } else { (backward, &*forward) };
        if near.front.is_empty() {
            return Ok(Step::Exhausted);
        }
        let rival = task.goals().map_or(usize::MAX, |_| far.weight().max(PATIENCE));
        let mut allowance = rival.saturating_mul(PATIENCE);
        let (mut positions, mut meeting) = (0, Ok(None));
        let flow = near.front.clone().try_for_each(|parent| {
            let state = near.positions.states()[parent];
            self.moves.for_each(task, way, state, &mut |_, child| {
                (positions, allowance) = (positions + 1, allowance - 1);
                meeting = near.add(child, parent).and_then(|is_news| {
                    if positions >= Bits::<N>::POSITIONS_A_CHECK {
                        budget.spend(std::mem::take(&mut positions))?;
                    }
                    let meets =
                        || far.has_reached(&child) || way == Way::Forward && task.is_goal(&child);
                    Ok((is_news && meets()).then_some(child))
                });
                if allowance > 0 && matches!(meeting, Ok(None)) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })
        });
        let spent = budget.spend(positions);
        if let Some(meeting) = meeting? {
            // The answer is in hand, so a limit no longer matters.
            return Ok(Step::Found(self.path_through(task, meeting)));
        }
        if flow.is_break() {
            near.overrun = rival.saturating_mul(4);
        } else {
            (near.front, near.overrun) = (near.front.end..near.parents.len(), 0);
            self.depth += 1;
        }
        spent.map(|()| Step::Going)
    }

    fn path_through(&mut self, task: &Task<N>, meeting: Bits<N>) -> Path {
        let [to_start, to_goal] = self.ends.each_ref().map(|end| end.trail(&meeting));
        let mut stations = to_start;
        stations.reverse();
        stations.push(meeting);
        stations.extend(to_goal);
        let (mut state, mut path) = (task.start, Path::new());
        for station in &stations[1..] {
            let mut next = Path::new();
            let found = self.moves.for_each(task, Way::Forward, state, &mut |line, child| {
                if child != *station {
                    return ControlFlow::Continue(());
                }
                next = line.to_vec();
                ControlFlow::Break(())
            });
            assert!(found.is_break(), "each station is a move from the one before");
            for index in next {
                if !task.is_goal(&state) {
                    state = state ^ task.machine.flips[index];
                    path.push(index);
                }
            }
        }
        path
    }
}
