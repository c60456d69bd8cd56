//! Holds an accelerator's answers against the plain solver's, and against `verify`.

use super::{Budget, Limits, Question, plain};
use crate::answer::{Answer, Proof, SavedAnswer, Verdict};
use crate::model::Puzzle;
use crate::verify::{self, Finding};

pub type Solver = fn(&Puzzle, Question, &Budget) -> Option<Answer>;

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

/// The accelerator's answer for the fewest moves, if it gives one. `text` is for messages.
pub fn agreed(solve: Solver, puzzle: &Puzzle, text: &str) -> Option<Answer> {
    let [any, shortest] = [Question::default(), SHORTEST()].map(|it| solve(puzzle, it, &budget()));
    any.as_ref().or(shortest.as_ref())?;
    let truth = plain::one_player::solve(puzzle, SHORTEST(), &budget());
    for answer in any.iter().chain(&shortest) {
        assert_eq!((answer.verdict, answer.stop), (truth.verdict, None), "{text}");
        let is_checked = is_valid(puzzle, &SavedAnswer::new(puzzle, answer));
        assert!(is_checked || answer.proof == Some(Proof::Exhaustion), "{text}\n{answer:?}");
    }
    let shortest = shortest?;
    assert_eq!(shortest.optimal, truth.verdict == Verdict::Solved, "{text}");
    assert_eq!(puzzle.move_count(&shortest.moves), puzzle.move_count(&truth.moves), "{text}");
    Some(shortest)
}

/// A board or a goal from one symbol for each place.
pub fn picture(symbols: &[char], columns: usize, is_hex: bool) -> String {
    let row = |(index, row): (usize, &[char])| {
        let cells: String = row.iter().flat_map(|&symbol| [' ', symbol]).collect();
        format!("{}{cells}\n", " ".repeat(if is_hex { index } else { 0 }))
    };
    format!("{{\n{}}}", symbols.chunks(columns).enumerate().map(row).collect::<String>())
}
