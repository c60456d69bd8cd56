//! A set of positions for a small board: one bit for every position that could occur.
//!
//! The positions of one level differ by sums of pairs of moves, over GF(2). In echelon form
//! that space has a few pivot bits, 28 on a board of 33 holes, which determine all the others.
//! They are a position's index. The index is linear and keeps the order of positions, so the
//! least image of a child is found from 32-bit indices alone, eight in a vector.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};

use super::{CHUNK, Level};
use crate::answer::Stop;
use crate::search::bitboard::machine::{
    BATCH, Bits, Origins, PagodaFilter, Task, Way, fill_by_sums,
};
use crate::search::store::Store;
use crate::search::{Budget, cpu, crew};

type Indices = [u32; 8];

/// Only the blocks of this many words that were written to are read back and cleared.
const BLOCK: usize = 64;
const BLOCKS_A_JOB: usize = 64;

pub struct Bitmap {
    words: Store<u64>,
    written: Vec<AtomicBool>,
    /// The indices of the images of each value of each byte of a position.
    images_of_byte: Vec<[Indices; 256]>,
    images_of_flip: Vec<Indices>,
    /// The bits that each value of each byte of an index stands for.
    bits_of_byte: [[u64; 256]; 4],
    /// The position with index 0, on the level that the set now holds.
    origin: u64,
    /// No fewer than the positions in the set.
    most: usize,
}

/// The pivots of the space of a level, each the highest bit of its vector and in no other.
pub struct Basis(Vec<u64>);

impl Basis {
    /// `None` unless a bitmap can serve this task.
    pub fn of<const N: usize>(task: &Task<N>) -> Option<Self> {
        if N > 1 || task.images.group.len() > 8 {
            return None;
        }
        let first = task.machine.flips.first()?.0[0];
        let mut vectors: Vec<u64> = Vec::new();
        for flip in &task.machine.flips {
            let fresh = remainder(&vectors, flip.0[0] ^ first);
            if fresh != 0 {
                for vector in &mut vectors {
                    *vector = remainder(&[fresh], *vector);
                }
                vectors.push(fresh);
            }
        }
        vectors.sort_unstable();
        // Levels from the goal must lie in the same spaces as those from the start.
        let last = task.start.0[0] ^ if task.depth().unwrap_or(0) % 2 == 1 { first } else { 0 };
        let in_space = |goal: &Bits<N>| remainder(&vectors, goal.0[0] ^ last) == 0;
        (vectors.len() <= 32 && task.goals().into_iter().flatten().all(in_space))
            .then_some(Self(vectors))
    }

    pub fn bytes(&self) -> usize {
        8 * self.words()
    }

    fn words(&self) -> usize {
        BLOCK.max(1 << self.0.len().saturating_sub(6))
    }

    fn index(&self, bits: u64) -> u32 {
        self.0
            .iter()
            .rev()
            .fold(0, |index, vector| index << 1 | (bits >> vector.ilog2() & 1) as u32)
    }
}

/// What is left of `bits` when every pivot is cleared by its vector.
fn remainder(vectors: &[u64], bits: u64) -> u64 {
    vectors.iter().fold(bits, |rest, vector| rest.min(rest ^ vector))
}

impl Bitmap {
    pub fn new<const N: usize>(
        task: &Task<N>,
        basis: &Basis,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let images = |bits: Bits<N>| -> Indices {
            let row = task.images.view().row(&bits);
            std::array::from_fn(|lane| {
                basis.index(row.as_flattened()[lane % task.images.group.len()].0[0])
            })
        };
        let mut images_of_byte = vec![[[0; 8]; 256]; 8];
        for bit in 0..64 {
            images_of_byte[bit / 8][1 << (bit % 8)] = images([bit].into_iter().collect());
        }
        for byte in &mut images_of_byte {
            fill_by_sums(byte, xor);
        }
        let mut bits_of_byte = [[0; 256]; 4];
        for (bit, &vector) in basis.0.iter().enumerate() {
            bits_of_byte[bit / 8][1 << (bit % 8)] = vector;
        }
        for byte in &mut bits_of_byte {
            fill_by_sums(byte, |a, b| a ^ b);
        }
        Ok(Self {
            words: Store::zeroed(basis.words(), budget)?,
            written: (0..basis.words() / BLOCK).map(|_| AtomicBool::new(false)).collect(),
            images_of_byte,
            images_of_flip: task.machine.flips.iter().map(|&flip| images(flip)).collect(),
            bits_of_byte,
            origin: 0,
            most: 0,
        })
    }

    /// Fills the set, which must be empty, with all children of `parents`.
    pub fn add_children<const N: usize>(
        &mut self,
        task: &Task<N>,
        way: Way,
        parents: &[Bits<N>],
        budget: &Budget,
    ) -> Result<(), Stop> {
        if let Some(parent) = parents.first() {
            // Any move takes a position into the space of the next level, legal or not.
            let member = parent.0[0] ^ task.machine.flips[0].0[0];
            self.origin =
                member ^ bits_of(&self.bits_of_byte, images_of(&self.images_of_byte, member)[0]);
        }
        let words = shared(&mut self.words);
        let (written, of_byte, of_flip) =
            (&*self.written, &*self.images_of_byte, &*self.images_of_flip);
        let generator = task.machine.generator(way);
        let is_alone = budget.threads() == 1;
        let added = AtomicUsize::new(0);
        crew::for_each(budget, parents.chunks(CHUNK), |parents| {
            let children = &mut vec![0; BATCH * of_flip.len()][..];
            let (mut rows, mut origins) = ([[0; 8]; BATCH], Origins::default());
            let (mut searched, mut fresh) = (0, 0);
            Bits::<N>::hot(
                #[inline(always)]
                || {
                    for parents in parents.chunks(BATCH) {
                        let mut len = 0;
                        for (row, parent) in rows.iter_mut().zip(parents) {
                            *row = images_of(of_byte, parent.0[0]);
                        }
                        generator.for_each_of(
                            parents,
                            &mut origins,
                            #[inline(always)]
                            |parent, index| {
                                let child = least(xor(rows[parent], of_flip[index]));
                                cpu::prefetch(words, child as usize / 64);
                                children[len] = child;
                                len += 1;
                            },
                        );
                        searched += len;
                        fresh += mark(words, written, &mut children[..len], is_alone);
                    }
                },
            );
            added.fetch_add(fresh, Relaxed);
            budget.spend(searched as u64)
        })?;
        self.most = added.into_inner();
        Ok(())
    }

    /// Empties the set into a level.
    pub fn drain<const N: usize>(
        &mut self,
        filter: &PagodaFilter,
        budget: &Budget,
    ) -> Result<Level<N>, Stop> {
        let level = Mutex::new(Store::with_capacity(self.most, budget)?);
        let (origin, bits_of_byte) = (self.origin, &self.bits_of_byte);
        let jobs =
            self.words.chunks_mut(BLOCK * BLOCKS_A_JOB).zip(self.written.chunks_mut(BLOCKS_A_JOB));
        crew::for_each(budget, jobs.enumerate(), |(job, (words, written))| {
            let mut kept = Vec::new();
            Bits::<N>::hot(
                #[inline(always)]
                || {
                    for (block, (words, written)) in
                        words.as_chunks_mut::<BLOCK>().0.iter_mut().zip(written).enumerate()
                    {
                        if !std::mem::take(written.get_mut()) {
                            continue;
                        }
                        let first = (job * BLOCKS_A_JOB + block) * BLOCK;
                        let mut occupied = Bits([0]);
                        for (offset, &word) in words.iter().enumerate() {
                            occupied.0[0] |= u64::from(word != 0) << offset;
                        }
                        occupied.for_each_bit(
                            #[inline(always)]
                            |offset| {
                                Bits([std::mem::take(&mut words[offset])]).for_each_bit(
                                    #[inline(always)]
                                    |bit| {
                                        let index = (64 * (first + offset) + bit) as u32;
                                        kept.push(Bits([origin ^ bits_of(bits_of_byte, index); N]));
                                    },
                                );
                            },
                        );
                    }
                    filter.retain(&mut kept, |&state| state);
                },
            );
            crew::lock(&level).extend(&kept)
        })?;
        Ok(crew::unlock(level))
    }

    /// Adds to `members` those of `candidates`, positions of the same level, that are in the set.
    pub fn select<const N: usize>(&self, candidates: &[Bits<N>], members: &mut Vec<Bits<N>>) {
        let words = &*self.words;
        let indices: Vec<_> =
            candidates.iter().map(|state| images_of(&self.images_of_byte, state.0[0])[0]).collect();
        members.extend_from_slice(candidates);
        let mut len = 0;
        for (place, &index) in indices.iter().enumerate() {
            cpu::prefetch(words, indices.get(place + 32).map_or(0, |&ahead| ahead as usize / 64));
            members[len] = candidates[place];
            len += (words[index as usize / 64] >> (index % 64) & 1) as usize;
        }
        members.truncate(len);
    }

    pub fn clear(&mut self, budget: &Budget) -> Result<(), Stop> {
        let jobs = self.words.chunks_mut(BLOCK * 1024).zip(self.written.chunks_mut(1024));
        crew::for_each(budget, jobs, |(words, written)| {
            for (words, written) in words.chunks_mut(BLOCK).zip(written) {
                if std::mem::take(written.get_mut()) {
                    words.fill(0);
                }
            }
            Ok(())
        })
    }
}

/// Sets the bits at `indices`, and counts those that were clear, some of them twice.
#[inline(always)]
fn mark(words: &[AtomicU64], written: &[AtomicBool], indices: &mut [u32], is_alone: bool) -> usize {
    if is_alone {
        let mut fresh = 0;
        for &index in &*indices {
            let (word, bit) = (index as usize / 64, 1 << (index % 64));
            let old = words[word].load(Relaxed);
            words[word].store(old | bit, Relaxed);
            written[word / BLOCK].store(true, Relaxed);
            fresh += usize::from(old & bit == 0);
        }
        return fresh;
    }
    // Most are set already. Sorting those out without a branch spares their atomic writes.
    let missing = cpu::keep(indices, |&index| {
        words[index as usize / 64].load(Relaxed) >> (index % 64) & 1 == 0
    });
    for &index in &*missing {
        let (word, bit) = (index as usize / 64, 1 << (index % 64));
        words[word].fetch_or(bit, Relaxed);
        if !written[word / BLOCK].load(Relaxed) {
            written[word / BLOCK].store(true, Relaxed);
        }
    }
    missing.len()
}

fn shared(words: &mut [u64]) -> &[AtomicU64] {
    // SAFETY: the two types have the same size and valid values, and the exclusive borrow rules
    // out any access that is not atomic while the result lives.
    let (before, atomics, after) = unsafe { words.align_to_mut::<AtomicU64>() };
    assert!(before.is_empty() && after.is_empty(), "a store is aligned for atomics");
    atomics
}

#[inline(always)]
fn images_of(table: &[[Indices; 256]], bits: u64) -> Indices {
    let mut images = [0; 8];
    for (byte, table) in bits.to_le_bytes().into_iter().zip(&table[..8]) {
        images = xor(images, table[usize::from(byte)]);
    }
    images
}

#[inline(always)]
fn bits_of(table: &[[u64; 256]; 4], index: u32) -> u64 {
    index
        .to_le_bytes()
        .into_iter()
        .zip(table)
        .fold(0, |bits, (byte, table)| bits ^ table[usize::from(byte)])
}

#[inline(always)]
fn xor(mut a: Indices, b: Indices) -> Indices {
    for lane in 0..8 {
        a[lane] ^= b[lane];
    }
    a
}

#[inline(always)]
fn least(images: Indices) -> u32 {
    images.into_iter().fold(u32::MAX, u32::min)
}
