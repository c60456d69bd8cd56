use super::mover::Mover;
use super::{Bits, Layout};
use crate::answer::Stop;
use crate::search::solitaire::theory::{Ground, GroundMove};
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
    pub layout: Layout<N>,
    /// The bits that each move flips, in either direction.
    pub flips: Vec<Bits<N>>,
    /// The bits of all pieces.
    pub pieces: Bits<N>,
    movers: [Mover<N>; 2],
    _memory: Reservation,
}

impl<'a, const N: usize> Machine<'a, N> {
    pub fn new(ground: &'a Ground<'a>, budget: &Budget) -> Result<Self, Stop> {
        let memory = budget.reserve(ground.moves.len() * size_of::<Bits<N>>())?;
        let layout = Layout::new(ground.board, ground.kinds);
        let flip = |played: &GroundMove| {
            let changes = played.changes.iter().filter(|change| change.before != change.after);
            let bits =
                changes.flat_map(|c| [layout.bit(c.cell, c.before), layout.bit(c.cell, c.after)]);
            bits.flatten().collect()
        };
        let flips = ground.moves.iter().map(flip).collect();
        let movers = [
            Mover::new(ground, &layout, |change| change.before, budget)?,
            Mover::new(ground, &layout, |change| change.after, budget)?,
        ];
        let pieces = layout.any_piece(ground.board.cells());
        Ok(Self { ground, layout, flips, pieces, movers, _memory: memory })
    }

    #[inline(always)]
    pub fn mover(&self, way: Way) -> &Mover<N> {
        &self.movers[way as usize]
    }

    pub fn forward(&self) -> &Mover<N> {
        self.mover(Way::Forward)
    }
}
