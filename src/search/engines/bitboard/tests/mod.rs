//! The engine against the plain interpreter, on seeded random puzzles.

mod brute;
pub mod random;
mod threads;
mod tuner;

use std::collections::HashSet;
use std::ops::ControlFlow;

use fastrand::Rng;

use super::Bitboard;
use super::engine::Engine;
use super::levels::Sweep;
use super::machine::{Bits, Machine, Query};
use super::theory::{Objective, Theory};
use crate::answer::{Answer, SavedAnswer, Verdict};
use crate::model::{Goal, Move, Puzzle};
use crate::search::base::{Question, Unanswered};
use crate::search::engines::Solver;
use crate::search::tests::{budget_on, seeds, task};
use crate::search::{count, hints, solve, solve_all};
use crate::verify::{self, Finding};
use brute::Truth;

/// Runs `check` on random puzzles that are small enough for brute force.
fn for_random_puzzles(make: fn(&mut Rng) -> Option<Puzzle>, check: impl Fn(&Puzzle, &Truth)) {
    let cases = seeds(400).end;
    let (mut solvable, mut unsolvable) = (0, 0);
    for seed in 0..cases {
        let Some(puzzle) = make(&mut Rng::with_seed(seed)) else { continue };
        let Some(truth) = Truth::of(&puzzle) else { continue };
        *(if truth.shortest.is_some() { &mut solvable } else { &mut unsolvable }) += 1;
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&puzzle, &truth)));
        assert!(outcome.is_ok(), "seed {seed}: {:?}", puzzle.setup());
    }
    assert!(
        solvable > cases / 8 && unsolvable > cases / 16,
        "{solvable} solvable, {unsolvable} not"
    );
}

fn assert_solves(puzzle: &Puzzle, truth: &Truth, moves: &[Move]) {
    let mut position = puzzle.position().clone();
    for &played in moves {
        assert!(!truth.is_goal(&position), "it plays on after the goal");
        puzzle.play(&mut position, played).unwrap();
    }
    assert!(truth.is_goal(&position));
}

fn assert_right(puzzle: &Puzzle, truth: &Truth, answer: &Answer) {
    assert_eq!(answer.stop, None);
    if truth.shortest.is_some() {
        assert_eq!(answer.verdict, Verdict::Solved);
        assert_solves(puzzle, truth, &answer.moves);
    } else {
        assert_eq!(answer.verdict, Verdict::Unsolvable);
    }
    let is_exhaustion = answer.proof.as_ref().is_some_and(|proof| proof.kind() == "exhaustion");
    match verify::answer(puzzle, &SavedAnswer::new(puzzle, answer)) {
        Finding::Valid(_) => assert!(!is_exhaustion),
        Finding::Unproved(_) => assert!(is_exhaustion),
        other => panic!("{other:?}"),
    }
}

fn check_solve(puzzle: &Puzzle, truth: &Truth) {
    for dfs_only in [false, true] {
        let answer = solve(puzzle, Question { dfs_only, ..Question::default() }, &budget_on(1));
        assert_right(puzzle, truth, &answer);
        assert_eq!(answer.optimal, matches!(puzzle.goal(), Goal::Fewest { .. }));
    }
    let answer = solve(puzzle, Question { shortest: true, ..Question::default() }, &budget_on(2));
    assert_right(puzzle, truth, &answer);
    assert_eq!(answer.optimal.then(|| puzzle.turns(&answer.moves).count()), truth.shortest);
    let (hints, stop) = hints(puzzle, &budget_on(2));
    let single = hints.iter().filter(|hint| hint.turn.len() == 1);
    let hints: Vec<_> =
        single.map(|hint| (hint.turn[0], hint.verdict == Verdict::Solved)).collect();
    assert_eq!((&hints, stop), (&truth.hints, None));
}

fn check_count(puzzle: &Puzzle, truth: &Truth) {
    let mut listed = Vec::new();
    let budget = &budget_on(1);
    let listing = solve_all(puzzle, Question::default(), budget, &mut |moves| {
        listed.push(moves.to_vec());
        if listed.len() > 300 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let counted = count(puzzle, true, &budget_on(2));
    let Some((solutions, chance)) = truth.solutions else {
        assert_eq!(counted, Err(Unanswered::Infinite));
        assert_eq!(listing.unwrap_err(), Unanswered::Infinite);
        return;
    };
    let counted = counted.unwrap();
    assert_eq!(counted.solutions, solutions.into());
    assert_eq!(counted.winning_positions, truth.winning_up_to_symmetry());
    assert!((counted.chance.unwrap() - chance).abs() < 1e-9);
    // A placement has each arrangement listed once.
    let solutions =
        if budget.method().engine == Some("cover") { listed.len() as u128 } else { solutions };
    assert_eq!(listing.unwrap().complete, solutions <= 300);
    assert_eq!(listed.iter().collect::<HashSet<_>>().len() as u128, solutions.min(301));
    assert_eq!(listed.len() as u128, solutions.min(301));
    for moves in &listed {
        assert_solves(puzzle, truth, moves);
    }
}

/// What only large puzzles get from `solve`: a wide bitboard, and a path from the sweep.
fn check_wide<const N: usize>(puzzle: &Puzzle, truth: &Truth) {
    let budget = budget_on(1);
    let task = &task(puzzle);
    let Some(Ok(objective)) =
        Objective::of(task).filter(|_| Bitboard.suits(task) && task.never_held().is_none())
    else {
        return;
    };
    let ground = Theory::new(task, &budget).unwrap();
    let machine = Machine::<N>::new(&ground, &budget).unwrap();
    let counted = machine.count(&task.start, &objective, false, &budget).unwrap();
    if let Some(counted) = counted {
        assert_eq!(Some(counted.solutions), truth.solutions.map(|(count, _)| count.into()));
    }
    if const { !Bits::<N>::IS_WIDE } && ground.slope.is_some() {
        let query = Query::new(&machine, &task.start, &objective, &budget).unwrap();
        let mut sweep = Sweep::new(&query, &budget).unwrap();
        while !sweep.is_finished() {
            sweep.step(&query, &budget).unwrap();
        }
        assert_eq!(sweep.has_solution(), truth.shortest.is_some());
        if sweep.has_solution() {
            assert_solves(
                puzzle,
                truth,
                &ground.model_moves(&sweep.into_path(&query, &budget).unwrap()).unwrap(),
            );
        }
    }
}

#[test]
fn pegs_solve_as_brute_force_does() {
    for_random_puzzles(random::peg_puzzle, check_solve);
}

#[test]
fn pegs_count_as_brute_force_does() {
    for_random_puzzles(random::peg_puzzle, check_count);
}

#[test]
fn mirrored_problems_count_as_brute_force_does() {
    for_random_puzzles(random::mirrored_puzzle, |puzzle, truth| {
        check_count(puzzle, truth);
        check_wide::<1>(puzzle, truth);
        check_wide::<2>(puzzle, truth);
    });
}

#[test]
fn own_rules_solve_as_brute_force_does() {
    for_random_puzzles(random::invented_puzzle, check_solve);
}

#[test]
fn own_rules_count_as_brute_force_does() {
    for_random_puzzles(random::invented_puzzle, check_count);
}

#[test]
fn every_width_of_bitboard_agrees() {
    for_random_puzzles(random::peg_puzzle, |puzzle, truth| {
        check_wide::<1>(puzzle, truth);
        check_wide::<2>(puzzle, truth);
    });
    for_random_puzzles(random::invented_puzzle, |puzzle, truth| {
        check_wide::<4>(puzzle, truth);
        check_wide::<16>(puzzle, truth);
    });
}
