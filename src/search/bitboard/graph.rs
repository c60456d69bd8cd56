//! Counts solutions under any rules, over the graph of all reachable positions.
//!
//! A cycle matters only among positions that can still reach the goal: there it makes the
//! solutions infinite.

use num_bigint::BigUint;

use super::machine::{Bits, Interner, Task, Way};
use crate::answer::{Count, Stop};
use crate::search::store::Store;
use crate::search::{Budget, Unanswered};

/// The positions that are on some solution.
pub struct Graph<const N: usize>(pub Interner<N>);

const UNSEEN: u8 = 0;
const ON_PATH: u8 = 1;
const DONE: u8 = 2;

impl<const N: usize> Graph<N> {
    pub fn explore(task: &Task<N>, budget: &Budget) -> Result<Self, Stop> {
        budget.set_stage("finding every position");
        let reachable =
            spread(task, Way::Forward, &mut std::iter::once(task.start), &|_| true, budget)?;
        budget.set_stage("finding the positions that win");
        let goals = &mut reachable.states().iter().copied().filter(|state| task.is_goal(state));
        spread(task, Way::Backward, goals, &|state| reachable.find(state).is_some(), budget)
            .map(Self)
    }

    /// Whether a least image is on some solution.
    pub fn contains(&self, image: &Bits<N>) -> bool {
        self.0.find(image).is_some()
    }

    pub fn count(
        &self,
        task: &Task<N>,
        with_chance: bool,
        budget: &Budget,
    ) -> Result<Count, Unanswered> {
        let states = self.0.states();
        let list = |number: usize, children: &mut Vec<usize>| {
            let mut legal = 0;
            if !task.is_goal(&states[number]) {
                task.visit_children(Way::Forward, &states[number], &mut |_, child| {
                    legal += 1;
                    children.extend(self.0.find(&child));
                });
            }
            legal
        };
        count_paths(states.len(), self.0.find(&task.start), &list, with_chance, budget)
    }
}

/// `list` gives a position's children in the graph, and how many legal moves it has.
fn count_paths(
    len: usize,
    start: Option<usize>,
    list: &dyn Fn(usize, &mut Vec<usize>) -> u32,
    with_chance: bool,
    budget: &Budget,
) -> Result<Count, Unanswered> {
    budget.set_stage("adding up the solutions");

    let mut bytes = len * size_of::<BigUint>();
    let mut memory = budget.reserve(bytes)?;
    let mut ways = vec![BigUint::ZERO; len];
    let mut chances = Store::<f64>::zeroed(len, budget)?;
    let mut marks = Store::<u8>::zeroed(len, budget)?;

    let mut stack = Store::copy_of(start.as_slice(), budget)?;
    let mut children = Vec::new();
    while let Some(&number) = stack.last() {
        children.clear();
        let legal = if marks[number] == DONE { 0 } else { list(number, &mut children) };
        budget.spend(legal.into())?;
        if marks[number] == UNSEEN {
            marks[number] = ON_PATH;
            if children.iter().any(|&child| marks[child] == ON_PATH) {
                return Err(Unanswered::Infinite);
            }
            children.retain(|&child| marks[child] == UNSEEN);
            stack.extend(&children)?;
            continue;
        }
        if marks[number] == ON_PATH {
            (ways[number], chances[number]) = match legal {
                0 => (BigUint::from(1u8), 1.0),
                _ => (
                    children.iter().map(|&child| &ways[child]).sum(),
                    children.iter().map(|&child| chances[child]).sum::<f64>() / f64::from(legal),
                ),
            };
            bytes += 32 + 8 * ways[number].iter_u64_digits().len();
            memory.resize(bytes)?;
            marks[number] = DONE;
        }
        stack.truncate(stack.len() - 1);
    }
    Ok(Count {
        solutions: start.map(|start| ways.swap_remove(start)).unwrap_or_default(),
        winning_positions: len as u64,
        chance: with_chance.then(|| start.map_or(0.0, |start| chances[start])),
    })
}

/// All that can be reached from `roots` through allowed positions. Play ends at a goal.
fn spread<const N: usize>(
    task: &Task<N>,
    way: Way,
    roots: &mut dyn Iterator<Item = Bits<N>>,
    allowed: &dyn Fn(&Bits<N>) -> bool,
    budget: &Budget,
) -> Result<Interner<N>, Stop> {
    let mut found = Interner::new(budget)?;
    for root in roots {
        found.insert(root)?;
    }
    let (mut next, mut positions, mut stored) = (0, 0, Ok(()));
    while let Some(&state) = found.states().get(next) {
        next += 1;
        if way == Way::Backward || !task.is_goal(&state) {
            task.visit_children(way, &state, &mut |_, child| {
                positions += 1;
                if stored.is_ok() && allowed(&child) {
                    stored = found.insert(child).map(drop);
                }
            });
        }
        stored?;
        if positions >= Bits::<N>::POSITIONS_A_CHECK {
            budget.spend(std::mem::take(&mut positions))?;
        }
    }
    budget.spend(positions)?;
    Ok(found)
}
