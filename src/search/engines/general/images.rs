//! The least image of a key stands for all that the task's symmetries make of it.

use super::layout::Layout;
use crate::model::Symmetry;

#[derive(Clone, Default)]
pub struct Images {
    /// For each symmetry but the identity, where each bit goes.
    maps: Vec<Vec<u32>>,
    /// Those of a parent, and then room for two more.
    images: Vec<u64>,
}

impl Images {
    pub fn new(layout: &Layout, symmetries: &[Symmetry]) -> Self {
        let maps: Vec<_> = symmetries.iter().skip(1).map(|own| layout.images(own)).collect();
        Self { images: vec![0; (maps.len() + 2) * layout.words], maps }
    }

    pub fn least(&mut self, key: &[u64]) -> Vec<u64> {
        let mut least = key.to_vec();
        self.reduce(key, &mut least);
        least
    }

    /// Replaces the keys of a parent's children. A child's images are its parent's, with the images
    /// of the few bits that differ.
    #[inline]
    pub fn reduce(&mut self, parent: &[u64], children: &mut [u64]) {
        if self.maps.is_empty() {
        } else if let [parent] = *parent {
            self.reduce_words(parent, children);
        } else {
            self.reduce_keys(parent, children);
        }
    }

    fn reduce_words(&mut self, parent: u64, children: &mut [u64]) {
        let image = |map: &[u32], mut bits: u64| {
            let mut image = 0;
            while bits != 0 {
                image |= 1 << (map[bits.trailing_zeros() as usize] % 64);
                bits &= bits - 1;
            }
            image
        };
        for (map, own) in self.maps.iter().zip(&mut self.images) {
            *own = image(map, parent);
        }
        for child in children {
            let (flip, maps) = (parent ^ *child, self.maps.iter().zip(&self.images));
            *child = maps.fold(*child, |least, (map, own)| least.min(own ^ image(map, flip)));
        }
    }

    fn reduce_keys(&mut self, parent: &[u64], children: &mut [u64]) {
        let flip = |map: &[u32], word: usize, mut bits: u64, image: &mut [u64]| {
            while bits != 0 {
                let bit = map[64 * word + bits.trailing_zeros() as usize] as usize;
                image[bit / 64] ^= 1 << (bit % 64);
                bits &= bits - 1;
            }
        };
        let words = parent.len();
        let (images, spare) = self.images.split_at_mut(self.maps.len() * words);
        let (image, least) = spare.split_at_mut(words);
        images.fill(0);
        for (map, own) in self.maps.iter().zip(images.chunks_exact_mut(words)) {
            parent.iter().enumerate().for_each(|(word, &bits)| flip(map, word, bits, own));
        }
        for child in children.chunks_exact_mut(words) {
            least.copy_from_slice(child);
            for (map, own) in self.maps.iter().zip(images.chunks_exact(words)) {
                image.copy_from_slice(own);
                (0..words).for_each(|word| flip(map, word, parent[word] ^ child[word], image));
                if image < least {
                    least.copy_from_slice(image);
                }
            }
            child.copy_from_slice(least);
        }
    }
}
