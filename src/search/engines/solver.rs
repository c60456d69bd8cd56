//! What a job may ask of an engine.

use std::sync::Arc;

use num_bigint::BigUint;

use crate::answer::{Answer, Count, Stop, Verdict};
use crate::model::Position;
use crate::search::base::best_first::Shortened;
use crate::search::base::{Budget, Dag, Listing, Oracle, Question, Sink, Unanswered};
use crate::search::task::{Hindrance, Task};

/// Lets through at least every position of the task on which a move of a shortest solution ends.
pub type Filter<'a> = Box<dyn FnMut(&Position) -> bool + 'a>;

/// How much of [`Arrangements`] is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Only `distinct`, and that need not be exact beyond this.
    UpTo(u64),
    /// All but `up_to_symmetry`.
    Whole,
    Classes,
}

/// The solutions of a task whose moves can be made in any order.
#[derive(Debug, Default)]
pub struct Arrangements {
    /// Without a chance.
    pub count: Count,
    pub distinct: BigUint,
    pub up_to_symmetry: Option<BigUint>,
}

/// One for each position, and the limit that left some unknown.
pub type Verdicts = (Vec<Verdict>, Option<Stop>);

/// `None` leaves a question to the next engine of the plan. Where a question has several forms, a
/// job makes the later ones from [`dag`](Self::dag), so an engine answers those only if it is faster.
#[expect(unused_variables, reason = "the names say what an engine is given")]
pub trait Solver: Sync {
    /// As the JSON has it.
    fn name(&self) -> &'static str;

    /// Whether the task has the properties that it needs. This must be quick.
    fn suits(&self, task: &Task) -> bool;

    /// If the task is nearly of its kind: what keeps it out, or from its best method.
    fn hindrance(&self, task: &Task, budget: &Budget) -> Option<Hindrance> {
        None
    }

    /// Two players: the value of any position that the task covers.
    fn oracle<'a>(
        &self,
        task: &Arc<Task<'a>>,
        budget: &Budget,
    ) -> Result<Option<Box<dyn Oracle + 'a>>, Stop> {
        Ok(None)
    }

    fn solve(
        &self,
        task: &Task,
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Answer>, Stop> {
        Ok(None)
    }

    /// Spends a moment on a solution that passes these positions of the task and has so many moves.
    fn shorten(
        &self,
        task: &Task,
        line: &mut dyn Iterator<Item = Position>,
        moves: u32,
        budget: &Budget,
    ) -> Result<Option<Shortened>, Stop> {
        Ok(None)
    }

    /// Whether a proof of the kind `parity` rules out the goal. It takes no search.
    fn fails_parity(&self, task: &Task, budget: &Budget) -> bool {
        false
    }

    /// The verdict from each of these positions of the task.
    fn verdicts(
        &self,
        task: &Task,
        starts: &[Position],
        budget: &Budget,
    ) -> Result<Option<Verdicts>, Stop> {
        Ok(None)
    }

    /// Every solution, of which there must be one.
    fn dag(&self, task: &Task, budget: &Budget) -> Result<Option<Dag>, Unanswered> {
        Ok(None)
    }

    /// Where the shortest solutions pass, which have so many moves.
    fn waypoints<'a>(
        &self,
        task: &'a Task,
        moves: u32,
        budget: &Budget,
    ) -> Result<Option<Filter<'a>>, Stop> {
        Ok(None)
    }

    fn count(
        &self,
        task: &Task,
        chance: bool,
        budget: &Budget,
    ) -> Result<Option<Count>, Unanswered> {
        Ok(None)
    }

    fn arrangements(
        &self,
        task: &Task,
        extent: Extent,
        budget: &Budget,
    ) -> Result<Option<Arrangements>, Stop> {
        Ok(None)
    }

    /// Where the order of the moves cannot matter, one order of each arrangement.
    fn list(
        &self,
        task: &Task,
        question: Question,
        budget: &Budget,
        sink: Sink,
    ) -> Result<Option<Listing>, Unanswered> {
        Ok(None)
    }

    /// Whether it has a [way of its own](Self::list_shortest) to the shortest solutions.
    fn lists_shortest(&self) -> bool {
        false
    }

    /// For a task that has a solution. True if `sink` took them all.
    fn list_shortest(
        &self,
        task: &Task,
        budget: &Budget,
        sink: Sink,
    ) -> Result<Option<bool>, Stop> {
        Ok(None)
    }

    /// For a task that has a solution: the operators of one whose last chain is the longest.
    fn longest_sweep(&self, task: &Task, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
        Ok(None)
    }
}
