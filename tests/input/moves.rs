use crate::run::pegstone;

fn played(arguments: &str, moves: &str) -> String {
    let ran = pegstone(&format!("convert --to puzzle {arguments} --after")).arg(moves).exits(0);
    ran.stdout.split_once("played ").unwrap().1.trim().to_owned()
}

#[test]
fn moves_are_read_as_people_write_them() {
    for (arguments, text, plain) in [
        ("english", "1. d2-d4 2) f3-d3", "d2-d4 f3-d3"),
        ("english", "From d2 to d4, from f3 to d3.", "d2-d4 f3-d3"),
        ("english", "D2->D4; F3 => D3", "d2-d4 f3-d3"),
        ("english", "d2xd4 f3 x d3", "d2-d4 f3-d3"),
        ("english", "d2 → d4\nf3 - d3", "d2-d4 f3-d3"),
        ("english", "d2-d3-d4", "d2-d4"),
        ("triangle", "1. 4-2-1 2. 6 over 5 to 4", "a3-a1 c3-a3"),
        ("triangle", "4-1,6-4", "a3-a1 c3-a3"),
        ("toads-and-frogs", "1. slide:c1 to d1", "slide:c1-d1"),
        ("gomoku", "1.H8 I9; 2) j8k9", "h8 i9 j8 k9"),
        ("gomoku --xy top-left-0", "7,7 8,6", "h8 i9"),
        ("gomoku --xy top-left-1", "[(1, 1), (8,6)]", "a15 h10"),
        ("gomoku --xy bottom-left-0", "1. 0,0; 2. [14,1]", "a1 o2"),
        ("english --xy bottom-left-1", "(4,6) -> (4,4) 6,5-4,5", "d2-d4 f3-d3"),
    ] {
        assert_eq!(played(arguments, text), plain, "{text}");
    }
}

#[test]
fn pairs_need_their_corner() {
    for (puzzle, pairs) in [("gomoku", "h8 7,7"), ("gomoku", "(7, 7)"), ("english", "3,1-3,3")] {
        pegstone("eval").arg(puzzle).arg("--after").arg(pairs).exits(2).says("--xy top-left-0");
    }
    let run = pegstone("eval gomoku --xy top-left-1 --after '8,8 0,3'");
    run.exits(2).says("move 2 is illegal: 0,3 is not on this board");
}

#[test]
fn pairs_go_wherever_moves_do() {
    pegstone("verify oo. --xy top-left-0 --moves 0,0-2,0").exits(0);
    let run = pegstone("eval tic-tac-toe --xy top-left-0 --positions -").stdin("0,0 1,1 1,0\n");
    run.exits(0).says("black wins at c3");
}

#[test]
fn bare_stones_get_their_command() {
    let command = "pegstone eval gomoku --after \"h8 i9\"";
    pegstone("eval 'h8 i9'").exits(2).says(command);
    pegstone("eval -").stdin("h8\ni9\n").exits(2).says(command);
}

#[test]
fn ply_keeps_the_first_moves_and_after_goes_on_from_there() {
    let text = "board { o o . o . o . }\nmove jump-capture\ngoal one peg\nplayed a1-c1-e1 z9-z7";
    let ran = pegstone("convert --to puzzle --ply 1").puzzle(text).exits(0);
    assert!(ran.stdout.ends_with("played a1-c1-e1\n"), "{}", ran.stdout);
    let ran = ran.then("convert test.puzzle --to puzzle --ply 0 --after a1-c1").exits(0);
    assert!(ran.stdout.ends_with("played a1-c1\n"), "{}", ran.stdout);
}

#[test]
fn a_turn_that_recolours_played_moves_is_warned_of() {
    let game = "board 9 x 9\nmove place-stone\ngoal five in a line\nplayed e5 d4";
    pegstone("eval --with 'turn white'").puzzle(game).exits(0).says("pegstone::recoloured");
    pegstone("eval --with 'turn black'").puzzle(game).exits(0).reports("");
    pegstone("eval gomoku --with 'turn white' --after h8").exits(0).reports("");
}
