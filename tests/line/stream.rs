//! `solve --positions`.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::run::pegstone;

fn answers(arguments: &str, lines: &str, code: i32) -> Vec<Value> {
    pegstone(&format!("solve {arguments} --positions -")).stdin(lines).json_lines(code)
}

#[test]
fn each_line_gets_its_verdict_and_its_distance() {
    let found = answers("tic-tac-toe --shortest", "b2 b1\nb2 b1 a1\n[]\n", 0);
    let found: Vec<_> = found.iter().map(|one| json!([one["verdict"], one["plies"]])).collect();
    assert_eq!(found, [json!(["win", 5]), json!(["loss", 4]), json!(["draw", null])]);
}

#[test]
fn a_bad_line_does_not_stop_the_rest() {
    let found = answers("connect-four --within 1", "121212\n9\n1212\n", 2);
    assert_eq!([&found[0]["verdict"], &found[0]["best"]], ["win", "a4"]);
    assert_eq!(found[1]["diagnostics"][0]["line"], 2);
    assert_eq!(found[2]["verdict"], "no-win");
}

#[test]
fn the_limit_holds_for_each_line() {
    let found = answers("gomoku --time-limit 200ms", "[]\nh8 a1 i8 a3 j8 a5 k8 a7\n", 3);
    assert_eq!([&found[0]["verdict"], &found[1]["verdict"]], ["unknown", "win"]);
}

#[test]
fn an_answer_comes_before_the_next_line_is_sent() {
    let mut child = pegstone("solve tic-tac-toe --positions -").spawn();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, expected) in [("a1 b1 a2 b2", "1: win; a3"), ("a1", "2: draw; best b2")] {
        writeln!(input, "{line}").unwrap();
        assert_eq!(output.next().unwrap().unwrap(), expected);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn fours_and_threats_are_refused_where_they_mean_nothing() {
    for game in ["connect-four --by fours", "clobber --by threats"] {
        pegstone(&format!("solve {game}")).exits(2).says("stones go on any empty cell");
    }
}
