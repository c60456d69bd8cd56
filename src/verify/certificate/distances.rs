//! Checks lower bounds on the moves to a target.
//!
//! No listed position is a target, and no move from one leads to a position whose bound is lower by
//! more than the move costs. By induction on the length of a solution, every bound then holds.

use super::{Bounds, NEVER, Potential, Steps, Target};
use crate::answer::Distances;
use crate::verify::{Allowance, Failure};

/// That the start needs at least `claim` moves. Returns how many positions are listed.
pub fn check(
    target: Target,
    saved: &Distances,
    claim: u32,
    allowance: Allowance,
) -> Result<usize, Failure> {
    let puzzle = target.puzzle;
    if let Some(equations) = &saved.equations {
        if *saved != (Distances { equations: Some(equations.clone()), ..Distances::default() }) {
            return Err(super::MISFIT.into());
        }
        return super::equations::check(puzzle, equations, claim, allowance).map(|()| 0);
    }
    let pattern = super::cells(puzzle, &saved.pattern)?;
    if pattern.is_empty() && !saved.pattern_layers.is_empty() {
        return Err("its certificate has a pattern of no cells".into());
    }
    let mut bounds = Bounds::new(target, &saved.classes, &pattern, allowance)?;
    if saved.potentials.len() > Potential::MAX_COUNT {
        return Err("its certificate has too many potentials".into());
    }
    for potential in &saved.potentials {
        bounds.potentials.push(Potential::new(&bounds, potential, allowance)?);
    }
    let layers = [&saved.pattern_layers, &saved.layers].into_iter().skip(pattern.is_empty().into());
    let mut listed = Vec::new();
    for ((keys, known), layers) in bounds.tables.iter_mut().zip(layers.clone()) {
        for layer in layers {
            for word in layer.positions.split_whitespace() {
                (allowance.hold)(keys.bytes())?;
                let key = keys.of(&keys.read(word)?);
                let bound = known.entry(key).or_insert(0);
                *bound = layer.moves.unwrap_or(NEVER).max(*bound);
            }
        }
        listed.push(known.len());
    }
    if bounds.least(listed.len() - 1, puzzle.position(), claim) < claim {
        return Err("its certificate does not show that much of this start".into());
    }
    for (table, layers) in layers.enumerate() {
        let keys = &bounds.tables[table].0;
        let mut steps = Steps::new(puzzle, keys.cells(), allowance)?;
        for layer in layers {
            let claim = layer.moves.unwrap_or(NEVER);
            for word in layer.positions.split_whitespace() {
                let position = keys.read(word)?;
                if bounds.may_hold(table, &position) {
                    return Err(
                        format!("its certificate lists {word}, which meets the goal").into()
                    );
                }
                steps.expand(&position, claim, &mut |child, needed, enough| {
                    let known = bounds.least(table, child, enough);
                    if known < needed {
                        let child = keys.text(child);
                        return Err(format!(
                            "its certificate overlooks the move from {word} to {child}"
                        )
                        .into());
                    }
                    Ok(known >= enough)
                })?;
            }
        }
    }
    Ok(listed.iter().sum())
}
