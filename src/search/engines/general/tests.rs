//! The compiled rules and each search of them, against the interpreter.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use fastrand::Rng;

use super::{Cursor, General, Machine, Turns};
use crate::answer::{SavedAnswer, Verdict};
use crate::formats::read_str;
use crate::model::{Position, Puzzle, Status, brute};
use crate::search::tests::{
    SHORTEST, budget, budget_on, is_valid, lists_the_shortest, mixtures, oracle_of, seeds,
    solve_with, task,
};
use crate::search::{Question, Unanswered, count, solve};

fn children(puzzle: &Puzzle, position: &Position) -> Vec<Position> {
    let after = |turn: Vec<_>| {
        let mut next = position.clone();
        puzzle.play_turn(&mut next, &turn).unwrap();
        next
    };
    puzzle.legal_turns(position).map(after).collect()
}

#[test]
fn compiled_turns_and_endings_are_the_models() {
    let mut compared = 0;
    for (puzzle, text) in [1, 2].into_iter().flat_map(|players| mixtures::all(seeds(700), players))
    {
        let (task, rng) = (task(&puzzle), &mut Rng::with_seed(0));
        let machine = Arc::new(Machine::new(&task, &budget()).unwrap());
        let (mut cursor, mut turns) = (Cursor::new(&machine, Some(&budget())), Turns::default());
        let key = |position: &Position| machine.layout.pack(&task.project(position));
        let mut position = puzzle.position().clone();
        for _ in 0..12 {
            cursor.load(&key(&position));
            if puzzle.has_two_players() {
                let status = puzzle.status(&position);
                assert_eq!(cursor.status(position.turn), Ok(status), "{text}{position:?}");
                if status != Status::Ongoing {
                    break;
                }
            } else {
                let is_met = cursor.winner(position.turn).is_some();
                assert_eq!(is_met, puzzle.meets_goal(&position), "{text}{position:?}");
            }
            cursor.turns(&key(&position), position.turn, &mut turns).unwrap();
            let own: BTreeSet<_> =
                turns.keys.chunks(machine.layout.words).map(<[u64]>::to_vec).collect();
            let next = children(&puzzle, &position);
            assert_eq!(own, next.iter().map(key).collect(), "{text}{position:?}");
            let Some(next) = rng.choice(next) else { break };
            (position, compared) = (next, compared + 1);
        }
    }
    assert!(compared > 2000, "{compared}");
}

#[test]
fn one_player_needs_as_many_moves_as_brute_force_finds() {
    let mut verdicts = [0; 2];
    for (puzzle, text) in mixtures::all(seeds(600), 1) {
        let Some(fewest) = brute::fewest_moves(&puzzle, 400) else { continue };
        verdicts[usize::from(fewest.is_some())] += 1;
        fewest.inspect(|_| lists_the_shortest(&puzzle));
        for question in [Question::default(), SHORTEST()] {
            let general =
                solve_with(&General, &puzzle, question, &budget_on(2).sharing_after(0)).unwrap();
            for answer in [general, solve(&puzzle, question, &budget())] {
                assert_eq!(
                    (answer.verdict == Verdict::Solved, answer.stop),
                    (fewest.is_some(), None),
                    "{text}"
                );
                let is_exhaustion =
                    answer.proof.as_ref().is_some_and(|own| own.kind() == "exhaustion");
                assert!(
                    is_exhaustion || is_valid(&puzzle, &SavedAnswer::new(&puzzle, &answer)),
                    "{text}{answer:?}"
                );
                let moves = fewest.map(|_| puzzle.move_count(&answer.moves));
                assert!(!question.shortest || moves == fewest, "{text}{moves:?} for {fewest:?}");
            }
        }
    }
    assert!(verdicts.iter().all(|&some| some > 30), "{verdicts:?}");
}

/// `None` if positions can repeat.
fn ways(
    puzzle: &Puzzle,
    position: &Position,
    known: &mut HashMap<Position, Option<u128>>,
) -> Option<u128> {
    if puzzle.meets_goal(position) {
        return Some(1);
    } else if let Some(&ways) = known.get(position) {
        return ways;
    } else if known.len() > 300 {
        return None;
    }
    known.insert(position.clone(), None);
    let sum = children(puzzle, position).iter().map(|next| ways(puzzle, next, known)).sum();
    known.insert(position.clone(), sum);
    sum
}

#[test]
fn solutions_are_as_many_as_brute_force_finds() {
    let (mut compared, mut endless) = (0, 0);
    for (puzzle, text) in mixtures::all(seeds(900), 1) {
        let counted = count(&puzzle, false, &budget().for_positions(20_000));
        endless += usize::from(counted == Err(Unanswered::Infinite));
        if let Some(ways) = ways(&puzzle, puzzle.position(), &mut HashMap::new()) {
            assert_eq!(counted.map(|count| count.solutions), Ok(ways.into()), "{text}");
            compared += usize::from(ways > 1);
        }
    }
    assert!(compared > 10 && endless > 10, "{compared}, {endless}");
}

#[test]
fn two_players_have_the_value_that_brute_force_finds() {
    let mut verdicts = [0; 3];
    for (puzzle, text) in mixtures::all(seeds(400), 2) {
        let is_over = puzzle.is_over(puzzle.position());
        let Some(value) = brute::value(&puzzle, 500).filter(|_| !is_over) else { continue };
        let index = usize::from(value.is_ge()) + usize::from(value.is_gt());
        let (verdict, shared) =
            ([Verdict::Loss, Verdict::Draw, Verdict::Win][index], budget_on(2).sharing_after(0));
        verdicts[index] += 1;
        let mut oracle = oracle_of(&[&General], &puzzle, &shared).unwrap();
        let value = oracle.value(puzzle.position(), true, &shared).unwrap();
        let [any, shortest] =
            [Question::default(), SHORTEST()].map(|own| solve(&puzzle, own, &budget()));
        assert_eq!([value.verdict(), any.verdict, shortest.verdict], [verdict; 3], "{text}");
        if let Some(plies) = value.plies() {
            assert_eq!(puzzle.turns(&shortest.moves).count(), plies, "{text}");
            assert!(is_valid(&puzzle, &SavedAnswer::new(&puzzle, &any)), "{text}{any:?}");
        }
    }
    assert!(verdicts.iter().all(|&some| some > 10), "{verdicts:?}");
}

#[test]
fn rules_that_make_one_move_count_once() {
    let pieces = "piece cross \"X\"\npiece ring \"O\"\n";
    for rest in [
        "board {\nX . . .\n. . . .\n}\nwrap\nmove a { X . -> O X } leap 1 2\ngoal cross at c2",
        "board { X O . }\nmove a { X O . -> . . X } chain forced\nmove b { X O . -> . . X }\ngoal no ring",
        "board { X O . }\nmove a { X O . -> . . X } chain forced\nmove b { X O . -> . . X } chain\ngoal no ring",
        "board {\nO . .\nO . .\n}\nwrap\nmove a { . -> X }\nmove b { X O . -> . . X } chain forced leap 1 2\n\
            move c { X O . -> . . X } chain horizontal\nsupply 2 cross\ngoal cross at a1",
    ] {
        let puzzle = read_str(&format!("{pieces}{rest}")).unwrap();
        let ways = ways(&puzzle, puzzle.position(), &mut HashMap::new()).unwrap();
        assert_eq!(count(&puzzle, false, &budget()).unwrap().solutions, ways.into(), "{rest}");
        lists_the_shortest(&puzzle);
    }
}

#[test]
fn a_cycle_beyond_the_goal_makes_no_count_infinite() {
    let text = "piece cross \"X\"\npiece ring \"O\"\nboard {\nX X . O\nX X . .\n}\n\
        move go { X . -> . X } chain\ngoal cross at column c";
    let puzzle = read_str(text).unwrap();
    assert_eq!(count(&puzzle, false, &budget()).unwrap().solutions, 2_u8.into());
    let blind = Question { dfs_only: true, ..Question::default() };
    assert_eq!(solve(&puzzle, blind, &budget()).moves.len(), 1);
}
