//! The accelerator for one-player puzzles whose actions test and write exact rows of cells.
//!
//! `theory` holds what follows from the rules alone, and `machine` compiles them to bitboards. `beam`
//! finds most solutions. `dfs`, `bfs` and `levels` are complete, and `solver` shares out the effort.
#![expect(
    clippy::inline_always,
    reason = "a hot loop gets the processor's features only if inlined"
)]
#![expect(
    clippy::cast_possible_truncation,
    reason = "bits, moves and numbered positions are kept in 32 bits, which the limits allow"
)]

mod batch;
mod beam;
mod bfs;
mod chains;
mod complete;
mod dfs;
mod engine;
mod fewest;
mod generate;
mod graph;
mod levels;
mod machine;
mod most;
mod playout;
mod questions;
mod shortest;
mod solver;
mod survey;
#[cfg(test)]
pub mod tests;
mod theory;
mod winning;

pub use generate::{crowded_start, is_plain_pegs, peg_level};
pub use questions::{classes, dag, list_shortest, longest_sweep, most, pattern};
pub use survey::survey;
pub use theory::Pattern;

use engine::Engine;
use shortest::Shortest;
use solver::Outcome;
use theory::{Aim, Ground, Path, Theory, parity};

use super::{Budget, Listing, Question, Sink, Unanswered};
use crate::answer::{Answer, Count, Hint, Proof, Stop, Verdict};
use crate::model::{Action, Contents, Counting, Goal, Position, Puzzle, Write};

/// With no more moves than this, a linear program takes a few milliseconds.
const FEW_MOVES: usize = 400;

/// Whether the puzzle is for one player, its rules are rows of plain symbols, its only chains are
/// jumps that capture, and its goal is one that has an [`Aim`].
pub fn suits(puzzle: &Puzzle) -> bool {
    let has_aim = match puzzle.goal() {
        Goal::Count { kinds, .. } | Goal::LastAt { kinds, .. } | Goal::Fewest { kinds } => {
            kinds.only().is_some()
        }
        Goal::Gone(kinds) => kinds.only().flatten().is_some(),
        Goal::At { cells, every, .. } => puzzle.pieces().len() == 1 && (cells.len() == 1 || !every),
        Goal::Reach { .. } => true,
        goal => goal.target().is_some(),
    };
    has_aim && has_exact_moves(puzzle)
}

fn has_exact_moves(puzzle: &Puzzle) -> bool {
    let is_exact = |action: &Action| match (action.counting, &action.effects[..]) {
        (Counting::Single, _) => true,
        (Counting::Chain, [from, over, to]) => {
            [from, over].iter().all(|left| left.write == Write::Put(None))
                && to.needs == Contents::EMPTY
        }
        _ => false,
    };
    !puzzle.has_two_players()
        && puzzle.is_literal()
        && puzzle.blocks().kinds() == Contents::NONE
        && puzzle.actions().iter().all(is_exact)
        && engine::fits(puzzle.board(), puzzle.pieces().len())
}

pub fn solve(puzzle: &Puzzle, question: Question, budget: &Budget) -> Answer {
    let search = || {
        let (ground, start) = (Theory::new(puzzle, budget)?, puzzle.position());
        let engine = engine::compile(&ground, budget)?;
        let First { mut answer, aim, path } =
            First::find(&*engine, start, puzzle.goal(), question, budget)?;
        if question.shortest && answer.verdict == Verdict::Solved && answer.stop.is_none() {
            let mut best = Shortest { path, lower_bound: None };
            if !best.path.is_empty() {
                answer.stop = engine.shorten(start, &aim, &mut best, budget).err();
            }
            answer.optimal = answer.stop.is_none();
            answer.lower_bound = best.lower_bound.filter(|_| !answer.optimal);
            answer.moves = ground.model_moves(&best.path);
        }
        Ok(answer)
    };
    search().unwrap_or_else(Answer::stopped)
}

pub fn solve_all(
    puzzle: &Puzzle,
    question: Question,
    budget: &Budget,
    sink: Sink,
) -> Result<Listing, Unanswered> {
    let stopped = |stop| Ok(Listing { answer: Answer::stopped(stop), complete: false });
    let (ground, start) = match Theory::new(puzzle, budget) {
        Ok(ground) => (ground, puzzle.position()),
        Err(stop) => return stopped(stop),
    };
    let found = engine::compile(&ground, budget).and_then(|engine| {
        Ok((First::find(&*engine, start, puzzle.goal(), question, budget)?, engine))
    });
    let (First { mut answer, aim, path }, engine) = match found {
        Ok(found) => found,
        Err(stop) => return stopped(stop),
    };
    let listed = match (answer.verdict, answer.stop) {
        (_, Some(stop)) => Err(Unanswered::Stopped(stop)),
        (Verdict::Solved, None) if path.is_empty() => Ok(sink(&[]).is_continue()),
        (Verdict::Solved, None) => {
            engine.list(start, &aim, path, budget, &mut |path| sink(&ground.model_moves(path)))
        }
        _ => Ok(true),
    };
    match listed {
        Err(Unanswered::Stopped(stop)) => answer.stop = Some(stop),
        Err(other) => return Err(other),
        Ok(_) => {}
    }
    Ok(Listing { answer, complete: listed == Ok(true) })
}

/// The parity proof that the goal is out of reach, if there is one. It takes no search.
pub fn parity_proof(puzzle: &Puzzle) -> Option<Proof> {
    let budget = &Budget::small();
    let ground = suits(puzzle).then(|| Ground::new(puzzle, budget))?.ok()?;
    let (classes, aim) =
        (parity::Classes::of(&ground, budget).ok()?, Aim::of(&ground, puzzle.goal()).ok()?);
    let narrowed = parity::narrow(&ground, &classes, puzzle.position(), &aim);
    narrowed
        .aim
        .is_none()
        .then(|| Proof::Invariants { classes: narrowed.classes, pagodas: Vec::new() })
}

pub fn count(puzzle: &Puzzle, chance: bool, budget: &Budget) -> Result<Count, Unanswered> {
    let (ground, start) = (Theory::new(puzzle, budget)?, puzzle.position());
    let engine = engine::compile(&ground, budget)?;
    let aim = settled_aim(&*engine, start, puzzle.goal(), budget)?;
    // A few rounds of the solver often prove at once that there is nothing to count.
    if let Some(Outcome::Unsolvable(_)) =
        engine.solver(start, &aim, true, budget)?.attempt(5, budget)?
    {
        return Ok(Count::none(chance));
    }
    engine.count(start, &aim, chance, budget)
}

/// A verdict for each legal move, and the limit that left some unknown.
pub fn hints(puzzle: &Puzzle, budget: &Budget) -> (Vec<Hint>, Option<Stop>) {
    let start = puzzle.position();
    let legal: Vec<_> = puzzle.possible_moves(start).collect();
    let decided = Theory::new(puzzle, budget).and_then(|ground| {
        let engine = engine::compile(&ground, budget)?;
        let aim = settled_aim(&*engine, start, puzzle.goal(), budget)?;
        let after = |number: usize| {
            let mut position = start.clone();
            puzzle.apply(&mut position, legal[number]);
            (position, aim.clone())
        };
        Ok(batch::decide(&*engine, legal.len(), &after, budget))
    });
    let (outcomes, stop) = decided.unwrap_or_else(|stop| (Vec::new(), Some(stop)));
    let hints = legal.into_iter().enumerate().map(|(number, first)| Hint {
        turn: vec![first],
        verdict: batch::verdict(outcomes.get(number).and_then(Option::as_ref)),
    });
    (hints.collect(), stop)
}

/// The aim of a goal. That of the fewest pegs takes a search to find.
fn settled_aim(
    engine: &dyn Engine,
    start: &Position,
    goal: &Goal,
    budget: &Budget,
) -> Result<Aim, Stop> {
    Aim::of(engine.ground(), goal).or_else(|kind| {
        let fewest = fewest::search(engine, start, kind, true, budget);
        fewest.stop.map_or_else(|| Ok(Aim::at_most(engine.ground(), kind, fewest.left)), Err)
    })
}

/// The verdict with one solution, from which the further questions go on.
struct First {
    answer: Answer,
    aim: Aim,
    path: Path,
}

impl First {
    fn find(
        engine: &dyn Engine,
        start: &Position,
        goal: &Goal,
        question: Question,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (ground, beam) = (engine.ground(), !question.dfs_only);
        let solved = |path: &Path| Answer {
            moves: ground.model_moves(path),
            ..Answer::new(Verdict::Solved)
        };
        Ok(match Aim::of(ground, goal) {
            Ok(aim) => {
                let mut rounds = engine.solver(start, &aim, beam, budget)?;
                match rounds.finish(budget)? {
                    Outcome::Solved(path) => Self { answer: solved(&path), aim, path },
                    Outcome::Unsolvable(mut proof) => {
                        let is_worth_a_try =
                            !question.verdict_only || ground.moves.len() <= FEW_MOVES;
                        if matches!(proof, Proof::Exhaustion) && is_worth_a_try {
                            proof = rounds.pagoda_proof(budget).unwrap_or(proof);
                        }
                        let answer =
                            Answer { proof: Some(proof), ..Answer::new(Verdict::Unsolvable) };
                        Self { answer, aim, path: Path::new() }
                    }
                }
            }
            Err(kind) => {
                let fewest::Fewest { path, left, stop } =
                    fewest::search(engine, start, kind, beam, budget);
                let answer = Answer { optimal: stop.is_none(), stop, ..solved(&path) };
                Self { answer, aim: Aim::at_most(ground, kind, left), path }
            }
        })
    }
}
