//! Rechecks answers with the plain interpreter alone. It trusts nothing that it is given.

mod invariants;
mod residue;
mod sign;
mod strategy;
mod tree;

use crate::answer::{SavedAnswer, SavedProof, Stop, Verdict};
use crate::model::{Goal, Puzzle, Status};
use crate::notation::BadMove;

/// The outcome of a check, with its reason in words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Finding {
    Valid(String),
    Invalid(String),
    /// The answer carries nothing that could be checked, or too much.
    Unproved(String),
    Stopped(Stop),
}

/// What a check may use.
#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    /// Is told of the moves played since it was last called, and says whether to go on.
    pub spend: &'a dyn Fn(u64) -> Result<(), Stop>,
    /// For remembering what has been checked.
    pub bytes: usize,
}

impl From<Result<String, String>> for Finding {
    fn from(outcome: Result<String, String>) -> Self {
        outcome.map_or_else(Self::Invalid, Self::Valid)
    }
}

#[cfg(any(fuzzing, test))]
pub fn answer(puzzle: &Puzzle, saved: &SavedAnswer) -> Finding {
    answer_within(puzzle, saved, Allowance { spend: &|_| Ok(()), bytes: 64 << 20 })
}

pub fn answer_within(puzzle: &Puzzle, saved: &SavedAnswer, allowance: Allowance) -> Finding {
    let unproved = |why: &str| Finding::Unproved(format!("this answer carries no proof: {why}"));
    let invalid = |why: &str| Finding::Invalid(why.to_owned());
    let is_duel = puzzle.has_two_players();
    match (is_duel, saved.verdict, &saved.proof) {
        (_, Verdict::Unknown, _) => unproved("the search stopped at a limit"),
        (false, Verdict::Solved, None) => {
            let text = saved.moves.join(" ");
            moves(puzzle, &text).unwrap_or_else(|bad| Finding::Invalid(illegal(&text, &bad)))
        }
        (false, Verdict::Unsolvable, _) if !saved.moves.is_empty() => {
            invalid("it says unsolvable, yet it lists moves")
        }
        (false, Verdict::Unsolvable, Some(SavedProof::Parity { classes })) => {
            invariants::check(puzzle, classes, &[]).into()
        }
        (false, Verdict::Unsolvable, Some(SavedProof::Pagoda { pagodas, classes })) => {
            invariants::check(puzzle, classes, pagodas).into()
        }
        (false, Verdict::Unsolvable, Some(SavedProof::Sign { light, dark })) => {
            sign::check(puzzle, light, dark).into()
        }
        (false, Verdict::Unsolvable, Some(SavedProof::Residue { modulus, weights })) => {
            residue::check(puzzle, *modulus, weights).into()
        }
        (false, Verdict::Unsolvable, None | Some(SavedProof::Exhaustion))
        | (true, Verdict::Draw | Verdict::NoWin, None | Some(SavedProof::Exhaustion)) => {
            unproved("it rests on a complete search, which only another search could repeat")
        }
        (true, Verdict::Win | Verdict::Loss, Some(SavedProof::Strategy(strategy)))
            if let Some(line) = puzzle.line_race() =>
        {
            strategy::check(puzzle, line, saved, strategy, allowance)
                .unwrap_or_else(Finding::Invalid)
        }
        (true, Verdict::Win | Verdict::Loss, Some(SavedProof::Strategy(strategy))) => {
            tree::check(puzzle, saved, &strategy.nodes, allowance)
        }
        (true, Verdict::Win | Verdict::Loss, None) if puzzle.line_race().is_none() => {
            unproved("it was saved without its strategy")
        }
        (false, Verdict::Solved | Verdict::Unsolvable, _)
        | (true, Verdict::Win | Verdict::Loss | Verdict::Draw | Verdict::NoWin, _) => {
            invalid("its proof does not fit its verdict")
        }
        (false, ..) => invalid("it answers a two-player game, and this puzzle is for one"),
        (true, ..) => invalid("it answers a one-player puzzle, and this game is for two"),
    }
}

/// Whether these moves reach the goal. Text that is no move at all is an error.
pub fn moves(puzzle: &Puzzle, text: &str) -> Result<Finding, BadMove> {
    let mut position = puzzle.position().clone();
    match puzzle.play_text(&mut position, text) {
        Err(bad) if bad.unreadable => return Err(bad),
        Err(bad) => return Ok(Finding::Invalid(illegal(text, &bad))),
        Ok(_) => {}
    }
    let legal = "the moves are legal";
    let mover = puzzle.position().turn;
    Ok(match (puzzle.has_two_players(), puzzle.status(&position)) {
        (_, Status::Ongoing) if matches!(puzzle.goal(), Goal::Most { .. }) => {
            Finding::Invalid(format!("{legal}, but more can follow"))
        }
        _ if puzzle.goal().optimised().is_some() => {
            Finding::Valid(format!("{legal} and leave {}", puzzle.pieces_left(&position)))
        }
        (_, Status::Solved) => Finding::Valid(format!("{legal} and reach the goal")),
        (false, _) => Finding::Invalid(format!("{legal}, but do not reach the goal")),
        (_, Status::Won(side)) if side == mover => {
            Finding::Valid(format!("{legal} and {} wins", side.name()))
        }
        (_, Status::Won(side)) => Finding::Invalid(format!("{legal}, but {} wins", side.name())),
        (_, Status::Draw) => Finding::Invalid(format!("{legal}, but end in a draw")),
        _ => Finding::Invalid(format!("{legal}, but the game is not over")),
    })
}

fn illegal(text: &str, bad: &BadMove) -> String {
    if bad.unreadable {
        return format!("move {} is illegal: {}", bad.number, bad.reason);
    }
    let word: String =
        text[bad.span.clone()].chars().filter(|c| !c.is_control()).take(80).collect();
    format!("move {} is illegal: in {word}, {}", bad.number, bad.reason)
}
