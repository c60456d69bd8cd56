//! The searches behind one interface, so that their callers need not know the width of a bitboard.

use std::sync::atomic::AtomicBool;

use fastrand::Rng;

use super::beam::{Beam, Weights};
use super::dfs::{Dfs, Progress};
use super::graph::Graph;
use super::levels::Sweep;
use super::machine::{Bits, Encoding, Machine, Task, Way};
use super::most::nearest_dead_end;
use super::playout::wander;
use super::shortest::Shortest;
use super::solver::{Rounds, Solver};
use super::theory::{Aim, Path, PathSink, Symmetry, Theory};
use crate::answer::{Count, Stop};
use crate::model::{Board, Position};
use crate::search::solutions::Dag;
use crate::search::{Budget, Unanswered};

/// Enough words for the most cells with the most kinds of piece.
const WIDEST: usize = 272;

pub trait Engine: Sync {
    fn ground(&self) -> &Theory<'_>;

    fn solver(
        &self,
        start: &Position,
        aim: &Aim,
        beam: bool,
        budget: &Budget,
    ) -> Result<Box<dyn Rounds + '_>, Stop>;

    /// How far one narrow pass of the beam gets.
    fn furthest(&self, start: &Position, aim: &Aim, budget: &Budget) -> Result<Path, Stop>;

    fn shorten(
        &self,
        start: &Position,
        aim: &Aim,
        best: &mut Shortest,
        budget: &Budget,
    ) -> Result<(), Stop>;

    fn count(
        &self,
        start: &Position,
        aim: &Aim,
        chance: bool,
        budget: &Budget,
    ) -> Result<Count, Unanswered>;

    /// Gives `sink` every solution, `known` first, which is not empty. True if it took them all.
    fn list(
        &self,
        start: &Position,
        aim: &Aim,
        known: Path,
        budget: &Budget,
        sink: PathSink,
    ) -> Result<bool, Unanswered>;

    /// Adds every solution to `dag`. There must be one, as for the next two.
    fn unfold(
        &self,
        start: &Position,
        aim: &Aim,
        dag: &mut Dag,
        budget: &Budget,
    ) -> Result<(), Stop>;

    /// True if `sink` took them all, and `None` unless all solutions have as many single moves.
    fn list_shortest(
        &self,
        start: &Position,
        aim: &Aim,
        budget: &Budget,
        sink: PathSink,
    ) -> Result<Option<bool>, Stop>;

    /// For rules with a slope.
    fn longest_sweep(&self, start: &Position, aim: &Aim, budget: &Budget) -> Result<Path, Stop>;

    /// The nearest position without a move.
    fn dead_end(&self, start: &Position, aim: &Aim, budget: &Budget) -> Result<Path, Stop>;

    /// The position that up to `moves` random moves could have come from, and their number.
    fn play_back(&self, end: &Position, moves: usize, rng: &mut Rng) -> (Position, usize);

    /// How many of so many random games reach the aim, and how many moves they make in all.
    fn play_randomly(
        &self,
        start: &Position,
        aim: &Aim,
        games: u32,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<(u32, u64), Stop>;
}

pub fn fits(board: &Board, kinds: usize) -> bool {
    Encoding::words_needed(board, kinds) <= WIDEST
}

/// The engine with the narrowest bitboard that holds this puzzle.
pub fn compile<'a>(ground: &'a Theory<'a>, budget: &Budget) -> Result<Box<dyn Engine + 'a>, Stop> {
    Ok(match Encoding::words_needed(ground.board, ground.kinds) {
        ..=1 => Box::new(Machine::<1>::new(ground, budget)?),
        2 => Box::new(Machine::<2>::new(ground, budget)?),
        3..=4 => Box::new(Machine::<4>::new(ground, budget)?),
        5..=16 => Box::new(Machine::<16>::new(ground, budget)?),
        _ => Box::new(Machine::<WIDEST>::new(ground, budget)?),
    })
}

impl<const N: usize> Engine for Machine<'_, N> {
    fn ground(&self) -> &Theory<'_> {
        self.ground
    }

    fn solver(
        &self,
        start: &Position,
        aim: &Aim,
        beam: bool,
        budget: &Budget,
    ) -> Result<Box<dyn Rounds + '_>, Stop> {
        Ok(Box::new(Solver::new(self, start, aim, beam, budget)?))
    }

    fn furthest(&self, start: &Position, aim: &Aim, budget: &Budget) -> Result<Path, Stop> {
        let task = &Task::new(self, start, aim, budget)?;
        Ok(Beam::new(task).pass(task, Weights::PLAIN, 8, &AtomicBool::new(false), budget)?.path)
    }

    fn shorten(
        &self,
        start: &Position,
        aim: &Aim,
        best: &mut Shortest,
        budget: &Budget,
    ) -> Result<(), Stop> {
        best.prove(
            &Task::with_symmetries(self, start, aim, |symmetry| symmetry.keeps_jumps, budget)?,
            budget,
        )
    }

    fn count(
        &self,
        start: &Position,
        aim: &Aim,
        chance: bool,
        budget: &Budget,
    ) -> Result<Count, Unanswered> {
        let task = Task::new(self, start, aim, budget)?;
        if const { !Bits::<N>::IS_WIDE } && self.ground.slope.is_some() {
            let mut sweep = Sweep::new(&task, budget)?;
            sweep.finish(&task, budget)?;
            Ok(sweep.into_winning(&task, budget)?.count(&task, chance, budget)?)
        } else {
            Graph::explore(&task, budget)?.count(&task, chance, budget)
        }
    }

    fn list(
        &self,
        start: &Position,
        aim: &Aim,
        known: Path,
        budget: &Budget,
        sink: PathSink,
    ) -> Result<bool, Unanswered> {
        let task = Task::new(self, start, aim, budget)?;
        // Once the count is known to be finite, the winning positions have no cycle.
        let winning =
            (!self.ground.is_acyclic(budget)).then(|| Graph::explore(&task, budget)).transpose()?;
        winning.as_ref().map(|winning| winning.count(&task, false, budget)).transpose()?;
        let keeps = |image: &_| winning.as_ref().is_none_or(|winning| winning.contains(image));
        let mut dfs =
            Dfs::new(&task, Beam::new(&task).move_ranks(&task), false, budget)?.following(known);
        let mut path = Path::new();
        budget.set_stage("listing solutions");
        while dfs.run(&task, &keeps, u64::MAX, budget)? == Progress::Found {
            path.clear();
            path.extend(dfs.path());
            if sink(&path).is_break() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn unfold(
        &self,
        start: &Position,
        aim: &Aim,
        dag: &mut Dag,
        budget: &Budget,
    ) -> Result<(), Stop> {
        let task = Task::new(self, start, aim, budget)?;
        Graph::winning(&task, budget)?.unfold(&task, dag, budget)
    }

    fn list_shortest(
        &self,
        start: &Position,
        aim: &Aim,
        budget: &Budget,
        sink: PathSink,
    ) -> Result<Option<bool>, Stop> {
        let task =
            Task::with_symmetries(self, start, aim, |symmetry| symmetry.keeps_jumps, budget)?;
        if const { Bits::<N>::IS_WIDE } || task.depth().is_none() {
            return Ok(None);
        }
        let mut sweep = Sweep::new(&task, budget)?;
        sweep.finish(&task, budget)?;
        sweep.into_winning(&task, budget)?.shortest(&task, budget, sink).map(Some)
    }

    fn longest_sweep(&self, start: &Position, aim: &Aim, budget: &Budget) -> Result<Path, Stop> {
        let task =
            Task::with_symmetries(self, start, aim, |symmetry| symmetry.keeps_jumps, budget)?;
        Graph::winning(&task, budget)?.longest_sweep(&task, budget)
    }

    fn dead_end(&self, start: &Position, aim: &Aim, budget: &Budget) -> Result<Path, Stop> {
        nearest_dead_end(&Task::new(self, start, aim, budget)?, budget)
    }

    fn play_back(&self, end: &Position, moves: usize, rng: &mut Rng) -> (Position, usize) {
        let (state, made) =
            wander(self, Way::Backward, self.encoding.encode(end), moves, |_| false, rng);
        (self.encoding.decode(&state.0), made)
    }

    fn play_randomly(
        &self,
        start: &Position,
        aim: &Aim,
        games: u32,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Result<(u32, u64), Stop> {
        let task = Task::with_symmetries(self, start, aim, Symmetry::is_identity, budget)?;
        let (mut wins, mut moves) = (0, 0);
        for _ in 0..games {
            let (end, made) = wander(
                self,
                Way::Forward,
                task.start,
                start.piece_count(),
                |state| task.is_goal(state),
                rng,
            );
            wins += u32::from(task.is_goal(&end));
            moves += made as u64;
            budget.spend(made as u64)?;
        }
        Ok((wins, moves))
    }
}
