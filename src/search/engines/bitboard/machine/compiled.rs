use super::movegen::MoveGenerator;
use super::{Bits, Encoding};
use crate::answer::Stop;
use crate::model::Cell;
use crate::search::base::{Budget, Meter, Reservation};
use crate::search::engines::bitboard::theory::Theory;

/// Forwards from the start, or backwards from the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Forward,
    Backward,
}

/// The rules of a puzzle, compiled for bitboards of `N` words.
pub struct Machine<'a, const N: usize> {
    pub ground: &'a Theory<'a>,
    pub encoding: Encoding,
    /// The bits that each move flips, in either direction.
    pub flips: Vec<Bits<N>>,
    /// The bits of all pieces.
    pub pieces: Bits<N>,
    generators: [MoveGenerator<N>; 2],
    _memory: Reservation,
}

impl<'a, const N: usize> Machine<'a, N> {
    pub fn new(ground: &'a Theory<'a>, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(ground.moves.len() * size_of::<Bits<N>>())?;
        let encoding = Encoding::new(ground.board, ground.kinds, Bits::<N>::SIZE);
        let mut flips = Vec::with_capacity(ground.moves.len());
        let mut meter = Meter::new(budget);
        for played in &ground.moves {
            meter.work(16 + N)?;
            let mut flip = Bits::ZERO;
            encoding.write(&mut played.flips(), &mut flip.0);
            flips.push(flip);
        }
        let generators = [
            MoveGenerator::new(ground, &encoding, |change| change.before, budget)?,
            MoveGenerator::new(ground, &encoding, |change| change.after, budget)?,
        ];
        let may_hold = |cell: Cell, content| ground.task.held[cell.index()].contains(content);
        let pieces = encoding.mask(&|cell, content| content.is_some() && may_hold(cell, content));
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
