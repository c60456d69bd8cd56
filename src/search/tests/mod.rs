//! What the engines' tests share, and the tests of the search as a whole.

mod analysis;
pub mod mixtures;
mod respelling;

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use crate::answer::{Answer, Proof, SavedAnswer, Verdict};
use crate::model::{Puzzle, brute};
use crate::search::base::{Budget, Limits, Oracle, Question};
use crate::search::engines::{Solver, cover, general};
use crate::search::task::Task;
use crate::search::{distinct, solve_all};
use crate::verify::{self, Finding};

pub const SHORTEST: fn() -> Question = || Question { shortest: true, ..Question::default() };

/// How many seeds to try: `PEGSTONE_SOAK=100` tries a hundred times as many.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("PEGSTONE_SOAK").map_or(1, |times| times.parse().unwrap())
}

pub fn budget() -> Budget {
    budget_on(1)
}

pub fn budget_on(threads: usize) -> Budget {
    Budget::start(Limits { time: None, threads: Some(threads), ..Limits::default() })
}

pub fn is_valid(puzzle: &Puzzle, saved: &SavedAnswer) -> bool {
    matches!(verify::answer(puzzle, saved), Finding::Valid(_))
}

pub fn task(puzzle: &Puzzle) -> Task<'_> {
    Task::new(puzzle, &budget()).unwrap()
}

/// The answer of one engine alone.
pub fn solve_with(
    engine: &dyn Solver,
    puzzle: &Puzzle,
    question: Question,
    budget: &Budget,
) -> Option<Answer> {
    let task = &task(puzzle);
    if !engine.suits(task) {
        return None;
    }
    let never = task.never_held().map(Answer::unsolvable);
    never.or_else(|| {
        engine.solve(task, question, budget).unwrap_or_else(|stop| Some(Answer::stopped(stop)))
    })
}

/// The oracle of the first of these engines that has one.
pub fn oracle_of<'a>(
    engines: &[&dyn Solver],
    puzzle: &'a Puzzle,
    budget: &Budget,
) -> Option<Box<dyn Oracle + 'a>> {
    let task = &Arc::new(task(puzzle));
    engines.iter().filter(|own| own.suits(task)).find_map(|own| own.oracle(task, budget).unwrap())
}

/// An engine's answer for the fewest moves, if it gives one. `text` is for messages.
pub fn agreed(engine: &dyn Solver, puzzle: &Puzzle, text: &str) -> Option<Answer> {
    let [any, shortest] =
        [Question::default(), SHORTEST()].map(|it| solve_with(engine, puzzle, it, &budget()));
    any.as_ref().or(shortest.as_ref())?;
    let fewest = brute::fewest_moves(puzzle, usize::MAX)?;
    let verdict = if fewest.is_some() { Verdict::Solved } else { Verdict::Unsolvable };
    for answer in any.iter().chain(&shortest) {
        assert_eq!((answer.verdict, answer.stop), (verdict, None), "{text}");
        let is_checked = is_valid(puzzle, &SavedAnswer::new(puzzle, answer));
        assert!(is_checked || answer.proof == Some(Proof::Exhaustion), "{text}\n{answer:?}");
    }
    let shortest = shortest?;
    assert_eq!(shortest.optimal.then(|| puzzle.move_count(&shortest.moves)), fewest, "{text}");
    Some(shortest)
}

/// The plan's listing and count of the shortest solutions are those of the general engine alone.
pub fn lists_the_shortest(puzzle: &Puzzle) {
    let (task, mut listed) = (&task(puzzle), Vec::new());
    let Ok(dag) =
        general::shortest_dag(task, general::Scope::All(None), &budget().for_positions(10_000))
    else {
        return;
    };
    let count = dag.count(false).unwrap();
    let listing = solve_all(puzzle, SHORTEST(), &budget(), &mut |moves| {
        listed.push(moves.to_vec());
        if listed.len() < 50 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert_eq!(listing.unwrap().answer.stop, None);
    // A placement is listed in one order alone.
    if !cover::Cover.suits(task) {
        assert_eq!(
            count.solutions.clone().min(50u8.into()),
            listed.iter().collect::<HashSet<_>>().len().into(),
            "{:?}",
            puzzle.setup()
        );
    }
    assert_eq!(listed.iter().collect::<HashSet<_>>().len(), listed.len());
    let Some(distinct) = distinct(puzzle, 10_000, &budget()).unwrap() else { return };
    assert!(distinct.shortest.is_none_or(|own| own == count), "{:?}", puzzle.setup());
}

/// A board or a goal from one symbol for each place.
pub fn picture(symbols: &[char], columns: usize, is_hex: bool) -> String {
    let row = |(index, row): (usize, &[char])| {
        let cells: String = row.iter().flat_map(|&symbol| [' ', symbol]).collect();
        format!("{}{cells}\n", " ".repeat(if is_hex { index } else { 0 }))
    };
    format!("{{\n{}}}", symbols.chunks(columns).enumerate().map(row).collect::<String>())
}
