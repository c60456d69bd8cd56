//! The fewest moves: IDA* with databases that grow with the effort.
//!
//! Larger databases are built when the search has cost about as much as they will, so neither an
//! easy level nor a hard one takes more than a few times what the best size would. The effort and
//! the databases are kept for the next level with the same board and goal.

use std::fmt;
use std::sync::{Arc, Mutex};

use super::Path;
use super::astar::Astar;
use super::database::{self, MAX_TILES};
use super::graph::{self, Cells, Graph, Map};
use super::heuristic::Heuristic;
use super::ida::Ida;
use super::task::Task;
use super::walks::Walks;
use crate::answer::Stop;
use crate::search::crew::lock;
use crate::search::{Budget, Reservation};

/// What one search leaves for the next that has a clone of its limits.
#[derive(Clone, Default)]
pub struct Kept(Arc<Mutex<Option<Learnt>>>);

pub struct Learnt {
    graph: Graph,
    homes: Vec<Cells>,
    heuristic: Heuristic,
    walks: Walks,
    /// The positions that all levels have taken so far.
    spent: u64,
}

/// The same, with its memory set aside.
pub struct Held {
    learnt: Learnt,
    _memory: Reservation,
}

impl Kept {
    pub(super) fn take(&self) -> Option<Learnt> {
        lock(&self.0).take()
    }
}

impl fmt::Debug for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Kept")
    }
}

impl Learnt {
    /// `None` if it is about another puzzle, or too large for this budget.
    pub(super) fn held(self, graph: &Graph, task: &Task, budget: &Budget) -> Option<Held> {
        let fits = self.graph == *graph && self.homes == homes(task);
        let memory = fits.then(|| budget.reserve(self.heuristic.bytes()).ok())??;
        Some(Held { learnt: self, _memory: memory })
    }
}

fn homes(task: &Task) -> Vec<Cells> {
    task.tiles.iter().chain([&task.hole]).map(|tile| tile.homes).collect()
}

pub struct Search<'a> {
    pub graph: &'a Graph,
    pub task: &'a Task,
    pub symmetries: &'a [Map],
    pub budget: &'a Budget,
}

impl Search<'_> {
    /// Turns a solution into a shortest one. Even after a stop, none is shorter than `bound`.
    pub fn shorten(
        &self,
        held: Option<Held>,
        path: &mut Path,
        bound: &mut usize,
    ) -> Result<(), Stop> {
        let Self { graph, task, budget, .. } = *self;
        if path.is_empty() {
            return Ok(());
        }
        *bound = 1;
        // IDA* remembers nothing, and so meets a position again for each way to swap tiles that are
        // alike. It is the better search only while it has taken fewer steps than A* could.
        let mut held = held;
        if 4 * task.classes().count() >= 3 * task.tiles.len() {
            let mut own = held.take().map_or_else(|| self.learn(2, 0), Ok)?;
            let allowance = task.positions().saturating_mul(8);
            let outcome =
                budget.attempt(allowance, |part| self.deepen(&mut own, path, bound, part));
            if outcome != Ok(None) {
                *lock(&budget.kept().0) = Some(own.learnt);
                return outcome.map(drop);
            }
        }
        drop(held);
        budget.set_stage("looking for a shorter solution");
        if let Some(shortest) = Astar::new(graph, task, graph.cells(), 1).run(budget, bound)? {
            *path = shortest;
        }
        Ok(())
    }

    fn deepen(
        &self,
        held: &mut Held,
        path: &mut Path,
        bound: &mut usize,
        budget: &Budget,
    ) -> Result<(), Stop> {
        /// An iteration after one of so many positions is worth starting threads for.
        const LONG: u64 = 50_000;
        let (mut most, mut is_long) = (MAX_TILES.min(self.task.tiles.len()), false);
        loop {
            let Learnt { heuristic, walks, spent, .. } = &mut held.learnt;
            let ida = Ida::new(self.task, heuristic, walks);
            *bound = self.next_length(ida.estimate().max(*bound));
            if *bound >= path.len() {
                return Ok(());
            }
            budget.set_stage(format!("looking for a solution in {bound} moves"));
            let size = heuristic.size + 1;
            let price = if size <= most { self.price(size) } else { u64::MAX };
            let before = budget.positions();
            let run = |part: &Budget| ida.run(*bound, is_long, part);
            let outcome = budget.attempt(price.saturating_sub(*spent), run);
            is_long |= budget.positions() - before > LONG;
            *spent += budget.positions() - before;
            match outcome? {
                Some(Some(shortest)) => {
                    *path = shortest;
                    return Ok(());
                }
                Some(None) => *bound += 1,
                None => match self.learn(size, *spent) {
                    Ok(larger) => *held = larger,
                    Err(Stop::Memory) => most = 0,
                    Err(stop) => return Err(stop),
                },
            }
        }
    }

    /// The first from `length` on that the colour of the hole allows a solution to have.
    fn next_length(&self, length: usize) -> usize {
        let hole = self.task.hole;
        let is_wrong = |home| usize::from(self.graph.distance(hole.at, home)) % 2 != length % 2;
        length + usize::from(self.graph.dark().is_some() && graph::each(hole.homes).all(is_wrong))
    }

    /// About how many positions IDA* searches in the time that databases of so many tiles take.
    fn price(&self, size: usize) -> u64 {
        if database::size(self.graph, size).is_none() {
            return u64::MAX;
        }
        let placements: u64 = (0..size).map(|tile| (self.graph.len() - tile) as u64).product();
        2 * placements * self.task.tiles.len() as u64 / size as u64
    }

    fn learn(&self, size: usize, spent: u64) -> Result<Held, Stop> {
        const MOST_WALKS: u64 = 60_000;
        let Self { graph, task, symmetries, budget } = *self;
        budget.set_stage(format!("building tables for {size} tiles"));
        let (heuristic, memory) = Heuristic::build(graph, task, symmetries, size, budget)?;
        let count = (spent / 200).min(MOST_WALKS) as usize;
        let scratch = budget.reserve(count * Walks::BYTES_EACH);
        let walks = Walks::new(graph, if scratch.is_ok() { count } else { 0 });
        let learnt = Learnt { graph: graph.clone(), homes: homes(task), heuristic, walks, spent };
        Ok(Held { learnt, _memory: memory })
    }
}
