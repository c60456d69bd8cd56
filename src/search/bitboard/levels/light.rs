//! Spares most of the last step of a mirrored sweep.
//!
//! There each move joins two positions of one level, one of them as its complement. Whatever the
//! cells weigh, the two weigh about as much as a full board, so one has at most about half of that.
//! If those cells are heavy that the level mostly holds, few of its positions are so light.

use super::Level;
use super::expander::{Expander, gather, mirror};
use crate::answer::Stop;
use crate::search::bitboard::machine::{Bits, Task, Way, fill_by_sums};
use crate::search::{Budget, cpu};

const SAMPLES: usize = 256;

/// The children of a level whose complements are on it.
pub fn meet<const N: usize>(
    task: &Task<N>,
    level: &[Bits<N>],
    expander: &mut Expander,
    budget: &Budget,
) -> Result<Level<N>, Stop> {
    let scales = Scales::new(task, level);
    let light = gather(level, budget, &|some, light| scales.sift(some, Bits::ZERO, true, light))?;
    let met = expander.children_among(task, Way::Forward, &light, (level, true), budget)?;
    let winners = expander.children_among(task, Way::Backward, &met, (&light, false), budget)?;
    let pieces = task.machine.pieces;
    let mut met = gather(&met, budget, &|some, heavy| scales.sift(some, pieces, false, heavy))?;
    met.extend(&mirror(task, &winners, budget)?)?;
    Ok(met)
}

struct Scales {
    /// What each value of each byte of a position weighs.
    of_byte: Vec<[i32; 256]>,
    /// The most that the lighter end of a move can weigh.
    most: i32,
}

impl Scales {
    fn new<const N: usize>(task: &Task<N>, level: &[Bits<N>]) -> Self {
        let (machine, mut weights) = (task.machine, vec![0i32; Bits::<N>::SIZE]);
        // With all the images of each sample, a position weighs as much as its own images.
        for state in level.iter().step_by(level.len() / SAMPLES + 1) {
            for image in &task.images.view().row(state).as_flattened()[..task.images.group.len()] {
                image.ones().for_each(|bit| weights[bit] += 1);
            }
        }
        let mean = weights.iter().sum::<i32>() / machine.pieces.count().cast_signed().max(1);
        machine.pieces.ones().for_each(|bit| weights[bit] -= mean);
        let weight = |cell, content: Option<_>| {
            content.map_or(0, |_| weights[machine.encoding.test(cell, content).0])
        };
        let losses = machine.ground.moves.iter().map(|played| {
            let changes = played.changes.iter();
            changes
                .map(|own| weight(own.cell, own.before) - weight(own.cell, own.after))
                .sum::<i32>()
        });
        let most = (weights.iter().sum::<i32>() + losses.max().unwrap_or(0)).div_euclid(2);
        let mut of_byte = vec![[0; 256]; 8 * N];
        for (bit, &weight) in weights.iter().enumerate() {
            of_byte[bit / 8][1 << (bit % 8)] = weight;
        }
        of_byte.iter_mut().for_each(|byte| fill_by_sums(byte, |a, b| a + b));
        Self { of_byte, most }
    }

    /// Gives those of `states` that are light, or those that are not, with these bits flipped.
    fn sift<const N: usize>(
        &self,
        states: &[Bits<N>],
        flip: Bits<N>,
        light: bool,
        kept: &mut Vec<Bits<N>>,
    ) {
        let tables = &self.of_byte.as_chunks::<8>().0[..N];
        kept.extend_from_slice(states);
        let passes = |&state: &Bits<N>| {
            let mut total = 0;
            for (word, tables) in (state ^ flip).0.into_iter().zip(tables) {
                for (byte, weights) in word.to_le_bytes().into_iter().zip(tables) {
                    total += weights[usize::from(byte)];
                }
            }
            (total <= self.most) == light
        };
        let len = cpu::keep(kept, passes).len();
        kept.truncate(len);
    }
}
