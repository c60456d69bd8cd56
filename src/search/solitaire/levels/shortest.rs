//! The fewest moves, found over the winning positions from the goal back to the start.

use bytemuck::{Pod, Zeroable};

use super::edges::{BATCH, Edge, Edges};
use super::{Winning, chunk};
use crate::answer::Stop;
use crate::search::solitaire::bitboard::{Bits, Interner, Task};
use crate::search::solitaire::theory::{GroundMove, Path};
use crate::search::store::Store;
use crate::search::{Budget, cpu, crew};

impl<const N: usize> Winning<N> {
    /// A solution of the fewest moves, a peg's consecutive jumps being one. Every goal
    /// position must be on the last level.
    ///
    /// Each position gets its fewest moves, and the cells from which a jump can begin so few.
    /// A jump that lands on one of those cells costs nothing.
    pub fn shortest(self, task: &Task<N>, budget: &Budget) -> Result<Path, Stop> {
        budget.set_stage("finding the fewest moves");
        let mut solved: Vec<Solved<N>> = Vec::new();
        for level in self.levels.into_iter().rev() {
            let mut best = Store::<Best<N>>::zeroed(level.len(), budget)?;
            let jobs = level.chunks(chunk::<N>()).zip(best.chunks_mut(chunk::<N>()));
            crew::for_each(budget, jobs, |(states, best)| {
                let Some(next) = solved.last() else { return Ok(()) };
                let (mut edges, known) = (Edges::default(), &*next.best);
                best.fill(Best { moves: u64::MAX, first_cells: Bits::ZERO });
                Bits::<N>::hot(
                    #[inline(always)]
                    || {
                        for (parents, best) in states.chunks(BATCH).zip(best.chunks_mut(BATCH)) {
                            for edge in edges.find(task, parents, &next.positions, |child| {
                                cpu::prefetch(known, child);
                            }) {
                                let parent = edge.parent as usize;
                                let played = &task.machine.ground.moves[edge.played as usize];
                                best[parent].offer(
                                    played,
                                    moves_through(task, &parents[parent], edge, known),
                                );
                            }
                        }
                    },
                );
                budget.spend(edges.searched)
            })?;
            solved.push(Solved { positions: Interner::of(level)?, best });
        }
        let (mut state, mut path) = (task.start, Path::new());
        for next in solved.iter().rev().skip(1) {
            let mut edges = Edges::default();
            let choices = edges.find(task, &[state], &next.positions, drop).iter().map(|edge| {
                let index = edge.played as usize;
                let is_free =
                    path.last().is_some_and(|&last| task.machine.ground.continues(last, index));
                (moves_through(task, &state, edge, &next.best) - u64::from(is_free), index)
            });
            let (_, index) = choices.min().expect("a winning position has a winning child");
            state = state ^ task.machine.flips[index];
            path.push(index);
        }
        Ok(path)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Best<const N: usize> {
    moves: u64,
    /// By the index of the cell.
    first_cells: Bits<N>,
}

struct Solved<const N: usize> {
    positions: Interner<N>,
    best: Store<Best<N>>,
}

impl<const N: usize> Best<N> {
    #[inline(always)]
    fn offer(&mut self, played: &GroundMove, moves: u64) {
        let mut own = Bits::ZERO;
        if played.is_jump {
            own.set(played.step.from.index());
        }
        let cells_if = |is_best, cells| if is_best { cells } else { Bits::ZERO };
        let least = moves.min(self.moves);
        let first_cells =
            cells_if(least == moves, own) | cells_if(least == { self.moves }, self.first_cells);
        *self = Self { moves: least, first_cells };
    }
}

/// The fewest moves of a solution from `parent` that begins with this edge.
#[inline(always)]
fn moves_through<const N: usize>(
    task: &Task<N>,
    parent: &Bits<N>,
    edge: &Edge<N>,
    next: &[Best<N>],
) -> u64 {
    let Best { moves, first_cells } = next[edge.child];
    let played = &task.machine.ground.moves[edge.played as usize];
    let child = *parent ^ task.machine.flips[edge.played as usize];
    let landing =
        task.images.group[task.images.view().lane_of(&child, &edge.image)].cell(played.step.to);
    moves + u64::from(!(played.is_jump && first_cells.get(landing.index())))
}
