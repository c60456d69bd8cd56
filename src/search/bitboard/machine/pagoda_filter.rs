//! Prunes with many pagodas at once, one to each lane of a vector.
//!
//! The pagodas are learnt: a linear program is asked about positions that the search is about
//! to meet, and those pagodas are kept that rule out the most of them.

use super::images::fill_by_sums;
use super::{Bits, Encoding, Machine, Task, Way};
use crate::model::Position;
use crate::search::bitboard::theory::{Aim, Ground, Symmetry, pagoda};
use crate::search::{Budget, bits, cpu};

const LANES: usize = 32;
type Lanes = [i16; LANES];

/// What the filter needs to know of a task, whatever its width.
struct Lesson<'a> {
    ground: &'a Ground<'a>,
    encoding: &'a Encoding,
    start: Position,
    aim: &'a Aim,
    group: &'a [&'a Symmetry],
}

#[derive(Clone)]
pub struct PagodaFilter {
    way: Way,
    pool: Vec<Bound>,
    /// What each value of each byte of a position adds to each lane. Empty until a pagoda is kept.
    table: Vec<[Lanes; 256]>,
    /// The lanes of an empty board. A position is lost if any of its lanes is negative.
    base: Lanes,
}

/// A position is lost if `base` plus the weights of its bits is negative.
#[derive(Clone, PartialEq)]
struct Bound {
    base: i16,
    weights: Vec<i16>,
}

impl Bound {
    fn rules_out(&self, state: &[u64]) -> bool {
        let mut total = self.base;
        bits::for_each_bit(state, &mut |bit| total += self.weights[bit]);
        total < 0
    }
}

impl PagodaFilter {
    /// Searching forwards it drops what cannot reach the aim; backwards, what the start cannot reach.
    pub fn new(way: Way) -> Self {
        Self { way, pool: Vec::new(), table: Vec::new(), base: [0; LANES] }
    }

    #[inline(always)]
    pub fn keeps<const N: usize>(&self, state: &Bits<N>) -> bool {
        if Bits::<N>::IS_WIDE || self.table.is_empty() {
            return true;
        }
        let mut lanes = self.base;
        for (word, tables) in state.0.iter().zip(self.table.as_chunks::<8>().0) {
            for (byte, table) in word.to_le_bytes().into_iter().zip(tables) {
                lanes = add(lanes, table[usize::from(byte)]);
            }
        }
        lanes.iter().fold(0, |signs, lane| signs | lane) >= 0
    }

    /// Drops the lost positions, without a branch to mispredict.
    #[inline(always)]
    pub fn retain<const N: usize>(&self, states: &mut Vec<Bits<N>>) {
        let len = cpu::keep(
            states,
            #[inline(always)]
            |state| self.keeps(state),
        )
        .len();
        states.truncate(len);
    }

    /// Solves up to `programs` linear programs, and refits the lanes to these samples.
    pub fn learn<const N: usize>(
        &mut self,
        task: &Task<N>,
        samples: &[Bits<N>],
        programs: usize,
        budget: &Budget,
    ) {
        let Task { machine: Machine { ground, encoding, .. }, aim, images, .. } = task;
        let lesson = Lesson {
            ground,
            encoding,
            start: encoding.decode(&task.start.0),
            aim,
            group: &images.group,
        };
        let samples: Vec<_> = bytemuck::cast_slice(samples).chunks(N).collect();
        self.study(&lesson, &samples, programs, budget);
    }

    fn study(&mut self, task: &Lesson, samples: &[&[u64]], programs: usize, budget: &Budget) {
        let mut solved = 0;
        for sample in samples {
            if solved < programs && !self.pool.iter().any(|bound| bound.rules_out(sample)) {
                solved += 1;
                let bounds = self.bounds_against(task, sample, budget);
                self.pool.extend(bounds.into_iter().flatten());
            }
        }
        self.fill_lanes(samples, task.encoding.size);
    }

    /// A bound that rules out `sample`, with its images.
    fn bounds_against(&self, task: &Lesson, sample: &[u64], budget: &Budget) -> Option<Vec<Bound>> {
        let &Lesson { ground, encoding, ref start, aim, group } = task;
        let sample = encoding.decode(sample);
        let (sign, base, weights) = match self.way {
            Way::Forward => {
                let weights = pagoda::separate(ground, &sample, aim, budget)?;
                (1, -pagoda::least_total(ground, &weights, aim), weights)
            }
            Way::Backward => {
                let weights =
                    pagoda::separate(ground, start, &Aim::Positions(vec![sample]), budget)?;
                (-1, pagoda::total(ground, &weights, start), weights)
            }
        };
        // No total may overflow a lane.
        i16::try_from(
            weights.iter().fold(base.unsigned_abs(), |sum, weight| sum + weight.unsigned_abs()),
        )
        .ok()?;
        let images = group.iter().map(|symmetry| {
            let mut bound = Bound { base: base as i16, weights: vec![0; encoding.size] };
            for (feature, &weight) in weights.iter().enumerate() {
                let (cell, kind) = ground.feature(feature);
                bound.weights[encoding.test(symmetry.cell(cell), Some(kind)).0] =
                    sign * weight as i16;
            }
            bound
        });
        let mut distinct = Vec::new();
        for bound in images {
            if !distinct.contains(&bound) {
                distinct.push(bound);
            }
        }
        Some(distinct)
    }

    /// Chooses bounds greedily, each the one that rules out the most samples that are left.
    fn fill_lanes(&mut self, samples: &[&[u64]], bits: usize) {
        let hits = |bound: &Bound| -> Vec<u64> {
            let word = |chunk: &[&[u64]]| {
                chunk.iter().fold(0, |word, sample| word << 1 | u64::from(bound.rules_out(sample)))
            };
            samples.chunks(64).map(word).collect()
        };
        let mut candidates: Vec<_> =
            self.pool.drain(..).map(|bound| (hits(&bound), bound)).collect();
        let mut covered = vec![0; samples.len().div_ceil(64)];
        while self.pool.len() < LANES {
            let gain = |hits: &[u64]| {
                hits.iter()
                    .zip(&covered)
                    .map(|(hits, covered): (_, &u64)| (hits & !covered).count_ones())
                    .sum::<u32>()
            };
            let Some(best) =
                (0..candidates.len()).rev().max_by_key(|&index| gain(&candidates[index].0))
            else {
                break;
            };
            let (hits, bound) = candidates.remove(best);
            covered.iter_mut().zip(hits).for_each(|(covered, hits)| *covered |= hits);
            self.pool.push(bound);
        }
        if self.pool.is_empty() {
            return;
        }
        self.table = vec![[[0; LANES]; 256]; bits / 8];
        for (lane, bound) in self.pool.iter().enumerate() {
            self.base[lane] = bound.base;
            for (bit, &weight) in bound.weights.iter().enumerate() {
                self.table[bit / 8][1 << (bit % 8)][lane] = weight;
            }
        }
        self.table.iter_mut().for_each(|byte| fill_by_sums(byte, add));
    }
}

#[inline(always)]
fn add(mut sum: Lanes, other: Lanes) -> Lanes {
    for lane in 0..LANES {
        sum[lane] = sum[lane].wrapping_add(other[lane]);
    }
    sum
}
