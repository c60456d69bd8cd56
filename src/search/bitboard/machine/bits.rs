use std::ops::{BitAnd, BitOr, BitXor, Not};

use bytemuck::{Pod, Zeroable};

use crate::search::cpu;

/// A set of `64 * N` bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub struct Bits<const N: usize>(pub [u64; N]);

impl<const N: usize> Bits<N> {
    pub const SIZE: usize = 64 * N;
    pub const ZERO: Self = Self([0; N]);

    /// Runs a hot loop. Only narrow bitboards get a second copy of it, for newer processors.
    #[inline(always)]
    pub fn hot<T>(kernel: impl FnOnce() -> T) -> T {
        if const { N <= 4 } { cpu::accelerated(kernel) } else { kernel() }
    }

    /// Runs a step of a hot loop. For a wide bitboard it is not worth the code to inline it.
    #[inline(always)]
    pub fn inlined_if_narrow<T>(step: impl FnOnce() -> T) -> T {
        #[inline(never)]
        fn apart<T>(step: impl FnOnce() -> T) -> T {
            step()
        }
        if const { N <= 2 } { step() } else { apart(step) }
    }

    #[inline(always)]
    pub fn get(&self, bit: usize) -> bool {
        self.0[bit / 64 % N] >> (bit % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn set(&mut self, bit: usize) {
        self.0[bit / 64 % N] |= 1 << (bit % 64);
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// Only the lowest bit that is set.
    #[inline(always)]
    pub fn lowest(&self) -> Self {
        let mut lowest = Self::ZERO;
        if let Some(index) = self.0.iter().position(|&word| word != 0) {
            lowest.0[index] = self.0[index] & self.0[index].wrapping_neg();
        }
        lowest
    }

    /// As [`Ord::min`], without a branch for one word.
    #[inline(always)]
    pub fn lesser(self, other: Self) -> Self {
        if const { N == 1 } { Self([self.0[0].min(other.0[0]); N]) } else { self.min(other) }
    }

    /// Moves bit `by` to bit 0, and the bits below it round to the top.
    #[inline(always)]
    pub fn rotate_right(&self, by: u32) -> Self {
        if const { N == 1 } {
            return Self(self.0.map(|word| word.rotate_right(by)));
        }
        let (words, bits) = (by as usize / 64, by % 64);
        let mut rotated = Self::ZERO;
        for (index, word) in rotated.0.iter_mut().enumerate() {
            let (low, high) = (self.0[(index + words) % N], self.0[(index + words + 1) % N]);
            *word = low >> bits | high << 1 << (63 - bits);
        }
        rotated
    }

    #[inline(always)]
    pub fn for_each_bit(&self, mut visit: impl FnMut(usize)) {
        for index in 0..N {
            let mut word = self.0[index];
            while word != 0 {
                visit(64 * index + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// A hash whose high bits are the best mixed.
    #[inline(always)]
    pub fn hash(&self) -> u64 {
        self.0.iter().fold(0, |hash: u64, &word| {
            let mixed = (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
        })
    }

    /// The place of these bits in a table whose length is a power of two.
    #[inline(always)]
    pub fn slot(&self, len: usize) -> usize {
        (self.hash() >> 1 >> (63 - len.trailing_zeros())) as usize
    }
}

impl<const N: usize> FromIterator<usize> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(bits: I) -> Self {
        let mut set = Self::ZERO;
        bits.into_iter().for_each(|bit| set.set(bit));
        set
    }
}

macro_rules! word_by_word {
    ($($name:ident $method:ident),*) => {$(
        impl<const N: usize> $name for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $method(mut self, other: Self) -> Self {
                for index in 0..N {
                    self.0[index] = self.0[index].$method(other.0[index]);
                }
                self
            }
        }
    )*};
}
word_by_word!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const N: usize> Not for Bits<N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self([u64::MAX; N])
    }
}
