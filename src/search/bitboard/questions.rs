//! The questions beyond a verdict and a count. `None` leaves one to a more general search.

use super::engine::{self, Engine};
use super::theory::{Aim, Ground, Pattern, Theory, parity};
use super::{has_exact_moves, settled_aim, suits};
use crate::answer::{Answer, Feature, Stop, Verdict};
use crate::model::{Contents, Goal, Kind, Move, Puzzle};
use crate::search::solutions::Dag;
use crate::search::{Budget, Question, Sink, Unanswered};

/// For a puzzle that suits the engine, and has a solution.
pub fn dag<'a>(puzzle: &'a Puzzle, budget: &Budget) -> Result<Dag<'a>, Unanswered> {
    let mut dag = Dag::new(puzzle, budget);
    ask(puzzle, budget, |engine, aim| engine.unfold(puzzle.position(), aim, &mut dag, budget))?;
    dag.finish()
}

/// For a puzzle that has a solution. True if `sink` took them all.
pub fn list_shortest(puzzle: &Puzzle, budget: &Budget, sink: Sink) -> Result<Option<bool>, Stop> {
    if !suits(puzzle) {
        return Ok(None);
    }
    ask(puzzle, budget, |engine, aim| {
        let sink = &mut |path: &[usize]| sink(&engine.ground().model_moves(path));
        engine.list_shortest(puzzle.position(), aim, budget, sink)
    })
}

/// For a puzzle that has a solution.
pub fn longest_sweep(puzzle: &Puzzle, budget: &Budget) -> Result<Option<Vec<Move>>, Stop> {
    if !suits(puzzle) {
        return Ok(None);
    }
    ask(puzzle, budget, |engine, aim| {
        let ground = engine.ground();
        let path = ground.slope.map(|_| engine.longest_sweep(puzzle.position(), aim, budget));
        Ok(path.transpose()?.map(|path| ground.model_moves(&path)))
    })
}

/// For any puzzle.
pub fn most(puzzle: &Puzzle, question: Question, budget: &Budget) -> Option<Answer> {
    let is_asked = matches!(puzzle.goal(), Goal::Most { .. }) && !question.shortest;
    if !(is_asked && puzzle.pieces().len() == 1 && has_exact_moves(puzzle)) {
        return None;
    }
    let search = || {
        let ground = Theory::new(puzzle, budget)?;
        if ground.slope.is_none_or(|slope| slope > 0) {
            return Ok(None);
        }
        let no_aim = Aim::AtMost { kind: Kind::new(0), count: 0 };
        let engine = engine::compile(&ground, budget)?;
        let moves = ground.model_moves(&engine.dead_end(puzzle.position(), &no_aim, budget)?);
        Ok(Some(Answer { moves, optimal: true, ..Answer::new(Verdict::Solved) }))
    };
    search().unwrap_or_else(|stop| {
        // Any game, played to its end, is the best so far.
        let mut position = puzzle.position().clone();
        let moves = std::iter::from_fn(|| {
            let next = puzzle.possible_moves(&position).next()?;
            puzzle.apply(&mut position, next);
            Some(next)
        });
        let moves: Vec<_> = moves.take(puzzle.board().cell_count()).collect();
        Some(if moves.len() < puzzle.board().cell_count() {
            Answer { moves, stop: Some(stop), ..Answer::new(Verdict::Solved) }
        } else {
            Answer::stopped(stop)
        })
    })
}

/// Some sets of features whose parity no move changes.
pub fn classes(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<Vec<Feature>>, Stop> {
    if !has_exact_moves(puzzle) {
        return Ok(Vec::new());
    }
    let ground = Ground::new(puzzle, budget)?;
    Ok(parity::Classes::of(&ground, budget)?.members(&ground))
}

/// The moves to any of `cases`, each of which says what the cells may hold, as far as so many cells
/// tell. `None` unless the pieces are of one kind, and jump.
pub fn pattern(
    puzzle: &Puzzle,
    size: usize,
    cases: &[Vec<Contents>],
    budget: &Budget,
) -> Result<Option<Pattern>, Stop> {
    if !has_exact_moves(puzzle) {
        return Ok(None);
    }
    let ground = Ground::new(puzzle, budget)?;
    Pattern::cells(&ground, size)
        .map(|cells| Pattern::new(&ground, cells, (cases, None), budget))
        .transpose()
}

fn ask<T>(
    puzzle: &Puzzle,
    budget: &Budget,
    question: impl FnOnce(&dyn Engine, &Aim) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let ground = Theory::new(puzzle, budget)?;
    let engine = engine::compile(&ground, budget)?;
    question(&*engine, &settled_aim(&*engine, puzzle.position(), puzzle.goal(), budget)?)
}
