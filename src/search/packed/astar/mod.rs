//! A* (Hart, Nilsson and Raphael, 1968). With a bound of nothing it is a 0-1 breadth-first search.
//!
//! A state that is reached more cheaply is opened again, so a bound need only be admissible, and
//! threads need not keep to the order of the queue.

mod spell;

use super::frontier::{Frontier, Outcome};
use super::queue::{Entry, Queue};
use super::scout::Scout;
use super::space::{Engine, View};
use crate::answer::Stop;
use crate::search::{Budget, nodes};

/// The positions that one thread makes before the others start.
const ALONE: u64 = 100_000;
/// They start only while at least one node is ready for so many of those positions.
const ALONE_A_NODE: u64 = 200;

pub struct AStar<'a> {
    engine: &'a dyn Engine,
    view: View,
    frontier: Frontier<'a>,
    helpers: Vec<Scout<'a>>,
    agenda: Agenda,
    budget: Budget,
}

struct Agenda {
    queue: Queue,
    /// The cost and the last node of the cheapest solution so far.
    best: Option<(u32, u32)>,
    /// No solution costs less.
    lower_bound: u32,
    /// The children made so far, new or not.
    positions: u64,
}

impl Agenda {
    fn offer(&mut self, found: (u32, u32)) {
        self.best = Some(self.best.map_or(found, |best| best.min(found)));
    }

    /// The priority of the next node, unless none could lead to a cheaper solution.
    #[inline]
    fn next_bound(&mut self) -> Option<u32> {
        let lowest = self.queue.lowest()?;
        self.best.is_none_or(|(best, _)| best > lowest.max(self.lower_bound)).then_some(lowest)
    }
}

impl<'a> AStar<'a> {
    /// The engine must have this view.
    pub fn new(engine: &'a dyn Engine, view: View, budget: &Budget) -> Result<Self, Stop> {
        let frontier = Frontier::new(engine.space(view).expect("the engine has it"), budget)?;
        let agenda = Agenda { queue: Queue::new(budget), best: None, lower_bound: 0, positions: 0 };
        let mut search =
            Self { engine, view, frontier, helpers: Vec::new(), agenda, budget: budget.clone() };
        search.open(0)?;
        Ok(search)
    }

    /// No solution costs less.
    pub fn lower_bound(&self) -> u32 {
        self.agenda.lower_bound
    }

    /// Goes on until it has made so many positions in all.
    pub fn run(&mut self, positions: u64) -> Result<Outcome, Stop> {
        let alone = if self.budget.threads() > 1 { self.budget.alone(ALONE) } else { u64::MAX };
        while let Some(bound) = self.agenda.next_bound() {
            if self.agenda.positions >= positions {
                return Ok(Outcome::Open);
            }
            self.agenda.lower_bound = self.agenda.lower_bound.max(bound);
            if self.agenda.positions >= alone
                && self.agenda.queue.tied() as u64 > alone / ALONE_A_NODE
            {
                self.share(positions)?;
            } else {
                self.step()?;
            }
        }
        self.agenda.best.map_or(Ok(Outcome::Exhausted), |(_, node)| self.frontier.solved(node, &[]))
    }

    /// Expands the next node.
    #[inline]
    fn step(&mut self) -> Result<(), Stop> {
        let Self { frontier: Frontier { nodes, scout }, agenda, .. } = self;
        let Some((_, Entry { node, cost, last })) = agenda.queue.pop() else { return Ok(()) };
        let (mut view, before) = (nodes.view(false), scout.positions);
        agenda.queue.upcoming(2).inspect(|&node| view.prefetch(node));
        if scout.visit(&view, node) < cost {
            return Ok(());
        }
        scout.expand(last)?.inspect(|rest| agenda.offer((cost + rest, node)));
        agenda.positions += scout.positions - before;
        if scout.absorb(&mut view, node, Some(cost)).is_ok() {
            return open(scout, &view, cost, |bound, entry| agenda.queue.push(bound, entry));
        }
        self.frontier.absorb(node, Some(cost))?;
        self.open(cost)
    }

    #[cold]
    fn open(&mut self, cost: u32) -> Result<(), Stop> {
        let Self { frontier: Frontier { nodes, scout }, agenda, .. } = self;
        open(scout, &nodes.view(false), cost, |bound, entry| agenda.queue.push(bound, entry))
    }

    /// Goes on with all threads, for as long as there is work for them.
    #[cold]
    fn share(&mut self, positions: u64) -> Result<(), Stop> {
        let Self { engine, view, frontier: Frontier { nodes, scout }, helpers, agenda, budget } =
            self;
        let spaces = (helpers.len() + 1..budget.threads()).filter_map(|_| engine.space(*view));
        helpers.extend(spaces.map(|space| Scout::new(space, budget)));
        let scouts = std::iter::once(scout).chain(helpers).collect();
        let is_full = spell::run(scouts, &nodes.view(true), agenda, positions, budget)?;
        if is_full { nodes.grow(budget) } else { Ok(()) }
    }
}

/// Queues the fresh children of a node that has this cost.
#[inline(always)]
fn open(
    scout: &mut Scout,
    nodes: &nodes::View,
    cost: u32,
    mut queue: impl FnMut(u32, Entry) -> Result<(), Stop>,
) -> Result<(), Stop> {
    scout.each_fresh(nodes, |space, node, key, step| {
        let Some(rest) = space.bound(key, step.last) else { return Ok(false) };
        let cost = cost + u32::from(step.cost);
        queue(cost + rest, Entry { node, cost, last: step.last }).map(|()| true)
    })
}
