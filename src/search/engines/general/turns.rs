//! A list of turns, each as the key that it leads to and the way that it took.

use crate::search::base::bits;

pub const NONE: u32 = u32::MAX;

#[derive(Default)]
pub struct Turns {
    pub keys: Vec<u64>,
    pub trails: Vec<Trail>,
    /// A hash table of one more than an index, once the list is too long to be searched.
    slots: Vec<u32>,
    indexed: usize,
}

/// The operators that led to a key. A pass has none.
#[derive(Clone, Copy)]
pub struct Trail {
    pub first: u32,
    pub last: u32,
    /// Where the operators before the last are kept, if there are any.
    pub earlier: u32,
}

impl Trail {
    pub const EMPTY: Self = Self { first: NONE, last: NONE, earlier: NONE };
}

impl Turns {
    const SHORT: usize = 8;

    pub fn len(&self) -> usize {
        self.trails.len()
    }

    pub fn is_empty(&self) -> bool {
        self.trails.is_empty()
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.keys.clear();
        self.trails.clear();
        self.slots.clear();
        self.indexed = 0;
    }

    #[inline(always)]
    pub fn key(&self, index: usize, words: usize) -> &[u64] {
        &self.keys[index * words..][..words]
    }

    pub fn bytes(&self) -> usize {
        8 * self.keys.capacity() + 12 * self.trails.capacity() + 4 * self.slots.capacity()
    }

    /// Gives the last key its trail, or takes that key away again and says where it stands already.
    /// Only a trail that `is_alike` counts for that.
    pub fn admit(&mut self, trail: Trail, is_alike: impl Fn(Trail) -> bool) -> Result<(), usize> {
        let (count, words) = (self.len(), self.keys.len() / (self.len() + 1));
        let is_same = |own: &Self, index: usize| {
            is_alike(own.trails[index]) && own.key(index, words).iter().eq(own.key(count, words))
        };
        let twin = if count < Self::SHORT {
            (0..count).find(|&index| is_same(self, index))
        } else {
            if 2 * count >= self.slots.len() {
                self.slots.clear();
                self.slots.resize((8 * count).next_power_of_two(), 0);
                self.indexed = 0;
            }
            for index in std::mem::replace(&mut self.indexed, count)..count {
                let slot = self.slot(self.key(index, words), |_| false);
                self.slots[slot] = index as u32 + 1;
            }
            let slot = self.slot(self.key(count, words), |index| is_same(self, index));
            (self.slots[slot] as usize).checked_sub(1)
        };
        match twin {
            Some(_) => self.keys.truncate(count * words),
            None => self.trails.push(trail),
        }
        twin.map_or(Ok(()), Err)
    }

    /// The first slot for this key that is free, or holds what is sought.
    fn slot(&self, key: &[u64], is_sought: impl Fn(usize) -> bool) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = (key.iter().fold(0, bits::mix) >> 32) as usize & mask;
        while self.slots[slot] != 0 && !is_sought(self.slots[slot] as usize - 1) {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// Keeps the turns whose index passes.
    pub fn retain(&mut self, words: usize, keeps: &[bool]) {
        let (mut of_words, mut of_trails) = (0.., keeps.iter());
        self.keys.retain(|_| of_words.next().is_some_and(|word| keeps[word / words]));
        self.trails.retain(|_| of_trails.next() == Some(&true));
    }
}
