//! A* on several threads. Each takes a batch of the best nodes from the one queue, and brings their
//! children back.

use std::sync::Mutex;

use super::{Agenda, open};
use crate::answer::Stop;
use crate::search::nodes::View;
use crate::search::packed::queue::Entry;
use crate::search::packed::scout::Scout;
use crate::search::{Budget, crew};

const BATCH: usize = 128;

struct Desk<'a> {
    agenda: &'a mut Agenda,
    /// For each thread, the priority of the nodes that it has taken and not accounted for.
    taken: Vec<Option<u32>>,
    is_over: bool,
    is_full: bool,
}

/// What a thread takes from the queue, and what it brings back.
#[derive(Default)]
struct Batch {
    parents: Vec<Entry>,
    children: Vec<(u32, Entry)>,
    solutions: Vec<(u32, u32)>,
    positions: u64,
}

/// Goes on until a thread finds no work, or so many positions are made. True if the table filled up.
pub fn run(
    scouts: Vec<&mut Scout>,
    nodes: &View,
    agenda: &mut Agenda,
    positions: u64,
    budget: &Budget,
) -> Result<bool, Stop> {
    let taken = vec![None; scouts.len()];
    let desk = Mutex::new(Desk { agenda, taken, is_over: false, is_full: false });
    crew::for_each(budget, scouts.into_iter().enumerate(), |(thread, scout)| {
        let (mut nodes, mut batch) = (nodes.clone(), Batch::default());
        let mut work = || {
            while crew::lock(&desk).exchange(thread, &mut batch, positions)? {
                batch.expand(scout, &mut nodes)?;
            }
            Ok(())
        };
        work().inspect_err(|_| crew::lock(&desk).is_over = true)
    })?;
    Ok(crew::unlock(desk).is_full)
}

impl Desk<'_> {
    /// Takes a thread's results, and gives it more nodes if the spell goes on.
    fn exchange(&mut self, thread: usize, batch: &mut Batch, positions: u64) -> Result<bool, Stop> {
        let agenda = &mut *self.agenda;
        self.is_full |= !batch.parents.is_empty();
        let undone = batch.parents.drain(..).map(|entry| (self.taken[thread].unwrap_or(0), entry));
        for (bound, entry) in undone.chain(batch.children.drain(..)) {
            agenda.queue.push(bound, entry)?;
        }
        batch.solutions.drain(..).for_each(|found| agenda.offer(found));
        agenda.positions += std::mem::take(&mut batch.positions);
        let next = agenda.next_bound();
        self.is_over |= self.is_full || next.is_none() || agenda.positions >= positions;
        self.taken[thread] = next;
        if self.is_over {
            return Ok(false);
        }
        let least = self.taken.iter().flatten().min().copied();
        agenda.lower_bound = agenda.lower_bound.max(least.unwrap_or(0));
        let count = agenda.queue.tied().div_ceil(self.taken.len()).min(BATCH);
        agenda.queue.pop_many(count, &mut batch.parents);
        Ok(true)
    }
}

impl Batch {
    /// Parents are left over only if the table is full.
    fn expand(&mut self, scout: &mut Scout, nodes: &mut View) -> Result<(), Stop> {
        let before = scout.positions;
        while let Some(&Entry { node, cost, last }) = self.parents.last() {
            self.parents.iter().nth_back(3).inspect(|later| nodes.prefetch(later.node));
            if scout.visit(nodes, node) >= cost {
                self.solutions.extend(scout.expand(last)?.map(|rest| (cost + rest, node)));
                if scout.absorb(nodes, node, Some(cost)).is_err() {
                    break;
                }
                open(scout, nodes, cost, |bound, entry| {
                    self.children.push((bound, entry));
                    Ok(())
                })?;
            }
            self.parents.pop();
        }
        self.positions = scout.positions - before;
        Ok(())
    }
}
