//! Every single-vacancy problem of a board.

use crate::answer::{Problem, Stop};
use crate::model::{Contents, Goal, Kind, Puzzle, Setup};
use crate::search::base::{Budget, Unanswered};
use crate::search::engines::{Solver, bitboard};
use crate::search::task::Task;

/// Those that pass parity, and the limit that left some unknown.
pub fn survey(
    puzzle: &Puzzle,
    shortest: bool,
    budget: &Budget,
) -> Result<(Vec<Problem>, Option<Stop>), Unanswered> {
    // The author's goal might count pieces that are only in the way, or tell alike ones apart.
    let goals = vec![Goal::Gone(Contents::EMPTY).into()];
    let aimless = Puzzle::new(Setup { goals, played: Vec::new(), ..puzzle.setup().clone() });
    let task = &on_any_cells(aimless.as_ref().unwrap_or(puzzle), budget)?;
    if task.kind_count() != 1 {
        let why = "a survey fills the board with one kind of piece, and this puzzle has several";
        return Err(Unanswered::Unsuitable(why.to_owned()));
    }
    bitboard::has_exact_moves(task)
        .map_err(|why| Unanswered::Unsuitable(format!("there is no survey, since {}", why.0)))?;
    budget.set_engine(Some(bitboard::Bitboard.name()));
    Ok(bitboard::survey(task, shortest, budget)?)
}

/// The task in which the moving pieces of the start may stand wherever nothing is in the way.
fn on_any_cells<'a>(puzzle: &'a Puzzle, budget: &Budget) -> Result<Task<'a>, Stop> {
    let kinds = Some(puzzle.moving_kinds()).filter(|&own| own != Contents::NONE);
    let open = kinds.unwrap_or(Kind::new(0).into()) | Contents::EMPTY;
    let held =
        puzzle.setup().start.held().into_iter().map(|own| if own.meets(open) { open } else { own });
    Task::spanning(puzzle, held.collect(), budget)
}
