//! One image of a key stands for all that the task's symmetries make of it: that of the least rank.
//!
//! A rank is a sum over the bits that are set, so a child's follow from its parent's. For a key of
//! one word it is the image itself, and otherwise a Zobrist hash of that.

use std::sync::Arc;

use super::layout::Layout;
use crate::model::Symmetry;
use crate::search::base::bits::Bits;

/// One for each symmetry, of which a hex grid has twelve.
type Ranks = [u64; 12];

#[derive(Clone, Default)]
pub struct Images {
    /// For each symmetry, where each bit goes. None if the identity is alone.
    maps: Arc<[Vec<u32>]>,
    /// By bit.
    ranks: Arc<[Ranks]>,
    /// Room for the images of a parent, and then for the bits in which a child differs.
    spare: Vec<u64>,
}

impl Images {
    pub fn new(layout: &Layout, symmetries: &[Symmetry]) -> Self {
        if symmetries.len() < 2 {
            return Self::default();
        }
        let maps: Arc<[_]> = symmetries.iter().map(|own| layout.images(own)).collect();
        let mut rng = fastrand::Rng::with_seed(0);
        let weight = |bit: usize| match layout.words {
            1 => 1_u64 << bit,
            // The turn may pass after a key has been reduced.
            _ => rng.u64(..) * u64::from(bit != layout.bits),
        };
        let weights: Vec<u64> = (0..64 * layout.words).map(weight).collect();
        let ranks =
            |bit| std::array::from_fn(|lane| weights[maps[lane % maps.len()][bit] as usize]);
        let ranks = (0..weights.len()).map(ranks).collect();
        Self { spare: vec![0; (maps.len() + 1) * layout.words], maps, ranks }
    }

    #[inline(never)]
    pub fn least(&mut self, key: &[u64]) -> Vec<u64> {
        let mut least = key.to_vec();
        self.reduce(key, &mut least);
        least
    }

    /// Replaces the keys of a parent's children.
    #[inline(always)]
    pub fn reduce(&mut self, parent: &[u64], children: &mut [u64]) {
        if self.maps.is_empty() {
        } else if let [parent] = *parent {
            self.reduce_words(parent, children);
        } else {
            self.reduce_keys(parent, children);
        }
    }

    #[inline(always)]
    fn reduce_words(&self, parent: u64, children: &mut [u64]) {
        let ranks = flipped(Ranks::default(), &[parent], &self.ranks);
        for child in children {
            let ranks = flipped(ranks, &[parent ^ *child], &self.ranks);
            *child = ranks.into_iter().fold(u64::MAX, u64::min);
        }
    }

    #[inline(always)]
    fn reduce_keys(&mut self, parent: &[u64], children: &mut [u64]) {
        let flip = |map: &[u32], bits: &[u64], image: &mut [u64]| {
            for (word, &bits) in bits.iter().enumerate() {
                for bit in Bits([bits]).ones().map(|bit| map[64 * word + bit] as usize) {
                    image[bit / 64] ^= 1 << (bit % 64);
                }
            }
        };
        let (words, ranks) = (parent.len(), flipped(Ranks::default(), parent, &self.ranks));
        let (images, differing) = self.spare.split_at_mut(self.maps.len() * words);
        // An image of the parent is made when a child first needs it.
        let mut known = 0_u16;
        for child in children.chunks_exact_mut(words) {
            (0..words).for_each(|word| differing[word] = parent[word] ^ child[word]);
            let ranks = flipped(ranks, differing, &self.ranks);
            let least = (0..self.maps.len()).min_by_key(|&lane| ranks[lane]).unwrap_or(0);
            if least > 0 {
                let image = &mut images[least * words..][..words];
                if known >> least & 1 == 0 {
                    known |= 1 << least;
                    image.fill(0);
                    flip(&self.maps[least], parent, image);
                }
                (0..words).for_each(|word| child[word] = image[word]);
                flip(&self.maps[least], differing, child);
            }
        }
    }
}

#[inline(always)]
fn flipped(mut ranks: Ranks, bits: &[u64], of_bit: &[Ranks]) -> Ranks {
    for (word, &bits) in bits.iter().enumerate() {
        for own in Bits([bits]).ones().map(|bit| &of_bit[64 * word + bit]) {
            (0..ranks.len()).for_each(|lane| ranks[lane] ^= own[lane]);
        }
    }
    ranks
}
