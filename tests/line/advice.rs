//! The best move, hints, duals and reviews.

use serde_json::{Value, json};

use crate::run::pegstone;

fn moves_with<'a>(document: &'a Value, verdict: &str) -> Vec<&'a str> {
    let hints = document["hints"].as_array().unwrap().iter();
    let own = hints.filter(|hint| hint["verdict"] == verdict);
    own.map(|hint| hint["move"].as_str().unwrap()).collect()
}

#[test]
fn solve_names_a_move_whatever_the_verdict() {
    for (position, code, best, why) in [
        ("tic-tac-toe --after 'a1 b1 a2 b2'", 0, "a3", "wins"),
        ("tic-tac-toe --after a1", 1, "b2", "holds the draw"),
        ("tic-tac-toe --after 'b2 b1 a1'", 1, "c3", "loses too, but holds out longest"),
        ("renju --after 'h8 h9 i8 i9 j8 g8 k8' --time-limit 0", 3, "l8", "is the most promising"),
        ("renju --after 'h8 h9 i8 i9 j8 g8 k8' --by fours", 1, "l8", "is the most promising"),
    ] {
        let solve = || pegstone(&format!("solve {position}"));
        assert_eq!(solve().json(code)["best"], best, "{position}");
        solve().exits(code).says(&format!("Best move: {best}, which {why}"));
    }
    assert_eq!(pegstone("solve tic-tac-toe --after 'a1 a2 b1 b2 c1'").json(1).get("best"), None);
}

#[test]
fn misere_tic_tac_toe_is_held_by_the_centre_alone() {
    let misere = "tic-tac-toe --with 'goal three in a line loses'";
    assert_eq!(pegstone(&format!("solve {misere}")).json(1)["best"], "b2");
    let document = pegstone(&format!("eval {misere} --hints")).json(0);
    assert_eq!(moves_with(&document, "draw"), ["b2"]);
    assert_eq!(moves_with(&document, "loss").len(), 8);
}

#[test]
fn hints_leave_just_the_defences_to_a_four() {
    let document =
        pegstone("eval renju --after 'h8 h9 i8 i9 j8 g8 k8' --hints --time-limit 300ms").json(3);
    assert_eq!(document["threat"], json!(["l8"]));
    assert!(moves_with(&document, "unknown").contains(&"l8"));
    assert!(!moves_with(&document, "loss").contains(&"l8"));
    assert_eq!(moves_with(&document, "win"), [""; 0]);
}

#[test]
fn eval_gives_the_reason_for_a_foul() {
    let document = pegstone("eval renju --after 'h8 a1 i8 a3 g7 a5 g6 a7 g8'").json(0);
    assert_eq!(document["foul"], json!({"side": "black", "cell": "g8", "ban": "double-three"}));
}

#[test]
fn duals_are_the_other_wins_at_each_of_the_winners_turns() {
    let document = pegstone("solve tic-tac-toe --after 'b2 b1' --shortest --duals").json(0);
    let duals = document["duals"].as_array().unwrap();
    assert_eq!(duals.iter().map(|dual| &dual["ply"]).collect::<Vec<_>>(), [1, 3, 5]);
    assert_eq!(duals[0]["moves"].as_array().unwrap().len(), 5);
    pegstone("solve renju-fours --by fours --duals").exits(0).says("no dual");
}

#[test]
fn a_review_finds_the_losing_move_and_the_missed_win() {
    let document = pegstone("review tic-tac-toe --after 'b2 b1 a2 c2 b3'").json(0);
    let positions = document["positions"].as_array().unwrap().iter();
    let verdicts: Vec<_> = positions.map(|position| &position["verdict"]).collect();
    assert_eq!(verdicts, ["draw", "draw", "win", "loss", "win", "win"]);
    let mistakes = document["mistakes"].as_array().unwrap().iter();
    let made: Vec<_> = mistakes.map(|mistake| json!([mistake["ply"], mistake["move"]])).collect();
    assert_eq!(made, [json!([2, "b1"]), json!([5, "b3"])]);
}

#[test]
fn a_review_claims_only_what_it_proved() {
    let ran = pegstone("review gomoku --after 'h8 h9 i8 i9 j8 g8 k8 a1 l8' --time-limit 0");
    assert_eq!(ran.json(3)["mistakes"], json!([]));
}

#[test]
fn a_review_finds_the_move_that_spoilt_a_puzzle() {
    let row = "board { . o o . o }\nmove jump-capture\ngoal one peg";
    let document = pegstone("review --after c1-a1").puzzle(row).json(0);
    assert_eq!(document["mistakes"], json!([{"ply": 1, "move": "c1-a1", "better": "b1-d1"}]));
}
