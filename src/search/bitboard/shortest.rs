//! The fewest moves.
//!
//! Going by levels costs the same however many moves it takes. Going by whole moves is slower a
//! position but ends early when they are few, so it races beside wide levels. Meanwhile a beam
//! search shortens the best solution known, which is the answer if a limit comes first.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use fastrand::Rng;

use super::beam::{Beam, Weights};
use super::bfs::{Bfs, Step};
use super::levels::Sweep;
use super::machine::{Bits, Task};
use super::theory::Path;
use crate::answer::Stop;
use crate::search::Budget;

const NARROWEST: usize = 64;
/// Narrower levels are done in a moment, and other ways would only hold them up.
const WIDE_FRONT: usize = 4_000_000;
/// The search by moves gets one parent for so many of a wide level's.
const PARENTS_A_RIVAL: usize = 32;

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
        let by_levels = match task.depth() {
            Some(_) if !task.machine.ground.has_jumps() => return Ok(()),
            Some(_) if const { !Bits::<N>::IS_WIDE } => self.by_levels(task, &mut rng, budget),
            _ => return self.by_moves(task, &mut rng, budget),
        };
        if by_levels != Err(Stop::Memory) {
            return by_levels;
        }
        // Few moves may yet fit in the memory that has just been freed.
        self.by_moves(task, &mut rng, budget)
    }

    fn by_levels<const N: usize>(
        &mut self,
        task: &Task<N>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let mut sweep = Sweep::new(task, budget)?;
        let mut rival = Some(Bfs::new(task, true, budget)?);
        while !sweep.is_finished() {
            let front = sweep.front_size();
            self.beam(task, width_beside(front), rng, budget)?;
            while let Some(bfs) = &mut rival
                && front >= WIDE_FRONT
                && bfs.front_size(task) <= front / PARENTS_A_RIVAL
            {
                match self.deepen(bfs, task, budget) {
                    Ok(true) => return Ok(()),
                    Ok(false) => {}
                    Err(Stop::Memory) => rival = None,
                    Err(stop) => return Err(stop),
                }
            }
            sweep.step(task, budget)?;
        }
        drop(rival);
        sweep.into_winning(task, budget)?.shortest(task, budget, &mut |path| {
            self.path = path.to_vec();
            ControlFlow::Break(())
        })?;
        Ok(())
    }

    fn by_moves<const N: usize>(
        &mut self,
        task: &Task<N>,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let proved = Bfs::new(task, true, budget).and_then(|mut bfs| {
            while !self.deepen(&mut bfs, task, budget)? {
                self.beam(task, width_beside(16 * bfs.front_size(task)), rng, budget)?;
            }
            Ok(())
        });
        if proved == Err(Stop::Memory) {
            // A beam needs little memory.
            (0..8)
                .try_for_each(|doubling| self.beam(task, NARROWEST << doubling, rng, budget))
                .ok();
        }
        proved
    }

    /// Tries one move more, and says whether the path is now known to be a shortest one.
    fn deepen<const N: usize>(
        &mut self,
        bfs: &mut Bfs<N>,
        task: &Task<N>,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let best = task.machine.ground.move_count(&self.path);
        if bfs.lower_bound() < best {
            budget.set_stage(format!("trying {} moves", bfs.lower_bound()));
            match bfs.step(task, budget)? {
                Step::Found(path) => {
                    self.path = path;
                    return Ok(true);
                }
                Step::Exhausted => unreachable!("a solution is known"),
                Step::Going => self.lower_bound = self.lower_bound.max(Some(bfs.lower_bound())),
            }
        }
        Ok(bfs.lower_bound() >= best)
    }

    fn beam<const N: usize>(
        &mut self,
        task: &Task<N>,
        width: usize,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<(), Stop> {
        if width < NARROWEST {
            return Ok(());
        }
        let report = Beam::new(task).pass(
            task,
            Weights::few_moves(rng),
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

/// The beam's width beside a front of this size. Its share of the work grows as it becomes
/// less likely that the exact search will finish.
fn width_beside(front: usize) -> usize {
    front / if front < WIDE_FRONT { 4096 } else { 512 }
}
