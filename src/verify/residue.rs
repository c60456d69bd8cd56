//! Checks a proof by a [`Residue`](crate::answer::Residue).

use std::collections::BTreeMap;

use super::invariants::Weights;
use crate::model::{Cell, Content, Contents, Effect, Move, Puzzle};
use crate::notation::Notation;

pub fn check(
    puzzle: &Puzzle,
    modulus: u8,
    saved: &BTreeMap<String, Vec<(String, i64)>>,
) -> Result<String, String> {
    let weights = Weights::listed(puzzle, saved)?;
    let remainders = Remainders::new(puzzle, modulus)?;
    if let Some(played) = remainders.moves().find(|&own| remainders.gain(&weights, own) != Some(0))
    {
        let step = puzzle.move_text(played, Notation::Cells);
        return Err(format!("the move {step} changes the remainder of the total"));
    }
    if remainders.needed(&weights).is_none_or(|needed| needed == 0) {
        return Err("the proof does not rule out this puzzle's goal".to_owned());
    }
    Ok(format!(
        "no move changes the total's remainder on division by {modulus}, and the goal's differs \
         from the start's"
    ))
}

/// What becomes of the remainder of a total, where moves only cycle cells.
pub struct Remainders<'a> {
    puzzle: &'a Puzzle,
    /// What each cell can come to hold.
    orbits: Vec<Contents>,
    modulus: u8,
}

impl<'a> Remainders<'a> {
    pub fn new(puzzle: &'a Puzzle, modulus: u8) -> Result<Self, String> {
        let orbits =
            puzzle.orbits().ok_or("this puzzle has a move that does more than cycle cells")?;
        if modulus < 2 {
            return Err("its modulus is less than 2".to_owned());
        }
        Ok(Self { puzzle, orbits, modulus })
    }

    /// Those that may ever be legal.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let is_possible = |effect: Effect<Cell>| effect.needs.meets(self.orbits[effect.at.index()]);
        self.puzzle.moves().filter(move |&played| self.puzzle.effects(played).all(is_possible))
    }

    /// What a move adds, unless that depends on the position.
    pub fn gain(&self, weights: &Weights, played: Move) -> Option<u8> {
        self.sum(self.puzzle.effects(played).map(|effect| {
            let of = |held| weights.of(effect.at, held);
            let possible = effect.needs & self.orbits[effect.at.index()];
            self.settled(possible, &|held| of(effect.write.result(held, |_| None)) - of(held))
        }))
    }

    /// What a solution must add, unless that depends on where it ends.
    pub fn needed(&self, weights: &Weights) -> Option<u8> {
        let (goal, start) = (self.puzzle.condition()?, self.puzzle.position());
        self.sum(self.puzzle.board().cells().map(|cell| {
            let allowed = goal.allowed[cell.index()];
            let reachable =
                Some(allowed & self.orbits[cell.index()]).filter(|&set| set != Contents::NONE);
            let gain = |held| weights.of(cell, held) - weights.of(cell, start[cell]);
            self.settled(reachable.unwrap_or(allowed), &gain)
        }))
    }

    /// The remainder of a value, unless that depends on which of these the cell holds.
    fn settled(&self, contents: Contents, value: &dyn Fn(Content) -> i128) -> Option<i128> {
        let mut values = contents.iter().map(|held| value(held).rem_euclid(self.modulus.into()));
        let first = values.next()?;
        values.all(|other| other == first).then_some(first)
    }

    fn sum(&self, parts: impl Iterator<Item = Option<i128>>) -> Option<u8> {
        (parts.sum::<Option<i128>>()? % i128::from(self.modulus)).try_into().ok()
    }
}
