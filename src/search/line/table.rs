//! What is known about positions, shared by all threads without locks.
//!
//! An entry is its data beside its key XOR its data, so one that two threads tore is no match
//! for any key. Whatever is lost can be found again.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64, AtomicUsize};

use crate::model::Cell;

/// Estimates of the work left to prove and to disprove the attacker's win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Numbers {
    pub proof: u32,
    pub disproof: u32,
}

impl Numbers {
    pub const NEVER: u32 = (1 << 23) - 1;
    pub const WON: Self = Self { proof: 0, disproof: Self::NEVER };
    pub const FAILED: Self = Self { proof: Self::NEVER, disproof: 0 };
    pub const UNLIMITED: Self = Self { proof: Self::NEVER, disproof: Self::NEVER };

    pub fn is_settled(self) -> bool {
        self.proof == 0 || self.disproof == 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub numbers: Numbers,
    /// The attacker's winning move, unless it wins by fours.
    pub best: Option<Cell>,
}

impl Entry {
    pub const FAILED: Self = Self { numbers: Numbers::FAILED, best: None };
    const WORTH_SHIFT: u32 = 57;

    fn pack(self, work: u64) -> u64 {
        let worth = (work + 1).ilog2() + if self.numbers.proof == 0 { 8 } else { 1 };
        u64::from(self.numbers.proof)
            | u64::from(self.numbers.disproof) << 23
            | self.best.map_or(0, |cell| cell.index() as u64 + 1) << 46
            | u64::from(worth) << Self::WORTH_SHIFT
    }

    fn unpack(data: u64) -> Self {
        let field =
            |shift: u32, mask: u32| u32::try_from(data >> shift & u64::from(mask)).unwrap_or(mask);
        Self {
            numbers: Numbers {
                proof: field(0, Numbers::NEVER),
                disproof: field(23, Numbers::NEVER),
            },
            best: (field(46, 0x7ff) as usize).checked_sub(1).map(Cell::new),
        }
    }
}

#[derive(Debug, Default)]
#[repr(align(64))]
struct Bucket([[AtomicU64; 2]; 4]);

#[derive(Debug, Default)]
pub struct Table {
    buckets: Vec<Bucket>,
    filled: AtomicUsize,
    /// How many threads are at work below each position, by a few bits of its key.
    visitors: Vec<AtomicU8>,
}

/// An index below `length`, from the high bits of a key.
fn index(key: u64, length: usize) -> usize {
    usize::try_from((u128::from(key) * length as u128) >> 64).unwrap_or(0)
}

impl Table {
    pub const SMALLEST: usize = 8 << 10;

    pub fn new(bytes: usize) -> Self {
        let buckets = std::iter::repeat_with(Bucket::default).take(bytes / size_of::<Bucket>());
        let visitors = std::iter::repeat_with(AtomicU8::default).take((bytes / 64).min(1 << 14));
        Self {
            buckets: buckets.collect(),
            filled: AtomicUsize::new(0),
            visitors: visitors.collect(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.buckets.len() * size_of::<Bucket>()
    }

    /// Counts new entries, and says whether a larger table is due.
    pub fn add_filled(&self, entries: usize) -> bool {
        self.filled.fetch_add(entries, Relaxed) + entries > self.buckets.len() * 2
    }

    pub fn resized(&self, bytes: usize) -> Self {
        let table = Self::new(bytes);
        for [check, data] in self.buckets.iter().flat_map(|bucket| &bucket.0) {
            let data = data.load(Relaxed);
            if data != 0 {
                table.write(check.load(Relaxed) ^ data, data);
            }
        }
        table.add_filled(self.filled.load(Relaxed));
        table
    }

    pub fn get(&self, key: u64) -> Option<Entry> {
        let found = self.bucket(key).iter().fold(0, |found, [check, data]| {
            let data = data.load(Relaxed);
            if check.load(Relaxed) ^ data == key { data } else { found }
        });
        (found != 0).then(|| Entry::unpack(found))
    }

    /// Keeps an entry in place of the one that took least work. True if it took a free place.
    pub fn put(&self, key: u64, entry: Entry, work: u64) -> bool {
        self.write(key, entry.pack(work))
    }

    pub fn visitors(&self, key: u64) -> &AtomicU8 {
        &self.visitors[index(key, self.visitors.len())]
    }

    fn write(&self, key: u64, mut new: u64) -> bool {
        let bucket = self.bucket(key);
        let (mut place, mut cheapest) = (&bucket[0], u64::MAX);
        for entry in bucket {
            let data = entry[1].load(Relaxed);
            if data != 0 && entry[0].load(Relaxed) ^ data == key {
                if Entry::unpack(data).numbers.is_settled() {
                    return false;
                }
                let worth = u64::MAX << Entry::WORTH_SHIFT;
                new = new & !worth | (new & worth).max(data & worth);
                (place, cheapest) = (entry, data);
                break;
            }
            if data < cheapest {
                (place, cheapest) = (entry, data);
            }
        }
        place[0].store(key ^ new, Relaxed);
        place[1].store(new, Relaxed);
        cheapest == 0
    }

    fn bucket(&self, key: u64) -> &[[AtomicU64; 2]; 4] {
        &self.buckets[index(key, self.buckets.len())].0
    }
}
