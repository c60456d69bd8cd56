//! Checks a proof by a [`Residue`](crate::answer::Residue).

use std::collections::BTreeMap;

use super::invariants::Weights;
use crate::model::{Cell, Content, Contents, Effect, Puzzle};
use crate::notation::Notation;

pub fn check(
    puzzle: &Puzzle,
    modulus: u8,
    saved: &BTreeMap<String, Vec<(String, i64)>>,
) -> Result<String, String> {
    let weights = Weights::listed(puzzle, saved)?;
    let orbits = puzzle.orbits().ok_or("this puzzle has a move that does more than cycle cells")?;
    if modulus < 2 {
        return Err("its modulus is less than 2".to_owned());
    }
    let remainder = |value: i128| value.rem_euclid(modulus.into());
    // The remainder of a value, unless that depends on which of these the cell holds.
    let settled = |contents: Contents, value: &dyn Fn(Content) -> i128| {
        let mut values = contents.iter().map(|held| remainder(value(held)));
        let first = values.next()?;
        values.all(|other| other == first).then_some(first)
    };
    for played in puzzle.moves() {
        let effects: Vec<_> = puzzle.effects(played).collect();
        let possible = |effect: &Effect<Cell>| effect.needs & orbits[effect.at.index()];
        let gain = |effect: &Effect<Cell>| {
            let of = |held| weights.of(effect.at, held);
            settled(possible(effect), &|held| of(effect.write.result(held, |_| None)) - of(held))
        };
        if effects.iter().all(|effect| possible(effect) != Contents::NONE)
            && effects.iter().map(gain).sum::<Option<_>>().map(remainder) != Some(0)
        {
            let step = puzzle.move_text(played, Notation::Cells);
            return Err(format!("the move {step} changes the remainder of the total"));
        }
    }
    let at_goal = puzzle.condition().and_then(|goal| {
        let weight = |cell: Cell| {
            let allowed = goal.allowed[cell.index()];
            let reachable =
                Some(allowed & orbits[cell.index()]).filter(|&set| set != Contents::NONE);
            settled(reachable.unwrap_or(allowed), &|held| weights.of(cell, held))
        };
        puzzle.board().cells().map(weight).sum::<Option<_>>().map(remainder)
    });
    if at_goal.is_none_or(|at_goal| at_goal == remainder(weights.total(puzzle.position()))) {
        return Err("the proof does not rule out this puzzle's goal".to_owned());
    }
    Ok(format!(
        "no move changes the total's remainder on division by {modulus}, and the goal's differs \
         from the start's"
    ))
}
