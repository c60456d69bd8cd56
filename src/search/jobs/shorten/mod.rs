//! Spends a moment on a solution that is not known to be the shortest, whichever engine found it.

#[cfg(test)]
mod tests;

use std::time::Duration;

use crate::answer::{Answer, Stop, Verdict};
use crate::model::Move;
use crate::search::base::Budget;
use crate::search::plan::{Job, plan};
use crate::search::task::{Goal, Task};

/// What it may take after a search for the fewest moves has used up the time.
const GRACE: Duration = Duration::from_millis(50);

pub fn shorten(task: &Task, answer: &mut Answer, is_asked_shortest: bool, budget: &Budget) {
    // Under other goals it is otherwise the pieces that are optimal.
    let is_of_moves = is_asked_shortest || matches!(task.goal(), Some(Goal::Fact(_)));
    // Where each move adds a piece, or each takes one, only chains leave much to gain.
    let is_settled = || task.is_one_way() && !task.has_chains();
    let is_short = (answer.optimal && is_of_moves) || answer.moves.len() < 2;
    if answer.verdict != Verdict::Solved || is_short || is_settled() {
        return;
    }
    let grace = if answer.stop == Some(Stop::Time) { GRACE } else { Duration::ZERO };
    let budget = &budget.prolonged(grace).on_one_thread();
    if let Ok(Some((moves, count))) = shorter(task, &answer.moves, budget) {
        answer.moves = moves;
        if answer.lower_bound == Some(count) {
            (answer.optimal, answer.stop, answer.lower_bound) = (true, None, None);
        }
    }
}

fn shorter(
    task: &Task,
    moves: &[Move],
    budget: &Budget,
) -> Result<Option<(Vec<Move>, usize)>, Stop> {
    let count = task.puzzle().move_count(moves);
    for engine in plan(task, Job::Solve, budget)?.engines {
        let limit = count.try_into().unwrap_or(u32::MAX);
        if let Some(found) = engine.shorten(task, &mut task.line(moves), limit, budget)? {
            let found = found.map(|path| task.counted_moves(&path)).transpose()?;
            return Ok(found.filter(|(_, own)| *own < count));
        }
    }
    Ok(None)
}
