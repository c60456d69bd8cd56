use super::movegen::MoveGenerator;
use super::{Bits, Encoding};
use crate::answer::Stop;
use crate::search::bitboard::theory::{Ground, GroundMove};
use crate::search::{Budget, Reservation};

/// Forwards from the start, or backwards from the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forward,
    Backward,
}

/// The rules of a puzzle, compiled for bitboards of `N` words.
pub struct Machine<'a, const N: usize> {
    pub ground: &'a Ground<'a>,
    pub encoding: Encoding<N>,
    /// The bits that each move flips, in either direction.
    pub flips: Vec<Bits<N>>,
    /// The bits of all pieces.
    pub pieces: Bits<N>,
    generators: [MoveGenerator<N>; 2],
    _memory: Reservation,
}

impl<'a, const N: usize> Machine<'a, N> {
    pub fn new(ground: &'a Ground<'a>, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(ground.moves.len() * size_of::<Bits<N>>())?;
        let encoding = Encoding::new(ground.board, ground.kinds);
        let flip = |played: &GroundMove| {
            let changes = played.changes.iter().filter(|change| change.before != change.after);
            let bits = changes
                .flat_map(|c| [encoding.bit(c.cell, c.before), encoding.bit(c.cell, c.after)]);
            bits.flatten().collect()
        };
        let flips = ground.moves.iter().map(flip).collect();
        let generators = [
            MoveGenerator::new(ground, &encoding, |change| change.before, budget)?,
            MoveGenerator::new(ground, &encoding, |change| change.after, budget)?,
        ];
        let pieces = encoding.any_piece(ground.board.cells());
        Ok(Self { ground, encoding, flips, pieces, generators, _memory: memory })
    }

    #[inline(always)]
    pub fn generator(&self, way: Way) -> &MoveGenerator<N> {
        &self.generators[way as usize]
    }

    pub fn forward(&self) -> &MoveGenerator<N> {
        self.generator(Way::Forward)
    }
}
