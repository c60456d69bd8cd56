//! `solve` for one player.

use serde_json::{Value, json};

use crate::run::pegstone;

/// It has one solution, whose first two jumps are one move.
const CHAIN: &str = "board { o o . o . o . }\nmove jump-capture\ngoal one peg at d1";
const LEVELS: [&str; 3] = [
    "2200022220102200111000001000000100022000222200022",
    "2201022221112201111100001000000100022111222211122",
    "2200022220102200111000111110111111122000222200022",
];

fn words(list: &Value) -> String {
    let words: Vec<_> = list.as_array().unwrap().iter().filter_map(Value::as_str).collect();
    words.join(" ")
}

#[test]
fn the_answer_comes_first() {
    pegstone("solve").puzzle(CHAIN).exits(0).reports("").prints(
        "
Solved in 2 moves (3 jumps).

start               finish
   a b c d e f g       a b c d e f g
1  o o . o . o .    1  . . . o . . .

a1-c1-e1  f1-d1
",
    );
}

#[test]
fn json_has_single_jumps_and_counts_them_as_players_do() {
    let mut document = pegstone("solve --shortest").puzzle(CHAIN).json(0);
    assert!(document["stats"].take()["positions"].is_u64());
    let expected = json!({
        "verdict": "solved", "moves": ["a1-c1", "c1-e1", "f1-d1"], "move_count": 2,
        "pegs_left": 1, "optimal": true, "stats": null,
    });
    assert_eq!(document, expected);
}

#[test]
fn steps_draw_each_move() {
    pegstone("solve --steps --notation numbers").puzzle(CHAIN).exits(0).prints(
        "
Solved in 2 moves (3 jumps).

hole numbers
   a b c d e f g
1  1 2 3 4 5 6 7

start               1. 1-3-5            2. 6-4
   a b c d e f g       a b c d e f g       a b c d e f g
1  o o . o . o .    1  . . . .(o)o .    1  . . .(o). . .

1-3-5  6-4
",
    );
}

#[test]
fn the_printed_moves_can_be_pasted_in_every_notation() {
    for level in LEVELS {
        for notation in ["cells", "pairs", "numbers"] {
            let ran = pegstone("solve --notation").arg(notation).arg(level).exits(0);
            let (_, moves) = ran.stdout.rsplit_once("\n\n").unwrap();
            assert_eq!(notation == "pairs", moves.starts_with("[(") && moves.contains(")][("));
            pegstone("verify").arg(level).arg("--moves").arg(moves).exits(0);
        }
    }
}

#[test]
fn parity_is_drawn() {
    pegstone("solve french-centre").exits(1).says("Unsolvable: parity").says("# #");
    assert_eq!(pegstone("solve french-centre").json(1)["proof"], json!({ "kind": "parity" }));
}

#[test]
fn a_pagoda_is_drawn_with_its_totals() {
    let puzzle = "board { o o o . . . . . }\nmove jump-capture\ngoal reach h1";
    let ran = pegstone("solve").puzzle(puzzle).exits(1);
    ran.says("Unsolvable: a pagoda").says("peg weights").says("start: ").says("goal: at least ");
}

#[test]
fn all_streams_one_solution_a_line() {
    let ran = pegstone("solve toads-and-frogs --all").exits(0);
    ran.reports("2 solutions in all.\n");
    assert_eq!(
        ran.stdout.lines().map(|line| line.split(' ').count()).collect::<Vec<_>>(),
        [15, 15]
    );
    pegstone("solve --all").puzzle(CHAIN).exits(0).prints("a1-c1-e1 f1-d1\n");
    let pairs = "[(1,1),(1,2)][(1,3),(1,4)][(1,6),(1,5)]\n";
    pegstone("solve --all --notation pairs").puzzle(CHAIN).exits(0).prints(pairs);
}

#[test]
fn max_knows_whether_that_was_all() {
    for (max, count, complete) in [("1", 1, false), ("2", 2, true), ("3", 2, true)] {
        let document = pegstone("solve toads-and-frogs --max").arg(max).json(0);
        assert_eq!(document["solutions"].as_array().unwrap().len(), count);
        assert_eq!(document["complete"], complete);
        pegstone("verify toads-and-frogs --moves").arg(&words(&document["solutions"][0])).exits(0);
    }
    let document = pegstone("solve french-centre --all").json(1);
    assert_eq!((&document["solutions"], &document["complete"]), (&json!([]), &json!(true)));
}

#[test]
fn one_thread_repeats_exactly() {
    let [first, second] = [(); 2].map(|()| pegstone("solve french --threads 1").exits(0).stdout);
    assert_eq!(first, second);
}

#[test]
fn a_saved_answer_verifies_for_its_own_puzzle_only() {
    let ran = pegstone("solve french-centre --save why.ron").exits(1);
    ran.then("verify french-centre why.ron").exits(0).says("Valid: ");
    assert_eq!(ran.then("verify french why.ron").json(1)["valid"], false);
    ran.then("solve english --save why.ron").exits(0);
    ran.then("verify english -").stdin(ran.read("why.ron")).exits(0);
    assert_eq!(std::fs::read_dir(ran.folder()).unwrap().count(), 1);
}

#[test]
fn an_answer_is_never_saved_over_its_puzzle() {
    let ran = pegstone("solve --save ./test.puzzle").puzzle(CHAIN).exits(2);
    assert_eq!(ran.says("it is the puzzle itself").read("test.puzzle"), CHAIN);
}

#[cfg(target_os = "linux")]
#[test]
fn an_answer_is_never_saved_over_standard_output() {
    pegstone("solve cross --save out").into_file("out").exits(2).says("standard output goes there");
}

#[test]
fn verify_names_the_first_illegal_move() {
    let moves = "[(3,4),(2,4)][(4,3),(3,3)][(4,5),(5,5)][(5,7),(5,6)][(6,5),(5,5)][(4,6),(4,5)]";
    pegstone("verify").arg(LEVELS[2]).arg("--moves").arg(moves).exits(1).prints(
        "Invalid: move 6 is illegal: in [(4,6),(4,5)], d4 must be empty, but holds a peg.\n",
    );
}
