//! `verify` on a small strategy, and on each way of spoiling it.

use crate::run::{Ran, pegstone};

/// Black's h8 makes two open threes.
const FORK: &str =
    "--with 'start black f8 g8 h6 h7' --with 'start white a1 o1 a15 o15' --with 'turn black'";
const FORK_ANSWER: &str = r#"Answer(
  version: 1,
  verdict: Win,
  moves: ["h8", "i8", "h9", "h10", "h5"],
  proof: Some(Strategy([
    (play: "h8", threat: "i8", replies: {"e8": 1, "i8": 1, "j8": 1}),
    (play: "h9"),
  ])),
)"#;

#[track_caller]
fn verify(position: &str, answer: &str, code: i32) -> Ran {
    pegstone(&format!("verify {position} answer.ron")).file("answer.ron", answer).exits(code)
}

#[test]
fn a_sound_strategy_holds() {
    verify(&format!("gomoku {FORK}"), FORK_ANSWER, 0).says("216 replies checked");
}

#[test]
fn each_alteration_is_named() {
    for (from, to, reason) in [
        (r#""e8": 1, "#, "", "the reply e8 is not listed"),
        (r#""e8": 1"#, r#""e8": 1, "a1": 1"#, "the reply a1, which is taken"),
        (r#""e8": 1"#, r#""e8": 0"#, "no later node"),
        (r#""e8": 1"#, r#""e8": 99999999999"#, "no later node"),
        (r#"threat: "i8""#, r#"threat: "d8""#, "it gives black no move"),
        (r#"threat: "i8""#, r#"threat: "m13""#, "last stone is no four"),
        (r#"threat: "i8", "#, "", "it gives black no move"),
        (r#"play: "h9""#, r#"play: "h7""#, "black plays h7, which is taken"),
        (r#"play: "h9""#, r#"play: "h9 h10""#, "node 1 goes on"),
        (r#"play: "h8""#, r#"play: "h8 h9""#, "not forced"),
        (r#"play: "h9""#, r#"play: "z\u{1b}99""#, r#""z\u{1b}99" is not a cell"#),
        (r#"(play: "h9"),"#, r#"(play: "h9"), (play: "h5"),"#, "no play leads to node 2"),
        ("Win", "Loss", "does not end in a win for white"),
        (r#", "h5"]"#, "]", "does not end in a win for black"),
        (r#""h10", "h5""#, r#""h8", "h5""#, "move 4 of the main line, h8, is illegal"),
        (
            r#""h9", "h10", "h5""#,
            r#""h5", "h4", "h9""#,
            "move 3 of the main line is not the strategy's",
        ),
    ] {
        assert!(FORK_ANSWER.contains(from), "{from}");
        verify(&format!("gomoku {FORK}"), &FORK_ANSWER.replace(from, to), 1).says(reason);
    }
}

#[test]
fn a_forbidden_stone_spoils_it() {
    verify(&format!("renju {FORK}"), FORK_ANSWER, 1).says("illegal");
    // The main line does not show this one: h9 would make six.
    let position = "renju --with 'start black f8 g8 i8 h5 h6 h7 h10' --with 'start white a1 a3' --with 'turn black'";
    let answer = r#"Answer(version: 1, verdict: Win, moves: ["e8", "a5", "h8"], proof: Some(Strategy([(play: "h8")])))"#;
    verify(position, answer, 1).says("black plays h8, which is forbidden");
}

#[test]
fn the_defenders_own_fours_count() {
    let position = format!("gomoku {}", FORK.replace("a1 o1 a15", "a1 a2 a3"));
    verify(&position, FORK_ANSWER, 1).says("white wins at a4, and the reply a5 is not listed");
}
