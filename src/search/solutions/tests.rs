//! Against every solution, listed by the interpreter.

use std::collections::{BTreeSet, HashSet};
use std::ops::ControlFlow;

use fastrand::Rng;

use super::{distinct, list_shortest, longest_sweep};
use crate::formats::read_str;
use crate::model::{End, Goal, Move, Position, Puzzle, Setup};
use crate::search::bitboard::tests::random;
use crate::search::tests::budget;
use crate::search::{self, Question, Unanswered, plain};

/// `None` if there are too many, and `Err` if they never end.
fn all_solutions(puzzle: &Puzzle) -> Result<Option<Vec<Vec<Move>>>, Unanswered> {
    let mut all = Vec::new();
    let small = budget().for_positions(5000);
    let listing = plain::one_player::solve_all(puzzle, &small, &mut |moves| {
        all.push(moves.to_vec());
        ControlFlow::Continue(())
    })?;
    Ok(listing.complete.then_some(all))
}

fn multisets(solutions: &[Vec<Move>]) -> u64 {
    let sorted = solutions.iter().cloned().map(|mut moves| {
        moves.sort_unstable();
        moves
    });
    sorted.collect::<HashSet<_>>().len() as u64
}

fn shortest(puzzle: &Puzzle) -> Vec<Vec<Move>> {
    let mut all = Vec::new();
    let listing = list_shortest(puzzle, Question::default(), &budget(), &mut |moves| {
        all.push(moves.to_vec());
        ControlFlow::Continue(())
    });
    assert!(listing.complete);
    all
}

fn random_puzzles() -> impl Iterator<Item = Puzzle> {
    (0..300).filter_map(|seed| {
        let make = if seed % 2 == 0 { random::peg_puzzle } else { random::invented_puzzle };
        make(&mut Rng::with_seed(seed))
    })
}

#[test]
fn finite_solutions_agree_with_their_list() {
    let mut varied = 0;
    for puzzle in random_puzzles() {
        let Ok(Some(all)) = all_solutions(&puzzle) else { continue };
        let (count, setup) = (multisets(&all), puzzle.setup());
        varied += usize::from(1 < count && count < all.len() as u64);
        let found = distinct(&puzzle, count, &budget()).unwrap().unwrap();
        assert_eq!((found.count, found.shortest), (count, None), "{setup:?}");
        assert!(count == 0 || distinct(&puzzle, count - 1, &budget()) == Ok(None));

        let fewest = all.iter().map(|moves| puzzle.move_count(moves)).min();
        let best = all.iter().filter(|moves| Some(puzzle.move_count(moves)) == fewest);
        let listed = shortest(&puzzle);
        assert_eq!(listed.len(), best.clone().count(), "{setup:?}");
        assert_eq!(listed.iter().collect::<BTreeSet<_>>(), best.collect(), "{setup:?}");

        for (shortest, among) in [(false, &all), (true, &listed)] {
            let sweeps = among.iter().map(|moves| puzzle.turns(moves).last().map_or(0, <[_]>::len));
            let question = Question { shortest, ..Question::default() };
            let answer = longest_sweep(&puzzle, question, &budget()).unwrap();
            assert_eq!(answer.final_sweep, sweeps.max(), "{setup:?}");
            assert!(among.is_empty() || among.contains(&answer.moves), "{setup:?}");
        }
    }
    assert!(varied >= 10, "{varied}");
}

/// Every solution of at most so many single moves.
fn within(puzzle: &Puzzle, position: &Position, moves: usize) -> Vec<Vec<Move>> {
    if puzzle.meets_goal(position) {
        return vec![Vec::new()];
    }
    let onward = |first: Move| {
        let mut next = position.clone();
        puzzle.apply(&mut next, first);
        within(puzzle, &next, moves - 1).into_iter().map(move |rest| [vec![first], rest].concat())
    };
    puzzle.possible_moves(position).filter(|_| moves > 0).flat_map(onward).collect()
}

#[test]
fn endless_solutions_are_counted_by_the_shortest() {
    let mut tried = 0;
    for seed in 0..40 {
        let mut cells = *b"@$o......";
        Rng::with_seed(seed).shuffle(&mut cells);
        let rows: Vec<_> = cells.chunks(3).map(String::from_utf8_lossy).collect();
        let puzzle = read_str(&format!(
            "piece man \"@\"\npiece box \"$\"\npiece ball \"o\"\nboard {{\n{}\n}}\n\
             move walk {{ @ . -> . @ }}\nmove swap {{ @ $ -> $ @ }}\nmove roll {{ o . -> . o }}\n\
             goal box at a1",
            rows.join("\n")
        ));
        let Some(puzzle) = puzzle.ok().filter(|puzzle| !puzzle.meets_goal(puzzle.position()))
        else {
            continue;
        };
        let mut depths = (0..5).map(|moves| within(&puzzle, puzzle.position(), moves));
        let Some(all) = depths.find(|all| !all.is_empty()) else { continue };
        let found = distinct(&puzzle, u64::MAX, &budget()).unwrap().unwrap();
        assert_eq!(found.count, multisets(&all));
        assert_eq!(found.shortest.unwrap().solutions, all.len().into());
        assert_eq!(shortest(&puzzle).iter().collect::<BTreeSet<_>>(), all.iter().collect());
        tried += 1;
    }
    assert!(tried >= 5, "{tried}");
}

#[test]
fn steps_that_cost_nothing_go_straight() {
    let blocks = "block red \"A\"\nblock car \"BC\"\nmove slide-block lengthwise chain\n\
        board {\n. . . .\n. . . .\nA A B C\n- - B C\n}\ngoal red at d3";
    let keeper = "piece man \"@\"\npiece box \"$\"\nmove walk { @ . -> . @ } free\n\
        move push { @ $ . -> . @ $ }\nboard {\n. . . .\n. $ . .\n. . . .\n. . . @\n}\n";
    let round_the_corner = format!("{keeper}goal box at c3");
    let walk_home = format!("{keeper}goal {{\n@ . . .\n. . $ .\n. . . .\n. . . .\n}}");
    for (text, moves, solutions, count) in
        [(blocks, 3, 2, 1), (&round_the_corner, 2, 2, 2), (&walk_home, 1, 1, 1)]
    {
        let puzzle = read_str(text).unwrap();
        let listed = shortest(&puzzle);
        assert_eq!(listed.len(), solutions, "{text}");
        for solution in listed {
            let mut end = puzzle.position().clone();
            for &played in &solution {
                puzzle.play(&mut end, played).unwrap();
            }
            assert!(puzzle.meets_goal(&end) && puzzle.move_count(&solution) == moves, "{text}");
        }
        assert_eq!(distinct(&puzzle, u64::MAX, &budget()).unwrap().unwrap().count, count, "{text}");
    }
}

#[test]
fn the_most_pegs_agree_with_the_plain_search() {
    for puzzle in (0..60).filter_map(|seed| random::peg_puzzle(&mut Rng::with_seed(seed))) {
        let goal = End::from(Goal::Most { kinds: puzzle.kinds().collect() });
        let puzzle = Puzzle::new(Setup { goals: vec![goal], ..puzzle.setup().clone() }).unwrap();
        let [fast, slow] = [search::solve, plain::one_player::solve]
            .map(|solve| solve(&puzzle, Question::default(), &budget()));
        assert_eq!((fast.moves.len(), fast.optimal), (slow.moves.len(), true));
        let mut end = puzzle.position().clone();
        fast.moves.iter().for_each(|&played| puzzle.play(&mut end, played).unwrap());
        assert_eq!(puzzle.legal_moves(&end), []);
    }
}
