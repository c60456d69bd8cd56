//! The states that a search has met, each with its parent and its cost.

use super::space::Children;
use crate::answer::Stop;
use crate::search::store::Store;
use crate::search::{Budget, bits, cpu};

pub const NO_PARENT: u32 = u32::MAX;

pub struct Table {
    words: usize,
    len: usize,
    /// For each node its key, then one word of parent and cost. There is room for half the slots.
    records: Store<u64>,
    /// 0, or one more than a node's number. The bits that no number needs hold more of its hash.
    slots: Store<u32>,
}

impl Table {
    const FIRST_SLOTS: usize = 1 << 10;

    /// Up to here it grows fourfold, and stays in the cache.
    const SMALL: usize = 1 << 14;

    pub fn new(words: usize, budget: &Budget) -> Result<Self, Stop> {
        let records = Store::zeroed(Self::FIRST_SLOTS / 2 * (words + 1), budget)?;
        Ok(Self { words, len: 0, records, slots: Store::zeroed(Self::FIRST_SLOTS, budget)? })
    }

    pub fn words(&self) -> usize {
        self.words
    }

    /// A node's key and cost.
    #[inline]
    pub fn get(&self, node: u32) -> (&[u64], u32) {
        let record = &self.records[node as usize * (self.words + 1)..][..=self.words];
        (&record[..self.words], record[self.words] as u32)
    }

    #[inline]
    pub fn prefetch(&self, node: u32) {
        cpu::prefetch(&self.records, node as usize * (self.words + 1));
    }

    /// Makes sure that no later path to a node is taken for a better one.
    pub fn close(&mut self, node: u32) {
        self.records[node as usize * (self.words + 1) + self.words] &= !u64::from(u32::MAX);
    }

    /// The keys from a node back to its start.
    pub fn ancestry(&self, node: u32) -> impl Iterator<Item = &[u64]> {
        let parent = |&node: &u32| {
            let link = self.records[node as usize * (self.words + 1) + self.words];
            Some((link >> 32) as u32).filter(|&parent| parent != NO_PARENT)
        };
        std::iter::successors(Some(node), parent).map(|node| self.get(node).0)
    }

    pub fn find(&self, key: &[u64]) -> Option<u32> {
        probe(&self.slots, &self.records, key).ok().map(|node| node as u32)
    }

    /// Enters the children of a node, and lists with its node each that is new or has become cheaper.
    /// Without a `cost` of the parent, the first path to a state stays.
    pub fn absorb(
        &mut self,
        children: &Children,
        parent: u32,
        cost: Option<u32>,
        fresh: &mut Vec<[u32; 2]>,
    ) -> Result<(), Stop> {
        while 2 * (self.len + children.steps.len()) > self.slots.len() {
            self.grow()?;
        }
        fresh.clear();
        match self.words {
            1 => self.enter(1, children, parent, cost, fresh),
            2 => self.enter(2, children, parent, cost, fresh),
            words => self.enter(words, children, parent, cost, fresh),
        }
        Ok(())
    }

    #[inline(always)]
    fn enter(
        &mut self,
        words: usize,
        children: &Children,
        parent: u32,
        cost: Option<u32>,
        fresh: &mut Vec<[u32; 2]>,
    ) {
        let (slots, records) = (&mut *self.slots, &mut *self.records);
        if slots.len() > 4 * Self::SMALL {
            for key in children.keys.chunks_exact(words) {
                let first = slots[home(key, slots.len()).0] as usize & (slots.len() - 1);
                cpu::prefetch(records, first.saturating_sub(1) * (words + 1));
            }
        }
        let keys = children.keys.chunks_exact(words);
        for (index, (key, step)) in keys.zip(&children.steps).enumerate() {
            let cost = cost.map_or(0, |cost| cost + u32::from(step.cost));
            let node = match probe(slots, records, key) {
                Ok(node) if records[node * (words + 1) + words] as u32 <= cost => continue,
                Ok(node) => node,
                Err((slot, tag)) => {
                    records[self.len * (words + 1)..][..words].copy_from_slice(key);
                    self.len += 1;
                    slots[slot] = tag | self.len as u32;
                    self.len - 1
                }
            };
            records[node * (words + 1) + words] = u64::from(parent) << 32 | u64::from(cost);
            fresh.push([index as u32, node as u32]);
        }
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Stop> {
        let (budget, stride) = (self.slots.budget().clone(), self.words + 1);
        let size = self.slots.len().checked_mul(if self.slots.len() < Self::SMALL { 4 } else { 2 });
        let size = size.filter(|&size| u32::try_from(size).is_ok()).ok_or(Stop::Memory)?;
        let mut records = Store::zeroed((size / 2).saturating_mul(stride), &budget)?;
        records[..self.len * stride].copy_from_slice(&self.records[..self.len * stride]);
        self.records = records;
        let mut store = Store::<u32>::zeroed(size, &budget)?;
        let (slots, records) = (&mut *store, &self.records[..self.len * stride]);
        for (node, record) in records.chunks_exact(stride).enumerate() {
            if let Some(later) = records.get((node + 16) * stride..).filter(|rest| !rest.is_empty())
            {
                cpu::prefetch(slots, home(&later[..self.words], size).0);
            }
            let (mut slot, tag) = home(&record[..self.words], size);
            while slots[slot] != 0 {
                slot = (slot + 1) & (size - 1);
            }
            slots[slot] = tag | (node as u32 + 1);
            if node % Self::SMALL == Self::SMALL - 1 {
                budget.spend(0)?;
            }
        }
        self.slots = store;
        Ok(())
    }
}

/// The first slot to try for a key, and the bits that its entry has beside the number.
#[inline(always)]
fn home(key: &[u64], size: usize) -> (usize, u32) {
    let hash = key.iter().fold(0, bits::mix);
    ((hash >> 32) as usize & (size - 1), hash as u32 & !(size as u32 - 1))
}

/// The node with this key, or else the empty slot where it belongs and its tag.
#[inline(always)]
fn probe(slots: &[u32], records: &[u64], key: &[u64]) -> Result<usize, (usize, u32)> {
    let (mut slot, tag) = home(key, slots.len());
    loop {
        if slots[slot] == 0 {
            return Err((slot, tag));
        }
        let number = (slots[slot] ^ tag) as usize;
        if number < slots.len() {
            let record = &records[(number - 1) * (key.len() + 1)..][..key.len()];
            if record.iter().zip(key).all(|(one, other)| one == other) {
                return Ok(number - 1);
            }
        }
        slot = (slot + 1) & (slots.len() - 1);
    }
}
