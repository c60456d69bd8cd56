//! The most pegs. Where each move takes as many as any other, that is the nearest dead end.

use super::machine::{Bits, Interner, Task, Way};
use super::theory::Path;
use crate::answer::Stop;
use crate::search::Budget;
use crate::search::store::Store;

/// Breadth first. Every line of play must end.
pub fn nearest_dead_end<const N: usize>(task: &Task<N>, budget: &Budget) -> Result<Path, Stop> {
    let (mut found, mut parents) = (Interner::new(budget)?, Store::<u32>::copy_of(&[0], budget)?);
    found.insert(task.start)?;
    let (mut next, mut children, mut positions) = (0, Vec::new(), 0);
    loop {
        children.clear();
        task.visit_children(Way::Forward, &found.states()[next], &mut |_, child| {
            children.push(child);
        });
        if children.is_empty() {
            let back = std::iter::successors(Some(next), |&own| Some(parents[own] as usize));
            let stations: Vec<_> = back.take_while(|&own| own != 0).collect();
            return Ok(task.path_through(stations.iter().rev().map(|&own| found.states()[own])));
        }
        for &child in &children {
            if found.insert(child)?.1 {
                parents.push(next as u32)?;
            }
        }
        (next, positions) = (next + 1, positions + children.len() as u64);
        if positions >= Bits::<N>::POSITIONS_A_CHECK {
            budget.spend(std::mem::take(&mut positions))?;
        }
    }
}
