//! Finds the move after which a one-player puzzle could no longer be solved.

use super::{Budget, Question, solve};
use crate::answer::{Answer, Mistake, Review, Verdict};
use crate::model::Puzzle;

/// From the end, where searches are shortest. Whatever comes before a solvable position is solvable.
pub fn one_player(puzzle: &Puzzle, budget: &Budget) -> Review {
    let setup = puzzle.setup();
    let mut positions = vec![setup.start.clone()];
    positions.extend(setup.played.iter().scan(setup.start.clone(), |position, &played| {
        puzzle.apply(position, played);
        Some(position.clone())
    }));
    let mut review = Review {
        verdicts: vec![Verdict::Unknown; positions.len()],
        mistakes: Vec::new(),
        stop: None,
    };
    let mut later = None;
    for (ply, position) in positions.iter().enumerate().rev() {
        budget.set_stage(format!("judging the position after move {ply}"));
        let posed = puzzle.at(position);
        let answer = solve(&posed, Question::verdict(), budget);
        if answer.stop.is_some() {
            review.stop = answer.stop;
            break;
        }
        let own = prospect(&posed, &answer);
        if later.replace(own).is_some_and(|later| later != own) {
            review.mistakes.push(Mistake {
                ply: ply + 1,
                better: answer.moves.iter().take(1).copied().collect(),
            });
        }
        review.verdicts[ply] = answer.verdict;
        if answer.verdict == Verdict::Solved {
            review.verdicts[..ply].fill(Verdict::Solved);
            if puzzle.goal().optimised().is_none() {
                break;
            }
        }
    }
    review.mistakes.reverse();
    review
}

/// The best that can be done: whether it is solved and, where the goal is the fewest
/// or the most, with how many left.
fn prospect(puzzle: &Puzzle, answer: &Answer) -> (Verdict, Option<usize>) {
    let left = |_| puzzle.pieces_left(&puzzle.position_after(&answer.moves));
    (answer.verdict, puzzle.goal().optimised().map(left))
}
