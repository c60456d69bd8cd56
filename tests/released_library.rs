//! Every item that the library of release 0.1 offered, with the signature and traits that it had.

use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use pegstone::{
    Answer, By, Count, CountError, CountOptions, Diagnostic, Error, Evaluation, Limits, Puzzle,
    Side, SolveOptions, Status, Stop, Verdict, Verification,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Compiles only if each type has these traits, and those that all had.
macro_rules! has {
    ($($traits:path),*; $($type:ty),+) => {{
        fn check<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe $(+ $traits)*>() {}
        $(check::<$type>();)+
    }};
}

/// Compiles only if the value has these fields, of these types.
macro_rules! fields {
    ($value:expr; $($field:ident: $type:ty),+) => { $(let _: &$type = &$value.$field;)+ };
}

#[test]
fn types_keep_their_traits_and_names() {
    has!(Eq; Puzzle, Answer, Diagnostic, Evaluation, Verification);
    has!(Eq, Copy; By, Status, Stop);
    has!(Eq, Copy, Hash; Side);
    has!(Eq, Copy, Serialize, DeserializeOwned; Verdict);
    has!(Eq, std::error::Error; Error);
    has!(Eq, Copy, std::error::Error; CountError);
    has!(PartialEq; Count);
    has!(Default; Limits, SolveOptions, CountOptions);
    has!(FromStr<Err = Error>; Puzzle);

    let verdicts = [Verdict::Solved, Verdict::Unsolvable, Verdict::Win, Verdict::Loss];
    assert_eq!(verdicts.map(Verdict::name), ["solved", "unsolvable", "win", "loss"]);
    let verdicts = [Verdict::Draw, Verdict::NoWin, Verdict::Unknown];
    assert_eq!(verdicts.map(Verdict::name), ["draw", "no-win", "unknown"]);
    assert_eq!(serde_json::to_value(Verdict::NoWin).unwrap(), "NoWin");
    let statuses =
        [Status::Ongoing, Status::Solved, Status::Stuck, Status::Won(Side::White), Status::Draw];
    assert_eq!(statuses.map(Status::name), ["ongoing", "solved", "stuck", "white-wins", "draw"]);
    assert_eq!(const { Side::Black.opponent().name() }, "white");
    assert_eq!([Stop::Time, Stop::Memory, Stop::Interrupted].map(|stop| stop as u8), [0, 1, 2]);
    assert_eq!([By::Fours, By::Threats, By::All].map(|by| by as u8), [0, 1, 2]);
}

#[test]
fn a_puzzle_is_read_played_and_judged() {
    let parse: fn(&str) -> Result<Puzzle, Error> = Puzzle::parse;
    let bundled: fn(&str) -> Option<Puzzle> = Puzzle::bundled;
    let warnings: fn(&Puzzle) -> &[Diagnostic] = Puzzle::warnings;
    let play: fn(&mut Puzzle, &str) -> Result<(), Error> = Puzzle::play;
    let evaluate: fn(&Puzzle) -> Evaluation = Puzzle::evaluate;
    let diagnostics: fn(&Error) -> Vec<Diagnostic> = Error::diagnostics;

    let error = parse("board { o o . }\nmove jump-capture\ngoal one peg at d1").unwrap_err();
    assert!(error.to_string().starts_with("puzzle:3:17: error[pegstone::no-such-cell]: "));
    let first = &diagnostics(&error)[0];
    fields!(first; code: &'static str, is_warning: bool, message: String, help: Option<String>);
    assert_eq!(first.location, Some((3usize, 17usize)));
    assert!(
        warnings(&parse("board { o . . }\nmove jump-capture\ngoal one peg").unwrap())[0].is_warning
    );

    let mut game = bundled("tic-tac-toe").unwrap();
    let untouched = game.clone();
    play(&mut game, "a1 b1 a2 b2 a3").unwrap();
    let evaluation = evaluate(&game);
    fields!(evaluation; legal_moves: Vec<String>, lines: Vec<Vec<String>>, forbidden: Vec<String>);
    assert_eq!((evaluation.status, evaluation.turn), (Status::Won(Side::Black), Some(Side::White)));
    assert_eq!(evaluate(&untouched).legal_moves.len(), 9);
}

#[test]
fn a_puzzle_is_solved_counted_and_verified() {
    let solve: fn(&Puzzle, &SolveOptions) -> Answer = Puzzle::solve;
    let count: fn(&Puzzle, &CountOptions) -> Result<Count, CountError> = Puzzle::count;
    let verify: fn(&Puzzle, &str) -> Result<Verification, Error> = Puzzle::verify;
    let to_ron: fn(&Answer) -> String = Answer::to_ron;

    let mut options = SolveOptions::default();
    fields!(options; shortest: bool, by: Option<By>, within: Option<usize>, limits: Limits);
    fields!(options.limits; memory: Option<usize>, interrupt: Arc<AtomicBool>);
    assert_eq!(options.limits.time, Some(Duration::from_mins(1)));
    options.limits.threads = Some(1usize);
    let puzzle = Puzzle::bundled("triangle").unwrap();
    let answer = solve(&puzzle, &options);
    fields!(answer; moves: Vec<String>, move_count: usize, optimal: bool, stop: Option<Stop>);
    assert_eq!(answer.verdict, Verdict::Solved);
    assert_eq!(answer, solve(&puzzle, &options), "the time taken is no part of an answer");
    let verification = verify(&puzzle, &to_ron(&answer)).unwrap();
    fields!(verification; reason: String);
    assert_eq!(verification.valid, Some(true));

    let mut options = CountOptions::default();
    fields!(options; chance: bool);
    let counted = count(&puzzle, &options).unwrap();
    assert_eq!((counted.solutions, counted.winning_positions), ("29760".to_owned(), 390u64));
    assert_eq!(counted.chance, None::<f64>);
    let of = |name, options: &CountOptions| count(&Puzzle::bundled(name).unwrap(), options);
    assert_eq!(of("renju", &options), Err(CountError::TwoPlayers));
    assert_eq!(of("eight-puzzle", &options), Err(CountError::Infinite));
    options.limits.time = Some(Duration::ZERO);
    assert_eq!(of("english", &options), Err(CountError::Stopped(Stop::Time)));
}
