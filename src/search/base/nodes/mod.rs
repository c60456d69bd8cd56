//! The states that a search has met, numbered, each with its parent and its cost.
//!
//! Threads share it without locks. Each takes numbers a block at a time, writes a node's record, and
//! only then claims a slot for it. So some numbers are never used.
#![expect(clippy::inline_always, reason = "the steps of a hot loop")]
#![expect(clippy::cast_possible_truncation, reason = "nodes are numbered in 32 bits, as checked")]

#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use crate::answer::Stop;
use crate::search::base::Store;
use crate::search::base::{Budget, bits, cpu, threads};

pub const NO_PARENT: u32 = u32::MAX;

/// In place of the link of a number that has no node.
const UNUSED: u64 = 0;
/// Up to this many slots it grows fourfold, and stays in the cache.
const SMALL: usize = 1 << 14;
/// The numbers that a thread takes at a time.
const BLOCK: usize = 1024;

pub struct Nodes {
    words: usize,
    /// The numbers that have been taken.
    len: AtomicUsize,
    /// For each node its key, then its link. There is room for half the slots.
    records: Store<u64>,
    /// 0, or one more than a node's number. The bits that no number needs hold more of its hash.
    slots: Store<u32>,
}

/// What one thread holds while it enters nodes.
#[derive(Clone)]
pub struct View<'a> {
    words: usize,
    len: &'a AtomicUsize,
    records: &'a [AtomicU64],
    slots: &'a [AtomicU32],
    is_shared: bool,
    numbers: Range<usize>,
}

/// The table has to [grow](Nodes::grow) first.
pub struct Full;

#[inline(always)]
fn link(parent: u32, cost: u32) -> u64 {
    u64::from(parent) << 32 | u64::from(!cost)
}

#[inline(always)]
fn cost_of(link: u64) -> u32 {
    !(link as u32)
}

impl Nodes {
    /// For keys of so many words.
    pub fn new(words: usize, budget: &Budget) -> Result<Self, Stop> {
        let size = if words > 8 { 1 << 6 } else { 1 << 10 };
        let records = Store::zeroed(size / 2 * (words + 1), budget)?;
        Ok(Self { words, len: AtomicUsize::new(0), records, slots: Store::zeroed(size, budget)? })
    }

    /// Every node so far has a lower number, and every node of a later view has not.
    pub fn end(&self) -> usize {
        self.len.load(Relaxed)
    }

    /// The keys from a node back to its start.
    pub fn ancestry(&self, node: u32) -> impl Iterator<Item = &[u64]> {
        let record = |node: u32| &self.records[node as usize * (self.words + 1)..][..=self.words];
        let parent = move |&node: &u32| {
            Some((record(node)[self.words] >> 32) as u32).filter(|&parent| parent != NO_PARENT)
        };
        std::iter::successors(Some(node), parent).map(move |node| &record(node)[..self.words])
    }

    /// If it `is_shared`, each thread takes a clone before it enters any node.
    #[inline]
    pub fn view(&mut self, is_shared: bool) -> View<'_> {
        let (records, slots) = (self.records.atomics(), self.slots.atomics());
        View { words: self.words, len: &self.len, records, slots, is_shared, numbers: 0..0 }
    }

    /// For one thread: the node of a key, and whether it is new.
    pub fn insert(
        &mut self,
        key: &[u64],
        parent: u32,
        budget: &Budget,
    ) -> Result<(u32, bool), Stop> {
        let mut found = (0, false);
        loop {
            let mut view = self.view(false);
            if view.take_numbers(1).is_ok() {
                let links = std::iter::once([parent, 0]);
                view.enter(key.len(), key, links, |_, node, is_new| found = (node, is_new));
                return Ok(found);
            }
            self.grow(&budget.on_one_thread())?;
        }
    }

    pub fn key(&self, node: u32) -> &[u64] {
        &self.records[node as usize * (self.words + 1)..][..self.words]
    }

    /// After a stop the table is of no further use.
    #[cold]
    pub fn grow(&mut self, budget: &Budget) -> Result<(), Stop> {
        const PART: usize = 1 << 16;
        let (stride, len) = (self.words + 1, self.end());
        let size = self.slots.len().checked_mul(if self.slots.len() < SMALL { 4 } else { 2 });
        let size = size.filter(|&size| u32::try_from(size).is_ok()).ok_or(Stop::Memory)?;
        let mut records = Store::zeroed((size / 2).saturating_mul(stride), budget)?;
        // A huge page each, so that no two threads wait for the same one.
        let parts = records.chunks_mut(1 << 18).zip(self.records[..len * stride].chunks(1 << 18));
        threads::for_each(budget, parts, |(new, old)| {
            new[..old.len()].copy_from_slice(old);
            Ok(())
        })?;
        self.records = records;
        self.slots = Store::zeroed(size, budget)?;
        let (slots, is_shared) = (self.slots.atomics(), budget.threads() > 1 && len > PART);
        let parts = self.records[..len * stride].chunks(PART * stride).enumerate();
        threads::for_each(budget, parts, |(part, records)| {
            match stride {
                2 => index(slots, records, 2, part * PART, is_shared),
                _ => index(slots, records, stride, part * PART, is_shared),
            }
            if len > SMALL { budget.spend(0) } else { Ok(()) }
        })
    }
}

/// Gives a slot to each of these records, the first of which has this number.
#[inline(always)]
fn index(slots: &[AtomicU32], records: &[u64], stride: usize, first: usize, is_shared: bool) {
    let home = |record: &[u64]| home(&record[..stride - 1], slots.len());
    let mut later = records.chunks_exact(stride).skip(24);
    for (node, record) in (first as u32..).zip(records.chunks_exact(stride)) {
        later.next().inspect(|later| cpu::prefetch(slots, home(later).0));
        if record[stride - 1] != UNUSED {
            let (mut slot, tag) = home(record);
            while slots[slot].load(Relaxed) != 0
                || !claim(&slots[slot], tag | (node + 1), is_shared)
            {
                slot = (slot + 1) & (slots.len() - 1);
            }
        }
    }
}

impl View<'_> {
    /// Copies a node's key, and gives its cost. `None` if no node has this number.
    #[inline]
    pub fn read(&self, node: u32, key: &mut [u64]) -> Option<u32> {
        let record = &self.records[node as usize * (self.words + 1)..][..=self.words];
        for (word, stored) in key.iter_mut().zip(record) {
            *word = stored.load(Relaxed);
        }
        Some(record[self.words].load(Relaxed)).filter(|&link| link != UNUSED).map(cost_of)
    }

    #[inline]
    pub fn prefetch(&self, node: u32) {
        cpu::prefetch(self.records, node as usize * (self.words + 1));
    }

    /// Starts to load what a search for this key reads first.
    #[inline(always)]
    pub fn prefetch_slot(&self, key: &[u64]) {
        cpu::prefetch(self.slots, home(key, self.slots.len()).0);
    }

    /// Makes sure that no later path to a node is taken for a better one.
    pub fn close(&self, node: u32) {
        self.records[node as usize * (self.words + 1) + self.words].fetch_or(link(0, 0), Relaxed);
    }

    #[inline]
    pub fn find(&self, key: &[u64]) -> Option<u32> {
        self.probe(key).ok().map(|node| node as u32)
    }

    /// Enters keys, each with its parent and its cost. Lists the index and the node of each that is
    /// new or has become cheaper.
    #[inline]
    pub fn absorb(
        &mut self,
        keys: &[u64],
        links: impl ExactSizeIterator<Item = [u32; 2]>,
        fresh: &mut Vec<[u32; 2]>,
    ) -> Result<(), Full> {
        fresh.clear();
        self.take_numbers(links.len())?;
        let visit = |index, node, is_fresh| {
            if is_fresh {
                fresh.push([index, node]);
            }
        };
        match self.words {
            1 => self.enter(1, keys, links, visit),
            2 => self.enter(2, keys, links, visit),
            words => self.enter(words, keys, links, visit),
        }
        Ok(())
    }

    /// The same, and lists the node of every key too.
    pub fn intern(
        &mut self,
        keys: &[u64],
        links: impl ExactSizeIterator<Item = [u32; 2]>,
        numbers: &mut Vec<u32>,
        fresh: &mut Vec<[u32; 2]>,
    ) -> Result<(), Full> {
        fresh.clear();
        numbers.clear();
        self.take_numbers(links.len())?;
        let visit = |index, node, is_fresh| {
            numbers.push(node);
            if is_fresh {
                fresh.push([index, node]);
            }
        };
        match self.words {
            1 => self.enter(1, keys, links, visit),
            words => self.enter(words, keys, links, visit),
        }
        Ok(())
    }

    #[inline(always)]
    fn take_numbers(&mut self, count: usize) -> Result<(), Full> {
        let capacity = self.slots.len() / 2;
        if !self.is_shared {
            self.numbers = self.len.load(Relaxed)..capacity;
        } else if self.numbers.len() < count {
            let count = count + BLOCK;
            let take = |len: usize| Some(len + count).filter(|&end| end <= capacity);
            let first = self.len.fetch_update(Relaxed, Relaxed, take).map_err(|_| Full)?;
            self.numbers = first..first + count;
        }
        if self.numbers.len() < count { Err(Full) } else { Ok(()) }
    }

    #[inline(always)]
    fn enter(
        &mut self,
        words: usize,
        keys: &[u64],
        links: impl Iterator<Item = [u32; 2]>,
        mut visit: impl FnMut(u32, u32, bool),
    ) {
        let (view, mut next) = (self.clone(), self.numbers.start);
        let Self { slots, records, is_shared, .. } = view;
        if slots.len() > 4 * SMALL {
            for key in keys.chunks_exact(words) {
                let (slot, tag) = home(key, slots.len());
                let number = (slots[slot].load(Relaxed) ^ tag) as usize;
                let first = if number < slots.len() { number.saturating_sub(1) } else { 0 };
                cpu::prefetch(records, first * (words + 1));
            }
        }
        for (index, (key, [parent, cost])) in keys.chunks_exact(words).zip(links).enumerate() {
            let link = link(parent, cost);
            let (node, is_fresh) = loop {
                let (slot, tag) = match view.probe(key) {
                    Ok(node) => {
                        let old = &records[node * (words + 1) + words];
                        let cheaper = |old| (cost < cost_of(old)).then_some(link);
                        break (node, old.fetch_update(Relaxed, Relaxed, cheaper).is_ok());
                    }
                    Err(vacancy) => vacancy,
                };
                let record = &records[next * (words + 1)..][..=words];
                record.iter().zip(key).for_each(|(stored, &word)| stored.store(word, Relaxed));
                record[words].store(link, Relaxed);
                if claim(&slots[slot], tag | (next as u32 + 1), is_shared) {
                    next += 1;
                    break (next - 1, true);
                }
                record[words].store(UNUSED, Relaxed);
            };
            visit(index as u32, node as u32, is_fresh);
        }
        self.numbers.start = next;
        if !is_shared {
            self.len.store(next, Relaxed);
        }
    }

    /// The node with this key, or else the empty slot where it belongs and its tag.
    #[inline(always)]
    fn probe(&self, key: &[u64]) -> Result<usize, (usize, u32)> {
        let (mut slot, tag) = home(key, self.slots.len());
        loop {
            let entry = self.slots[slot].load(Acquire);
            if entry == 0 {
                return Err((slot, tag));
            }
            let number = (entry ^ tag) as usize;
            if number < self.slots.len() {
                let record = &self.records[(number - 1) * (key.len() + 1)..][..key.len()];
                if record.iter().zip(key).all(|(stored, &word)| stored.load(Relaxed) == word) {
                    return Ok(number - 1);
                }
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }
}

/// Fills a slot that was seen to be empty, unless another thread has done so since.
#[inline(always)]
fn claim(slot: &AtomicU32, entry: u32, is_shared: bool) -> bool {
    if is_shared {
        return slot.compare_exchange(0, entry, Release, Relaxed).is_ok();
    }
    slot.store(entry, Relaxed);
    true
}

/// The first slot to try for a key, and the bits that its entry has beside the number.
#[inline(always)]
fn home(key: &[u64], size: usize) -> (usize, u32) {
    let hash = key.iter().fold(0, bits::mix);
    ((hash >> 32) as usize & (size - 1), hash as u32 & !(size as u32 - 1))
}
