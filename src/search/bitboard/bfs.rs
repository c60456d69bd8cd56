//! A breadth-first search for any rules, cycles included, from both ends if the goal positions
//! can be listed (Pohl, 1971).
//!
//! Each step takes one end a whole move further. Until the ends meet, every solution is longer
//! than their two depths together, so the first meeting is a shortest solution.

use std::ops::ControlFlow;

use super::machine::{Bits, Interner, Task, Way};
use super::theory::Path;
use crate::answer::Stop;
use crate::search::Budget;
use crate::search::store::Store;

pub struct Bfs<const N: usize> {
    ends: [End<N>; 2],
    /// A peg's consecutive jumps are one move.
    chains: bool,
    depth: usize,
}

struct End<const N: usize> {
    positions: Interner<N>,
    /// For each position, the one that it was found from. A root is its own.
    parents: Store<u32>,
    /// The positions from here on are the front.
    expanded: usize,
}

impl<const N: usize> End<N> {
    fn new(roots: impl Iterator<Item = Bits<N>>, budget: &Budget) -> Result<Self, Stop> {
        let mut end =
            Self { positions: Interner::new(budget)?, parents: Store::new(budget), expanded: 0 };
        for root in roots {
            end.add(root, end.parents.len())?;
        }
        Ok(end)
    }

    fn add(&mut self, state: Bits<N>, parent: usize) -> Result<Option<usize>, Stop> {
        let (number, is_new) = self.positions.insert(state)?;
        if is_new {
            self.parents.push(parent as u32)?;
        }
        Ok(is_new.then_some(number))
    }

    fn front_size(&self) -> usize {
        self.parents.len() - self.expanded
    }

    /// The positions from this one back to its root.
    fn trail(&self, state: &Bits<N>) -> Vec<Bits<N>> {
        let parent = |&number: &usize| {
            Some(self.parents[number] as usize).filter(|&parent| parent != number)
        };
        let numbers = std::iter::successors(self.positions.find(state), parent);
        numbers.map(|number| self.positions.states()[number]).collect()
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
        let goals = task.goals().into_iter().flatten().map(|goal| task.images.least(goal));
        let ends = [End::new([task.start].into_iter(), budget)?, End::new(goals, budget)?];
        Ok(Self { ends, chains, depth: 0 })
    }

    /// No solution has fewer moves than this.
    pub fn lower_bound(&self) -> usize {
        self.depth + 1
    }

    pub fn front_size(&self, task: &Task<N>) -> usize {
        self.ends[self.next_way(task) as usize].front_size()
    }

    fn next_way(&self, task: &Task<N>) -> Way {
        let is_smaller = self.ends[1].front_size() < self.ends[0].front_size();
        if task.goals().is_some() && is_smaller { Way::Backward } else { Way::Forward }
    }

    /// After a stop the search is of no further use.
    pub fn step(&mut self, task: &Task<N>, budget: &Budget) -> Result<Step, Stop> {
        let way = self.next_way(task);
        let [forward, backward] = &mut self.ends;
        let (near, far) =
            if way == Way::Forward { (forward, &*backward) } else { (backward, &*forward) };
        let front = near.expanded..near.parents.len();
        if front.is_empty() {
            return Ok(Step::Exhausted);
        }
        near.expanded = front.end;
        let (mut positions, mut line) = (0, Path::new());
        for parent in front {
            let state = near.positions.states()[parent];
            let flow = for_each_move(task, way, self.chains, state, &mut line, &mut |_, child| {
                positions += 1;
                let added = near.add(child, parent).and_then(|added| {
                    if positions >= 4096 {
                        budget.spend(std::mem::take(&mut positions))?;
                    }
                    Ok(added)
                });
                let meets = || {
                    far.positions.find(&child).is_some()
                        || (way == Way::Forward && task.is_goal(&child))
                };
                match added {
                    Err(stop) => ControlFlow::Break(Err(stop)),
                    Ok(Some(_)) if meets() => ControlFlow::Break(Ok(child)),
                    Ok(_) => ControlFlow::Continue(()),
                }
            });
            if let ControlFlow::Break(meeting) = flow {
                // The answer is in hand, so a limit no longer matters.
                budget.spend(positions).ok();
                return Ok(Step::Found(self.path_through(task, &meeting?)));
            }
        }
        budget.spend(positions)?;
        self.depth += 1;
        Ok(Step::Going)
    }

    fn path_through(&self, task: &Task<N>, meeting: &Bits<N>) -> Path {
        let [to_start, to_goal] = self.ends.each_ref().map(|end| end.trail(meeting));
        let (mut state, mut path) = (task.start, Path::new());
        for station in to_start.iter().rev().skip(1).chain(to_goal.iter().skip(1)) {
            let found = for_each_move(
                task,
                Way::Forward,
                self.chains,
                state,
                &mut Path::new(),
                &mut |line, child| {
                    if child == *station {
                        ControlFlow::Break(line.to_vec())
                    } else {
                        ControlFlow::Continue(())
                    }
                },
            );
            for index in found.break_value().expect("each station is a move from the one before") {
                if !task.is_goal(&state) {
                    state = state ^ task.machine.flips[index];
                    path.push(index);
                }
            }
        }
        path
    }
}

type Visit<'a, const N: usize, B> = &'a mut dyn FnMut(&[usize], Bits<N>) -> ControlFlow<B>;

/// Visits each move that extends `line`, with the least image of the position after it.
fn for_each_move<const N: usize, B>(
    task: &Task<N>,
    way: Way,
    chains: bool,
    state: Bits<N>,
    line: &mut Path,
    visit: Visit<N, B>,
) -> ControlFlow<B> {
    let ground = task.machine.ground;
    let mut flow = ControlFlow::Continue(());
    task.for_each_child(way, &state, |index, child| {
        let goes_on = |&last: &usize| match way {
            Way::Forward => ground.continues(last, index),
            Way::Backward => ground.continues(index, last),
        };
        if flow.is_continue() && line.last().is_none_or(goes_on) {
            line.push(index);
            flow = visit(line, child);
            if flow.is_continue() && chains && ground.moves[index].is_jump {
                flow = for_each_move(
                    task,
                    way,
                    chains,
                    state ^ task.machine.flips[index],
                    line,
                    visit,
                );
            }
            line.pop();
        }
    });
    flow
}
