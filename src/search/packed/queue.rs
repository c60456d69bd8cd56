//! A bucket queue. Among equals the latest goes first, which takes A* down to the goal.

use bytemuck::{Pod, Zeroable};

use crate::answer::Stop;
use crate::search::Budget;
use crate::search::store::Store;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Entry {
    pub node: u32,
    /// If the node's is lower by now, it has a later entry.
    pub cost: u32,
    pub last: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Link {
    entry: Entry,
    next: u32,
}

/// Each list is one more than the index of its first link, or 0.
pub struct Queue {
    buckets: Vec<u32>,
    links: Store<Link>,
    unused: u32,
    lowest: usize,
}

impl Queue {
    pub fn new(budget: &Budget) -> Self {
        Self { buckets: Vec::new(), links: Store::new(budget), unused: 0, lowest: 0 }
    }

    #[inline]
    pub fn push(&mut self, priority: u32, entry: Entry) -> Result<(), Stop> {
        let priority = priority as usize;
        if priority >= self.buckets.len() {
            self.buckets.resize(priority + 1, 0);
        }
        let link = Link { entry, next: self.buckets[priority] };
        self.buckets[priority] = if self.unused == 0 {
            self.links.push(link)?;
            u32::try_from(self.links.len()).map_err(|_| Stop::Memory)?
        } else {
            let old = std::mem::replace(&mut self.links[self.unused as usize - 1], link);
            std::mem::replace(&mut self.unused, old.next)
        };
        self.lowest = self.lowest.min(priority);
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(u32, Entry)> {
        while *self.buckets.get(self.lowest)? == 0 {
            self.lowest += 1;
        }
        let first = self.buckets[self.lowest];
        let link = &mut self.links[first as usize - 1];
        self.buckets[self.lowest] = std::mem::replace(&mut link.next, self.unused);
        self.unused = first;
        Some((self.lowest as u32, link.entry))
    }
}
