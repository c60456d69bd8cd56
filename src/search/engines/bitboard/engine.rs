//! The searches behind one interface, so that their callers need not know the width of a bitboard.

use std::sync::atomic::AtomicBool;

use super::beam::{Beam, Weights};
use super::dfs::{Dfs, Progress};
use super::levels::Winning;
use super::machine::{Bits, Encoding, Machine, Query};
use super::shortest::Shortest;
use super::solver::{Portfolio, Rounds};
use super::theory::{Objective, Path, PathSink, Theory};
use super::winning::Winners;
use crate::answer::{Count, Stop};
use crate::model::{Board, Position};
use crate::search::base::Budget;
use crate::search::base::Dag;

/// Enough words for one kind of piece on the most cells.
const WIDEST: usize = 16;

pub trait Engine: Sync {
    fn ground(&self) -> &Theory<'_>;

    fn solver(
        &self,
        start: &Position,
        objective: &Objective,
        beam: bool,
        budget: &Budget,
    ) -> Result<Box<dyn Rounds + '_>, Stop>;

    /// How far one narrow pass of the beam gets.
    fn furthest(
        &self,
        start: &Position,
        objective: &Objective,
        budget: &Budget,
    ) -> Result<Path, Stop>;

    fn shorten(
        &self,
        start: &Position,
        objective: &Objective,
        best: &mut Shortest,
        budget: &Budget,
    ) -> Result<(), Stop>;

    /// `None`, here and below, unless the rules have levels.
    fn count(
        &self,
        start: &Position,
        objective: &Objective,
        chance: bool,
        budget: &Budget,
    ) -> Result<Option<Count>, Stop>;

    /// Gives `sink` every solution, `known` first, which is not empty. No position may repeat.
    /// True if it took them all.
    fn list(
        &self,
        start: &Position,
        objective: &Objective,
        known: Path,
        budget: &Budget,
        sink: PathSink,
    ) -> Result<bool, Stop>;

    /// Every solution. There must be one, as for the next two.
    fn unfold(
        &self,
        start: &Position,
        objective: &Objective,
        budget: &Budget,
    ) -> Result<Option<Dag>, Stop>;

    /// True if `sink` took them all, and `None` unless all solutions have as many single moves.
    fn list_shortest(
        &self,
        start: &Position,
        objective: &Objective,
        budget: &Budget,
        sink: PathSink,
    ) -> Result<Option<bool>, Stop>;

    fn longest_sweep(
        &self,
        start: &Position,
        objective: &Objective,
        budget: &Budget,
    ) -> Result<Option<Path>, Stop>;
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
        objective: &Objective,
        beam: bool,
        budget: &Budget,
    ) -> Result<Box<dyn Rounds + '_>, Stop> {
        Ok(Box::new(Portfolio::new(self, start, objective, beam, budget)?))
    }

    fn furthest(
        &self,
        start: &Position,
        objective: &Objective,
        budget: &Budget,
    ) -> Result<Path, Stop> {
        let query = &Query::new(self, start, objective, budget)?;
        Ok(Beam::new(query).pass(query, Weights::PLAIN, 8, &AtomicBool::new(false), budget)?.path)
    }

    fn shorten(
        &self,
        start: &Position,
        objective: &Objective,
        best: &mut Shortest,
        budget: &Budget,
    ) -> Result<(), Stop> {
        best.prove(&Query::keeping_jumps(self, start, objective, budget)?, budget)
    }

    fn count(
        &self,
        start: &Position,
        objective: &Objective,
        chance: bool,
        budget: &Budget,
    ) -> Result<Option<Count>, Stop> {
        if const { Bits::<N>::IS_WIDE } || self.ground.slope.is_none() {
            return Ok(None);
        }
        let query = Query::new(self, start, objective, budget)?;
        Winning::new(&query, budget)?.count(&query, chance, budget).map(Some)
    }

    fn list(
        &self,
        start: &Position,
        objective: &Objective,
        known: Path,
        budget: &Budget,
        sink: PathSink,
    ) -> Result<bool, Stop> {
        let query = Query::new(self, start, objective, budget)?;
        let mut dfs =
            Dfs::new(&query, Beam::new(&query).move_ranks(&query), false, budget)?.following(known);
        let mut path = Path::new();
        budget.set_stage("listing solutions");
        while dfs.run(&query, &|_| true, u64::MAX, budget)? == Progress::Found {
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
        objective: &Objective,
        budget: &Budget,
    ) -> Result<Option<Dag>, Stop> {
        if const { Bits::<N>::IS_WIDE } || self.ground.slope.is_none() {
            return Ok(None);
        }
        let query = Query::new(self, start, objective, budget)?;
        Winners::new(&query, budget)?.unfold(&query, budget).map(Some)
    }

    fn list_shortest(
        &self,
        start: &Position,
        objective: &Objective,
        budget: &Budget,
        sink: PathSink,
    ) -> Result<Option<bool>, Stop> {
        let query = Query::keeping_jumps(self, start, objective, budget)?;
        if const { Bits::<N>::IS_WIDE } || query.depth().is_none() {
            return Ok(None);
        }
        Winning::new(&query, budget)?.shortest(&query, budget, sink).map(Some)
    }

    fn longest_sweep(
        &self,
        start: &Position,
        objective: &Objective,
        budget: &Budget,
    ) -> Result<Option<Path>, Stop> {
        if const { Bits::<N>::IS_WIDE } || self.ground.slope.is_none() {
            return Ok(None);
        }
        let query = Query::keeping_jumps(self, start, objective, budget)?;
        Winners::new(&query, budget)?.longest_sweep(&query, budget).map(Some)
    }
}
