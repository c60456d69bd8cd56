//! One step of one end: the threads take parents from its front, and enter their children in batches.

use std::ops::{ControlFlow, Range};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use crate::answer::Stop;
use crate::search::base::nodes::{Full, Nodes, View};
use crate::search::base::{Budget, threads};
use crate::search::engines::bitboard::chains::Chains;
use crate::search::engines::bitboard::machine::{Bits, Query, Way};

/// Why a step broke off. Of two reasons, the later here counts.
#[derive(Clone, Copy)]
pub enum Halt<const N: usize> {
    Full,
    /// It has made all the children that it was allowed.
    Dear,
    Stopped(Stop),
    /// A new position is a goal, or the other end has it.
    Met(Bits<N>),
}

impl<const N: usize> Halt<N> {
    fn urgency(&self) -> u8 {
        match self {
            Self::Full => 0,
            Self::Dear => 1,
            Self::Stopped(_) => 2,
            Self::Met(_) => 3,
        }
    }
}

pub struct Expansion<'a, const N: usize> {
    pub query: &'a Query<'a, N>,
    pub way: Way,
    pub chains: bool,
    pub far: View<'a>,
    /// Where the other end's whole levels end.
    pub far_end: usize,
    pub allowance: u64,
    pub made: AtomicU64,
    pub budget: &'a Budget,
}

/// The children that one thread has yet to enter.
struct Batch<'a, const N: usize> {
    near: View<'a>,
    children: Vec<Bits<N>>,
    parents: Vec<u32>,
    fresh: Vec<[u32; 2]>,
    unreported: u64,
}

impl<const N: usize> Expansion<'_, N> {
    /// Enough for the waits on memory to overlap.
    const BATCH: usize = if Bits::<N>::IS_WIDE { 16 } else { 192 };

    /// Enters every child of the front.
    pub fn take(&self, near: &mut Nodes, mut front: Range<usize>) -> Result<(), Halt<N>> {
        // The other end may have gone on since a step was put off.
        let (put_off, view) = (front.end..near.end(), near.view(false));
        for node in put_off {
            let mut state = Bits::ZERO;
            if view.read(node as u32, &mut state.0).is_some() {
                self.meet(state)?;
            }
        }
        loop {
            match self.share(near, &mut front) {
                Err(Halt::Full) => near.grow(self.budget).map_err(Halt::Stopped)?,
                outcome => return outcome,
            }
        }
    }

    /// After a halt, the front begins at the first parent that may have been left undone.
    fn share(&self, near: &mut Nodes, front: &mut Range<usize>) -> Result<(), Halt<N>> {
        let threads = self.budget.threads().min(front.len());
        let part =
            if threads > 1 { (front.len() / threads / 16).clamp(1, 1024) } else { front.len() };
        let (next, is_over) = (AtomicUsize::new(front.start), AtomicBool::new(false));
        let (near, halts) = (near.view(threads > 1), Mutex::new(Vec::new()));
        let work = |_| {
            let (children, parents, fresh) = Default::default();
            let mut batch = Batch { near: near.clone(), children, parents, fresh, unreported: 0 };
            while !is_over.load(Relaxed) {
                let first = next.fetch_add(part, Relaxed);
                if first >= front.end {
                    break;
                }
                let parents = first..front.end.min(first + part);
                if let Err(halt) = self.expand(parents, &mut batch, &is_over) {
                    is_over.store(true, Relaxed);
                    let undone = batch.parents.first().map_or(first, |&parent| parent as usize);
                    threads::lock(&halts).push((halt, undone));
                }
            }
            self.report(&mut batch)
        };
        let spent = threads::for_each(self.budget, 0..threads, work);
        let halts = threads::unlock(halts);
        front.start = halts.iter().map(|&(_, undone)| undone).min().unwrap_or(front.end);
        let halts = halts.into_iter().map(|(halt, _)| halt).chain(spent.err().map(Halt::Stopped));
        halts.max_by_key(Halt::urgency).map_or(Ok(()), Err)
    }

    fn expand(
        &self,
        parents: Range<usize>,
        batch: &mut Batch<N>,
        is_over: &AtomicBool,
    ) -> Result<(), Halt<N>> {
        let (mut moves, mut outcome) = (Chains::new(self.chains), Ok(()));
        for parent in parents.map(|parent| parent as u32) {
            let mut state = Bits::ZERO;
            if batch.near.read(parent, &mut state.0).is_none() {
                continue;
            }
            let flow = moves.for_each(self.query, self.way, state, &mut |_, child| {
                batch.near.prefetch_slot(&child.0);
                batch.children.push(child);
                batch.parents.push(parent);
                if batch.parents.len() < Self::BATCH {
                    return ControlFlow::Continue(());
                }
                // Another thread's reason counts for more, or is this one.
                outcome = if is_over.load(Relaxed) { Err(Halt::Full) } else { self.enter(batch) };
                if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            });
            if flow.is_break() {
                return outcome;
            }
        }
        self.enter(batch)
    }

    #[inline(never)]
    fn enter(&self, batch: &mut Batch<N>) -> Result<(), Halt<N>> {
        let Batch { near, children, parents, fresh, .. } = batch;
        let keys = bytemuck::cast_slice(children);
        // Every node costs the same, so the first path to it stays.
        let links = parents.iter().map(|&parent| [parent, 0]);
        near.absorb(keys, links, fresh).map_err(|Full| Halt::Full)?;
        let fresh = fresh.iter().map(|&[index, _]| children[index as usize]);
        fresh.clone().for_each(|child| self.far.prefetch_slot(&child.0));
        batch.unreported += parents.len() as u64;
        { fresh }.try_for_each(|child| self.meet(child))?;
        children.clear();
        parents.clear();
        if batch.unreported >= Bits::<N>::POSITIONS_A_CHECK {
            self.report(batch).map_err(Halt::Stopped)?;
        }
        if self.made.load(Relaxed) + batch.unreported < self.allowance {
            Ok(())
        } else {
            Err(Halt::Dear)
        }
    }

    #[inline]
    fn meet(&self, state: Bits<N>) -> Result<(), Halt<N>> {
        let meets = self.far.find(&state.0).is_some_and(|node| (node as usize) < self.far_end)
            || self.way == Way::Forward && self.query.is_goal(&state);
        if meets { Err(Halt::Met(state)) } else { Ok(()) }
    }

    fn report(&self, batch: &mut Batch<N>) -> Result<(), Stop> {
        self.made.fetch_add(batch.unreported, Relaxed);
        self.budget.spend(std::mem::take(&mut batch.unreported))
    }
}
