//! Move generation. Moves that are rotations of one another form a group, tested all at once.

use rustc_hash::FxHashMap;

use super::{Bits, Encoding};
use crate::answer::Stop;
use crate::model::{Change, Content};
use crate::search::bitboard::theory::Ground;
use crate::search::{Budget, Reservation};

pub struct MoveGenerator<const N: usize> {
    groups: Vec<Group<N>>,
    _memory: Reservation,
}

struct Group<const N: usize> {
    /// The first tested bit of each move.
    origins: Bits<N>,
    /// Three tests at a time, which lets the loop over them unroll.
    first_tests: [Test; 3],
    more_tests: Vec<Test>,
    /// The move at each origin.
    moves: Box<[[u32; 64]; N]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Test {
    offset: u32,
    /// All ones if the bit must be clear.
    invert: u64,
}

impl<const N: usize> Group<N> {
    /// The origins of the moves that are legal.
    #[inline(always)]
    fn legal(&self, state: &Bits<N>) -> Bits<N> {
        let [a, b, c] = self.first_tests;
        let mut legal = self.origins & a.passing(state) & b.passing(state) & c.passing(state);
        for test in &self.more_tests {
            legal = legal & test.passing(state);
        }
        legal
    }
}

impl Test {
    #[inline(always)]
    fn passing<const N: usize>(self, state: &Bits<N>) -> Bits<N> {
        state.rotate_right(self.offset) ^ Bits([self.invert; N])
    }
}

impl<const N: usize> MoveGenerator<N> {
    /// `needs` is what a move needs on a cell: its content before, or after to play backwards.
    pub fn new(
        ground: &Ground,
        encoding: &Encoding<N>,
        needs: fn(&Change) -> Content,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let size = Bits::<N>::SIZE;
        let mut memory = budget.nothing_reserved();
        let mut groups = Vec::new();
        let mut group_of = FxHashMap::default();
        for (index, played) in ground.moves.iter().enumerate() {
            let bits =
                played.changes.iter().map(|change| encoding.test(change.cell, needs(change)));
            let origin = bits.clone().next().map_or(0, |(bit, _)| bit);
            let test = |(bit, value)| Test {
                offset: ((bit + size - origin) % size) as u32,
                invert: if value { 0 } else { u64::MAX },
            };
            let tests: Vec<_> = bits.map(test).collect();
            let key = (tests.clone(), played.played.action);
            let number = *group_of.entry(key).or_insert(groups.len());
            if number == groups.len() {
                memory.resize((number + 1) * (size_of::<Group<N>>() + 4 * size))?;
                groups.push(Group {
                    origins: Bits::ZERO,
                    first_tests: std::array::from_fn(|index| tests[index % tests.len()]),
                    more_tests: tests.into_iter().skip(3).collect(),
                    moves: Box::new([[0; 64]; N]),
                });
            }
            groups[number].origins.set(origin);
            groups[number].moves.as_flattened_mut()[origin] = index as u32;
        }
        Ok(Self { groups, _memory: memory })
    }

    /// Calls `visit` with the index of each legal move.
    #[inline(always)]
    pub fn for_each(&self, state: &Bits<N>, mut visit: impl FnMut(usize)) {
        for group in &self.groups {
            let legal = Bits::<N>::inlined_if_narrow(
                #[inline(always)]
                || group.legal(state),
            );
            let moves = group.moves.as_flattened();
            legal.for_each_bit(
                #[inline(always)]
                |origin| visit(moves[origin] as usize),
            );
        }
    }

    #[inline(always)]
    pub fn list(&self, state: &Bits<N>, moves: &mut Vec<usize>) {
        moves.clear();
        self.for_each(
            state,
            #[inline(always)]
            |index| moves.push(index),
        );
    }
}
