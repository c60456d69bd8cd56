//! A verdict, with a solution or a proof.

use super::Duel;
use super::shorten::shorten;
use crate::answer::{Answer, Stop};
use crate::model::{Move, Puzzle};
use crate::search::base::{Budget, Question};
use crate::search::plan::{Job, plan};
use crate::search::task::Task;

/// Solves from the puzzle's current position.
pub fn solve(puzzle: &Puzzle, question: Question, budget: &Budget) -> Answer {
    if puzzle.has_two_players() {
        return Duel::new(puzzle).solve(puzzle.position(), question, budget);
    }
    Task::new(puzzle, budget).map_or_else(Answer::stopped, |task| {
        let mut answer = solve_task(&task, question, budget);
        if question.shortens && !question.dfs_only {
            shorten(&task, &mut answer, question.shortest, budget);
            end_at_first_goal(&task, &mut answer.moves);
        }
        answer
    })
}

pub fn solve_task(task: &Task, question: Question, budget: &Budget) -> Answer {
    let search = || -> Result<Answer, Stop> {
        if let Some(proof) = task.never_held() {
            return Ok(Answer::unsolvable(proof));
        }
        let plan = plan(task, Job::Solve, budget)?;
        let found = plan.ask(budget, |engine| engine.solve(task, question, budget));
        let answer = found.unwrap_or_else(|stop| Some(Answer::stopped(stop)));
        let mut answer = answer.expect("the last engine solves anything");
        end_at_first_goal(task, &mut answer.moves);
        answer.stop.inspect(|&stop| plan.explain(stop, budget));
        Ok(answer)
    };
    search().unwrap_or_else(Answer::stopped)
}

/// A search that takes a chain for one step may have gone on past the goal.
fn end_at_first_goal(task: &Task, moves: &mut Vec<Move>) {
    let puzzle = task.puzzle();
    if !task.has_chains() {
        return;
    }
    let (mut position, mut played) = (puzzle.position().clone(), 0);
    for turn in puzzle.as_listed(moves) {
        if puzzle.meets_goal(&position) {
            break;
        }
        (position, played) = (puzzle.after(&position, turn), played + turn.len());
    }
    moves.truncate(played);
}

/// Whether a proof of the kind `parity` rules out the goal. It takes no search.
pub fn fails_parity(puzzle: &Puzzle) -> bool {
    let budget = &Budget::small();
    let fails = || -> Result<bool, Stop> {
        let task = &Task::new(puzzle, budget)?;
        Ok(plan(task, Job::Solve, budget)?.engines.iter().any(|own| own.fails_parity(task, budget)))
    };
    !puzzle.has_two_players() && fails() == Ok(true)
}
