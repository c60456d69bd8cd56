//! Questions that are answered over the winning positions alone, from the goal back to the start.

use bytemuck::{Pod, Zeroable};
use num_bigint::BigUint;

use super::{Level, chunk};
use crate::answer::{Count, Stop};
use crate::search::solitaire::bitboard::{Bits, Interner, Task, Way};
use crate::search::solitaire::theory::Path;
use crate::search::store::Store;
use crate::search::{Budget, crew};

/// The positions on some solution, by the number of single moves from the start.
pub struct Winning<const N: usize>(Vec<Level<N>>);

impl<const N: usize> Winning<N> {
    pub(super) fn new(levels: Vec<Level<N>>) -> Self {
        Self(levels)
    }

    /// The solutions from a position are the sum of those from its children.
    pub fn count(self, task: &Task<N>, with_chance: bool, budget: &Budget) -> Result<Count, Stop> {
        budget.set_stage("adding up the solutions");
        let winning_positions = self.0.iter().map(|level| level.len() as u64).sum();
        let mut next = Interner::new(budget)?;
        // Each number is `width` digits of 32 bits, each held in 64 so that carries can wait.
        let mut width = 1;
        let mut next_ways = Store::<u64>::new(budget);
        let mut next_chances = Store::<f64>::new(budget);
        for level in self.0.into_iter().rev() {
            let next_width = width;
            // A position has fewer than 2^20 moves, so a top digit below 2^12 cannot overflow.
            width += usize::from(next_ways.chunks(width).any(|ways| ways[width - 1] >= 1 << 12));
            let mut ways = Store::<u64>::zeroed(level.len() * width, budget)?;
            let mut chances = Store::<f64>::zeroed(level.len(), budget)?;
            let size = chunk::<N>();
            let jobs =
                level.chunks(size).zip(ways.chunks_mut(size * width)).zip(chances.chunks_mut(size));
            let (known_ways, known_chances) = (&*next_ways, &*next_chances);
            crew::for_each(budget, jobs, |((states, ways), chances)| {
                let mut searched = 0;
                Bits::<N>::hot(
                    #[inline(always)]
                    || {
                        for ((state, ways), chance) in
                            states.iter().zip(ways.chunks_mut(width)).zip(chances)
                        {
                            if task.is_goal(state) {
                                (ways[0], *chance) = (1, 1.0);
                                continue;
                            }
                            let mut legal = 0u32;
                            task.for_each_child(
                                Way::Forward,
                                state,
                                #[inline(always)]
                                |_, child| {
                                    legal += 1;
                                    if let Some(number) = next.find(&child) {
                                        let digits =
                                            &known_ways[number * next_width..][..next_width];
                                        ways.iter_mut()
                                            .zip(digits)
                                            .for_each(|(sum, digit)| *sum += digit);
                                        if with_chance {
                                            *chance += known_chances[number];
                                        }
                                    }
                                },
                            );
                            *chance /= f64::from(legal);
                            carry(ways);
                            searched += u64::from(legal);
                        }
                    },
                );
                budget.spend(searched)
            })?;
            (next, next_ways, next_chances) = (Interner::of(level)?, ways, chances);
        }
        Ok(Count {
            solutions: BigUint::new(next_ways.iter().map(|&digit| digit as u32).collect()),
            winning_positions,
            chance: with_chance.then(|| next_chances.first().copied().unwrap_or(0.0)),
        })
    }

    /// A solution of the fewest moves, a peg's consecutive jumps being one.
    ///
    /// Each position gets its fewest moves, and the cells from which a jump can begin so few.
    /// A jump that lands on one of those cells costs nothing.
    pub fn shortest(self, task: &Task<N>, budget: &Budget) -> Result<Path, Stop> {
        budget.set_stage("finding the fewest moves");
        let mut solved: Vec<Solved<N>> = Vec::new();
        for level in self.0.into_iter().rev() {
            let mut best = Store::<Best<N>>::zeroed(level.len(), budget)?;
            let jobs = level.chunks(chunk::<N>()).zip(best.chunks_mut(chunk::<N>()));
            crew::for_each(budget, jobs, |(states, best)| {
                let mut searched = 0;
                Bits::<N>::hot(
                    #[inline(always)]
                    || {
                        for (state, best) in states.iter().zip(best) {
                            let Some(next) = solved.last().filter(|_| !task.is_goal(state)) else {
                                continue;
                            };
                            best.moves = u64::MAX;
                            searched += next.for_each_cost(
                                task,
                                state,
                                #[inline(always)]
                                |index, moves| {
                                    let played = &task.machine.ground.moves[index];
                                    if moves < best.moves {
                                        *best = Best { moves, first_cells: Bits::ZERO };
                                    }
                                    if moves == { best.moves } && played.is_jump {
                                        let mut cells = best.first_cells;
                                        cells.set(played.step.from.index());
                                        best.first_cells = cells;
                                    }
                                },
                            );
                        }
                    },
                );
                budget.spend(searched)
            })?;
            solved.push(Solved { positions: Interner::of(level)?, best });
        }
        let (mut state, mut path) = (task.start, Path::new());
        for next in solved.iter().rev().skip(1) {
            if task.is_goal(&state) {
                break;
            }
            let mut choices = Vec::new();
            next.for_each_cost(task, &state, |index, moves| {
                let is_free =
                    path.last().is_some_and(|&last| task.machine.ground.continues(last, index));
                choices.push((moves - u64::from(is_free), index));
            });
            let (_, index) =
                choices.into_iter().min().expect("a winning position has a winning child");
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

impl<const N: usize> Solved<N> {
    /// Visits each move into this level with the fewest moves that a solution beginning so
    /// takes. Returns how many moves were tried.
    #[inline(always)]
    fn for_each_cost(
        &self,
        task: &Task<N>,
        state: &Bits<N>,
        mut visit: impl FnMut(usize, u64),
    ) -> u64 {
        let images = task.images.view();
        let row = images.row(state);
        let mut tried = 0;
        task.machine.forward().for_each(
            state,
            #[inline(always)]
            |index| {
                tried += 1;
                let child = images.least_child(&row, index, *state ^ task.machine.flips[index]);
                if let Some(number) = self.positions.find(&child) {
                    let Best { moves, first_cells } = self.best[number];
                    let played = &task.machine.ground.moves[index];
                    let landing =
                        task.images.group[images.lane_of(&row, index, &child)].cell(played.step.to);
                    visit(
                        index,
                        moves + u64::from(!(played.is_jump && first_cells.get(landing.index()))),
                    );
                }
            },
        );
        tried
    }
}

#[inline(always)]
fn carry(digits: &mut [u64]) {
    let mut carried = 0;
    for digit in digits {
        carried += *digit;
        *digit = carried & u64::from(u32::MAX);
        carried >>= 32;
    }
}
