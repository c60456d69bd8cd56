//! The fewest moves. While the exact search runs, a thrifty scout shortens the best solution
//! known, which is the answer if a limit comes first.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;

use super::bitboard::Task;
use super::breadth::{Breadth, Step};
use super::levels::Sweep;
use super::scout::{Scout, Taste};
use super::theory::Path;
use crate::answer::Stop;
use crate::search::Budget;

const NARROWEST: usize = 64;

/// The best solution so far, and what is known about a better one.
pub struct Shortest {
    pub path: Path,
    /// No solution has fewer moves.
    pub lower_bound: Option<usize>,
}

impl Shortest {
    /// Makes the path, which must not be empty, a shortest one, unless a limit is reached.
    /// The task's symmetries must keep jumps.
    pub fn prove<const N: usize>(&mut self, task: &Task<N>, budget: &Budget) -> Result<(), Stop> {
        let mut rng = Rng::with_seed(0);
        let proved = match task.depth() {
            Some(_) if !task.machine.ground.has_jumps() => Ok(()),
            Some(_) => self.by_levels(task, &mut rng, budget),
            None => self.by_moves(task, &mut rng, budget),
        };
        if proved == Err(Stop::Memory) {
            // A beam needs little of the memory that has just been freed.
            (0..8)
                .try_for_each(|doubling| self.scout(task, NARROWEST << doubling, &mut rng, budget))
                .ok();
        }
        proved
    }

    fn by_levels<const N: usize>(
        &mut self,
        task: &Task<N>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut sweep = Sweep::new(task, budget)?;
        while !sweep.is_finished() {
            self.scout(task, width_beside(sweep.front_size()), rng, budget)?;
            sweep.step(task, budget)?;
        }
        self.path = sweep.into_winning(task, budget)?.shortest(task, budget)?;
        Ok(())
    }

    fn by_moves<const N: usize>(
        &mut self,
        task: &Task<N>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut breadth = Breadth::new(task, true, budget)?;
        while breadth.lower_bound() < task.machine.ground.move_count(&self.path) {
            self.lower_bound = Some(breadth.lower_bound());
            self.scout(task, width_beside(16 * breadth.front_size(task)), rng, budget)?;
            budget.set_stage(format!("trying {} moves", breadth.lower_bound()));
            match breadth.step(task, budget)? {
                Step::Found(path) => {
                    self.path = path;
                    break;
                }
                Step::Exhausted => unreachable!("a solution is known"),
                Step::Going => {}
            }
        }
        Ok(())
    }

    fn scout<const N: usize>(
        &mut self,
        task: &Task<N>,
        width: usize,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if width < NARROWEST {
            return Ok(());
        }
        let report = Scout::new(task).trip(
            task,
            Taste::thrifty(rng),
            width,
            &AtomicBool::new(false),
            budget,
        )?;
        let ground = task.machine.ground;
        if report.arrived && ground.move_count(&report.path) < ground.move_count(&self.path) {
            self.path = report.path;
        }
        Ok(())
    }
}

/// The scout's width beside a front of this size. Its share of the work grows as it becomes
/// less likely that the exact search will finish.
fn width_beside(front: usize) -> usize {
    front / if front < 4_000_000 { 4096 } else { 512 }
}
