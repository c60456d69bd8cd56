use serde_json::json;

use crate::run::pegstone;

fn empty_board(columns: usize, rows: usize, line: usize) -> String {
    format!("board {columns} x {rows}\nmove place-stone\ngoal {line} in a line")
}

/// Uiterwijk, arXiv:1703.10678; Hsu et al., Theoretical Computer Science 815.
#[test]
fn empty_boards_that_are_known_draws() {
    for (columns, rows, line) in [(3, 3, 3), (4, 4, 4), (5, 5, 4), (6, 6, 5), (7, 7, 5)] {
        let document = pegstone("solve").puzzle(empty_board(columns, rows, line)).json(1);
        assert_eq!(document["verdict"], "draw", "{columns},{rows},{line}");
    }
}

#[test]
fn empty_boards_that_the_first_player_wins() {
    for (columns, rows, line) in [(4, 3, 3), (6, 5, 4), (1, 1, 1), (32, 32, 3)] {
        let ran =
            pegstone("solve --save answer.ron").puzzle(empty_board(columns, rows, line)).exits(0);
        ran.then("verify test.puzzle answer.ron").exits(0);
    }
}

#[test]
fn a_very_long_line_cannot_be_forced() {
    for (columns, rows, line) in [(15, 15, 12), (64, 16, 64), (3, 3, 4)] {
        let document =
            pegstone("solve --after a1").puzzle(empty_board(columns, rows, line)).json(1);
        assert_eq!(document["verdict"], "draw");
    }
}

#[test]
fn a_hex_grid_has_three_axes() {
    let puzzle = "board hexagon 3\nmove place-stone\ngoal three in a line";
    let ran = pegstone("solve --shortest --save answer.ron").puzzle(puzzle).exits(0);
    ran.says("takes 3 stones").then("verify test.puzzle answer.ron").exits(0);
}

#[test]
fn the_bundled_problems_are_as_their_comments_say() {
    for (problem, first, stones) in [
        ("renju-fours --by fours", "g9", 12),
        ("renju-trap --by fours", "g7", 6),
        ("renju-threes --by threats", "h11", 7),
    ] {
        let all = pegstone(&format!("solve {problem} --all")).json(0);
        assert_eq!(
            (all["solutions"].as_array().unwrap().len(), &all["complete"]),
            (1, &json!(true))
        );
        let shortest = pegstone(&format!("solve {problem} --shortest")).json(0);
        let moves = shortest["moves"].as_array().unwrap();
        assert_eq!((&moves[0], moves.len()), (&json!(first), 2 * stones - 1));
        assert_eq!(shortest["optimal"], true);
        let sooner = pegstone(&format!("solve {problem} --within {}", stones - 1)).json(1);
        assert_eq!(sooner["verdict"], "no-win");
    }
    pegstone("solve renju-threes --by fours").exits(1).says("Black has no win by fours.");
    pegstone("solve renju-trap --by fours --shortest").exits(0).says("is forbidden");
}

#[test]
fn the_text_says_what_each_move_does() {
    pegstone("solve tic-tac-toe --after 'b2 b1' --shortest").exits(0).prints(
        "
Black wins by force. The shortest win takes 3 stones.

3  1 .(5)
2  4(x).
1 (3)o 2
   a b c

1. black a3  threatens to win at c1
2. white c1  forced; threatens to win at a1
3. black a1  forced; threatens to win at c3 and a2
4. white a2  cannot block both
5. black c3  wins, with c3 to a1

Best move: a3, which wins.
",
    );
    let ran = pegstone("solve renju-threes").exits(0);
    ran.says("1. black h11  threatens a forced win: ").says("other defences: ");
}

#[test]
fn all_lists_a_line_for_each_winning_move() {
    let ran = pegstone("solve tic-tac-toe --after 'b2 b1' --all").exits(0);
    ran.says("a2 c2 a3 a1 c1\n").says("6 winning first moves in all.");
}

#[test]
fn a_game_that_is_over_needs_no_move() {
    for (position, code, verdict) in [
        ("tic-tac-toe --after 'a1 a2 b1 b2 c1'", 1, "loss"),
        ("renju --after 'h8 a1 i8 a3 g7 a5 g6 a7 g8'", 0, "win"),
    ] {
        let document = pegstone(&format!("solve {position}")).json(code);
        assert_eq!((&document["verdict"], &document["moves"]), (&json!(verdict), &json!([])));
        let ran = pegstone(&format!("solve {position} --save answer.ron")).exits(code);
        ran.then(&format!("verify {position} answer.ron")).exits(0);
    }
    let full = pegstone("solve tic-tac-toe --after 'b2 a1 b1 b3 a3 c1 a2 c2 c3'").json(1);
    assert_eq!(full["verdict"], "draw");
}

#[test]
fn a_search_that_is_cut_short_is_unknown() {
    for question in
        ["gomoku", "gomoku --within 12", "gomoku --after 'h8 i9' --all --memory-limit 1M"]
    {
        let document = pegstone(&format!("solve {question} --time-limit 30ms")).json(3);
        assert_eq!(document["verdict"], "unknown");
    }
}

#[test]
fn one_thread_repeats_exactly() {
    let run = || pegstone("solve --threads 1").puzzle(empty_board(6, 5, 4)).exits(0).stdout;
    assert_eq!(run(), run());
}
