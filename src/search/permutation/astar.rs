//! Best-first search that tells tiles apart only as far as the goal does.
//!
//! With a weight of 1 it is A* and finds the fewest moves. With more it is weighted A* (Pohl, 1970),
//! which finds some solution sooner. Either is complete.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::FxBuildHasher;

use super::Path;
use super::graph::{Cells, Graph, Map, each};
use super::task::{Task, Tile};
use crate::answer::Stop;
use crate::search::Budget;
use crate::search::store::Store;

pub struct Astar<'a> {
    graph: &'a Graph,
    usable: Cells,
    weight: usize,
    /// A state is the cell of the hole and then of each tile, those that are alike in rising order.
    start: Vec<u8>,
    /// For each place in a state: how far each cell is from home, and the places of its like.
    places: Vec<(Map, Range<usize>)>,
}

impl<'a> Astar<'a> {
    /// The hole stays on `usable`. Whatever the task does not list may end anywhere.
    pub fn new(graph: &'a Graph, task: &Task, usable: Cells, weight: usize) -> Self {
        let fills_the_rest = |class: &&[Tile]| {
            let others = task.tiles.iter().chain([&task.hole]);
            let elsewhere = others.filter(|other| other.homes & class[0].homes == 0);
            class.len() > 2 && elsewhere.count() == each(usable & !class[0].homes).count()
        };
        let implied = task.classes().filter(fills_the_rest).max_by_key(|class| class.len());
        let implied = implied.map(|class| class[0].homes);
        let listed = task.classes().filter(|class| Some(class[0].homes) != implied);
        let (mut start, mut places) = (Vec::new(), Vec::new());
        for class in [std::slice::from_ref(&task.hole)].into_iter().chain(listed) {
            let like = start.len()..start.len() + class.len();
            start.extend(class.iter().map(|tile| tile.at));
            start[like.clone()].sort_unstable();
            places.resize(start.len(), (graph.distances_to(class[0].homes, usable), like));
        }
        Self { graph, usable, weight, start, places }
    }

    /// Each step takes one tile one cell nearer at best, and none does until the hole is beside a
    /// tile that is not at home.
    fn estimate(&self, state: &[u8]) -> usize {
        let (mut sum, mut nearest) = (0, u8::MAX);
        for (&cell, (distances, _)) in state.iter().zip(&self.places).skip(1) {
            let distance = distances[usize::from(cell)];
            sum += usize::from(distance);
            nearest = nearest.min(if distance == 0 {
                u8::MAX
            } else {
                self.graph.distance(state[0], cell)
            });
        }
        match sum {
            0 => self.places[0].0[usize::from(state[0])].into(),
            _ => self.weight * sum + usize::from(nearest) - 1,
        }
    }

    /// `None` if there is no solution. With a weight of 1 none is shorter than `bound`, even after
    /// a stop.
    pub fn run(&self, budget: &Budget, bound: &mut usize) -> Result<Option<Path>, Stop> {
        let mut nodes = Nodes::new(self.start.len(), budget)?;
        // The open nodes by their length plus estimate, each with its length.
        let mut open = Vec::<Store<[u32; 2]>>::new();
        let push = |open: &mut Vec<Store<_>>, total: usize, entry| {
            open.resize_with(open.len().max(total + 1), || Store::new(budget));
            open[total].push(entry)
        };
        let mut least = self.estimate(&self.start);
        nodes.reach(&self.start, [0, 0], false)?;
        push(&mut open, least, [0, 0])?;
        let (mut child, mut made) = (self.start.clone(), 0);
        while let Some(bucket) = open.get_mut(least) {
            let Some(&[node, length]) = bucket.last() else {
                least += 1;
                continue;
            };
            bucket.truncate(bucket.len() - 1);
            *bound = least.max(*bound);
            if least == length as usize {
                budget.spend(made).ok();
                return Ok(Some(nodes.path(node)));
            }
            if nodes.links[node as usize][1] < length {
                continue;
            }
            for next in each(self.graph.neighbours(nodes.state(node)[0]) & self.usable) {
                child.copy_from_slice(nodes.state(node));
                if let Some(place) = child.iter().position(|&cell| cell == next) {
                    child[place] = child[0];
                    child[self.places[place].1.clone()].sort_unstable();
                }
                child[0] = next;
                made += 1;
                if let Some(new) = nodes.reach(&child, [node, length + 1], self.weight == 1)? {
                    let total = length as usize + 1 + self.estimate(&child);
                    push(&mut open, total, [new, length + 1])?;
                    least = least.min(total);
                }
            }
            if made >= 2048 {
                budget.spend(std::mem::take(&mut made))?;
            }
        }
        budget.spend(made).ok();
        Ok(None)
    }
}

/// The states that have been reached, numbered from 0.
struct Nodes {
    width: usize,
    states: Store<u8>,
    /// The parent, and the length of the path through it.
    links: Store<[u32; 2]>,
    /// A hash table of each number plus one.
    slots: Store<u32>,
}

impl Nodes {
    fn new(width: usize, budget: &Budget) -> Result<Self, Stop> {
        let slots = Store::zeroed(256, budget)?;
        Ok(Self { width, states: Store::new(budget), links: Store::new(budget), slots })
    }

    fn state(&self, node: u32) -> &[u8] {
        &self.states[node as usize * self.width..][..self.width]
    }

    /// The slot that holds this state, or else the free one for it.
    fn slot(&self, state: &[u8]) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = FxBuildHasher.hash_one(state) as usize & mask;
        while self.slots[slot].checked_sub(1).is_some_and(|node| self.state(node) != state) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// The number of a state that is new or, if it `reopens`, that this link reaches sooner.
    fn reach(&mut self, state: &[u8], link: [u32; 2], reopens: bool) -> Result<Option<u32>, Stop> {
        let slot = self.slot(state);
        if let Some(old) = self.slots[slot].checked_sub(1) {
            let is_better = reopens && link[1] < self.links[old as usize][1];
            if is_better {
                self.links[old as usize] = link;
            }
            return Ok(is_better.then_some(old));
        }
        self.states.extend(state)?;
        self.links.push(link)?;
        let count = u32::try_from(self.links.len()).map_err(|_| Stop::Memory)?;
        self.slots[slot] = count;
        if self.links.len() > self.slots.len() / 2 {
            self.slots = Store::zeroed(self.slots.len().saturating_mul(2), self.slots.budget())?;
            for node in 0..count {
                let slot = self.slot(self.state(node));
                self.slots[slot] = node + 1;
                if node % (1 << 16) == 0 {
                    self.slots.budget().spend(0)?;
                }
            }
        }
        Ok(Some(count - 1))
    }

    fn path(&self, end: u32) -> Path {
        let nodes = std::iter::successors(Some(end), |&node| Some(self.links[node as usize][0]));
        let mut path: Path =
            nodes.take_while(|&node| node != 0).map(|node| self.state(node)[0]).collect();
        path.reverse();
        path
    }
}
