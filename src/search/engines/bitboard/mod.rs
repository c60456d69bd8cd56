//! The engine for one player, a few kinds of piece, and a goal of a number of pieces or one position.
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
mod invariants;
mod levels;
mod machine;
mod playout;
mod shortest;
mod solver;
mod survey;
#[cfg(test)]
pub mod tests;
mod theory;
mod winning;

pub use invariants::{Parity, classes, parity_proof, pattern};
pub use survey::survey;
pub use theory::Pattern;

use std::ops::ControlFlow;

use engine::Engine;
use shortest::Shortest;
use solver::Outcome;
use theory::{Objective, Path, PathSink, Theory};

use super::Solver;
use super::packed::Packed;
use crate::answer::{Answer, Count, Proof, Stop, Verdict};
use crate::model::{Contents, Counting, Position, Write};
use crate::search::base::{Budget, Dag, Listing, Question, Sink, Unanswered};
use crate::search::task::{Hindrance, Operator, Task};

/// With no more moves than this, a linear program takes a few milliseconds.
const FEW_MOVES: usize = 400;
/// With more kinds than this, a bound tells more than levels or a search from both ends do.
const FEW_KINDS: usize = 3;

/// The positions that A* gets first.
const GUIDED_TRY: u64 = 400_000;

pub struct Bitboard;

/// That turns are plain, the cases of the operators few, and the only chains jumps that capture.
pub fn has_exact_moves(task: &Task) -> Result<(), Hindrance> {
    /// So many cases are spelt out for each operator, or for a few.
    const CASES: [usize; 2] = [8, 4096];
    let is_jump = |own: &Operator| {
        let [from, to] = own.ends.map(|end| own.effect(end));
        let taken = own
            .effects
            .iter()
            .filter(|own| own.write == Write::Put(None) && !own.needs.contains(None));
        (own.counting, own.effects.len(), taken.count()) == (Counting::Chain, 3, 2)
            && from.is_some_and(|from| from.write == Write::Put(None))
            && to.is_some_and(|to| to.needs == Contents::EMPTY && !own.results(to).contains(None))
    };
    task.plain_turns()?;
    task.require(|own| own.slide.is_none(), "moves blocks")?;
    task.require(|own| own.counting != Counting::Free, "is free")?;
    task.require(
        |own| !own.counting.is_chain() || is_jump(own),
        "makes chains of more than plain jumps",
    )?;
    let cases = task.operators.iter().map(Operator::case_count).fold(0, usize::saturating_add);
    let is_few = |own: &Operator| own.case_count() <= CASES[0] || cases <= CASES[1];
    task.require(is_few, "fits in too many ways")
}

impl Solver for Bitboard {
    fn name(&self) -> &'static str {
        "bitboard"
    }

    fn suits(&self, task: &Task) -> bool {
        task.kind_count() > 0
            && task.blocks.is_empty()
            && engine::fits(task.board, task.kind_count())
            && Objective::of(task).is_some()
            && has_exact_moves(task).is_ok()
            && (task.kind_count() <= FEW_KINDS || task.is_one_way())
    }

    fn hindrance(&self, task: &Task, budget: &Budget) -> Option<Hindrance> {
        let gain = Operator::pieces_gained;
        let first = task.operators.iter().find(|own| gain(own) < 0)?;
        let ends = task.longest_game(budget).ok()?.map(drop);
        let alike = task
            .require(|own| gain(own) == gain(first), "does not take as many pieces as the others");
        let goal = Objective::of(task)
            .map(drop)
            .ok_or("the goal is neither a number of pieces nor one position".into());
        let fits = engine::fits(task.board, task.kind_count()).then_some(());
        let fits = fits.ok_or("the board has too many cells for its kinds of piece".into());
        has_exact_moves(task).and(ends).and(alike).and(goal).and(fits).err()
    }

    fn solve(
        &self,
        task: &Task,
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Answer>, Stop> {
        // Where pieces only travel, their distances may tell far more than a search from both ends.
        if question.shortest && task.operators.iter().all(|own| own.step().is_some()) {
            let guided = |part: &Budget| Packed.solve(task, question, part);
            let found = budget
                .attempt(GUIDED_TRY, guided)
                .or_else(|stop| (stop == Stop::Memory).then_some(None).ok_or(stop));
            if let Some(answer) = found?.flatten().filter(|answer| answer.optimal) {
                budget.set_engine(Some(Packed.name()));
                return Ok(Some(answer));
            }
        }
        let ground = Theory::new(task, budget)?;
        let engine = engine::compile(&ground, budget)?;
        let First { mut answer, objective, path } = First::find(&*engine, question, budget)?;
        if question.shortest && answer.verdict == Verdict::Solved && answer.stop.is_none() {
            let mut best = Shortest { path, lower_bound: None };
            if !best.path.is_empty() {
                answer.stop = engine.shorten(&task.start, &objective, &mut best, budget).err();
            }
            answer.optimal = answer.stop.is_none();
            answer.lower_bound = best.lower_bound.filter(|_| !answer.optimal);
            answer.moves = ground.model_moves(&best.path)?;
        }
        Ok(Some(answer))
    }

    fn fails_parity(&self, task: &Task, budget: &Budget) -> bool {
        parity_proof(task, budget).is_some()
    }

    fn verdicts(
        &self,
        task: &Task,
        starts: &[Position],
        budget: &Budget,
    ) -> Result<Option<(Vec<Verdict>, Option<Stop>)>, Stop> {
        ask(task, budget, |engine, objective| {
            let problem = |number: usize| (starts[number].clone(), objective.clone());
            let (outcomes, stop) = batch::decide(engine, starts.len(), &problem, budget);
            Ok(Some((outcomes.iter().map(|own| batch::verdict(own.as_ref())).collect(), stop)))
        })
    }

    fn dag(&self, task: &Task, budget: &Budget) -> Result<Option<Dag>, Unanswered> {
        let dag =
            ask(task, budget, |engine, objective| engine.unfold(&task.start, objective, budget))?;
        dag.map(Dag::finish).transpose()
    }

    fn count(
        &self,
        task: &Task,
        chance: bool,
        budget: &Budget,
    ) -> Result<Option<Count>, Unanswered> {
        Ok(ask(task, budget, |engine, objective| {
            // A few rounds of the solver often prove at once that there is nothing to count.
            match engine.solver(&task.start, objective, true, budget)?.attempt(5, budget)? {
                Some(Outcome::Unsolvable(_)) => Ok(Some(Count::none(chance))),
                _ => engine.count(&task.start, objective, chance, budget),
            }
        })?)
    }

    fn list(
        &self,
        task: &Task,
        question: Question,
        budget: &Budget,
        sink: Sink,
    ) -> Result<Option<Listing>, Unanswered> {
        let ground = Theory::new(task, budget)?;
        if !ground.is_acyclic(budget) {
            return Ok(None);
        }
        let engine = engine::compile(&ground, budget)?;
        let First { mut answer, objective, path } = First::find(&*engine, question, budget)?;
        let listed = match (answer.verdict, answer.stop) {
            (_, Some(stop)) => Err(stop),
            (Verdict::Solved, None) if path.is_empty() => Ok(sink(&[]).is_continue()),
            (Verdict::Solved, None) => replaying(&ground, sink, |sink| {
                engine.list(&task.start, &objective, path, budget, sink)
            }),
            _ => Ok(true),
        };
        answer.stop = listed.err();
        Ok(Some(Listing { answer, complete: listed == Ok(true) }))
    }

    fn lists_shortest(&self) -> bool {
        true
    }

    fn list_shortest(
        &self,
        task: &Task,
        budget: &Budget,
        sink: Sink,
    ) -> Result<Option<bool>, Stop> {
        ask(task, budget, |engine, objective| {
            replaying(engine.ground(), sink, |sink| {
                engine.list_shortest(&task.start, objective, budget, sink)
            })
        })
    }

    fn longest_sweep(&self, task: &Task, budget: &Budget) -> Result<Option<Vec<usize>>, Stop> {
        ask(task, budget, |engine, objective| {
            let path = engine.longest_sweep(&task.start, objective, budget)?;
            Ok(path.map(|path| engine.ground().operators(&path)))
        })
    }
}

/// Gives `sink` the author's moves for each path that `list` finds.
fn replaying<T>(
    ground: &Theory,
    sink: Sink,
    list: impl FnOnce(PathSink) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let mut replayed = Ok(());
    let outcome = list(&mut |path| match ground.model_moves(path) {
        Ok(moves) => sink(&moves),
        Err(stop) => {
            replayed = Err(stop);
            ControlFlow::Break(())
        }
    });
    replayed.and(outcome)
}

/// The objective of the fewest pegs takes a search to find.
fn ask<T>(
    task: &Task,
    budget: &Budget,
    question: impl FnOnce(&dyn Engine, &Objective) -> Result<T, Stop>,
) -> Result<T, Stop> {
    let ground = Theory::new(task, budget)?;
    let engine = engine::compile(&ground, budget)?;
    let objective = Objective::of(task).expect("the task suits").or_else(|kind| {
        let fewest = fewest::search(&*engine, &task.start, kind, true, budget);
        fewest.stop.map_or_else(|| Ok(Objective::at_most(&ground, kind, fewest.left)), Err)
    })?;
    question(&*engine, &objective)
}

/// The verdict with one solution, from which the further questions go on.
struct First {
    answer: Answer,
    objective: Objective,
    path: Path,
}

impl First {
    fn find(engine: &dyn Engine, question: Question, budget: &Budget) -> Result<Self, Stop> {
        let (ground, beam) = (engine.ground(), !question.dfs_only);
        let (start, solved) =
            (&ground.task.start, |path: &Path| ground.task.solved(&ground.operators(path)));
        Ok(match Objective::of(ground.task).expect("the task suits") {
            Ok(objective) => {
                let mut rounds = engine.solver(start, &objective, beam, budget)?;
                match rounds.finish(budget)? {
                    Outcome::Solved(path) => Self { answer: solved(&path)?, objective, path },
                    Outcome::Unsolvable(mut proof) => {
                        let is_worth_a_try =
                            !question.verdict_only || ground.moves.len() <= FEW_MOVES;
                        if matches!(proof, Proof::Exhaustion) && is_worth_a_try {
                            proof = rounds.pagoda_proof(budget).unwrap_or(proof);
                        }
                        let answer =
                            Answer { proof: Some(proof), ..Answer::new(Verdict::Unsolvable) };
                        Self { answer, objective, path: Path::new() }
                    }
                }
            }
            Err(kind) => {
                let fewest::Fewest { path, left, stop } =
                    fewest::search(engine, start, kind, beam, budget);
                let answer = Answer { optimal: stop.is_none(), stop, ..solved(&path)? };
                Self { answer, objective: Objective::at_most(ground, kind, left), path }
            }
        })
    }
}
