use serde_json::{Value, json};

use crate::run::pegstone;

fn sorted_names(cells: &Value) -> Vec<&str> {
    let mut names: Vec<_> = cells.as_array().unwrap().iter().filter_map(Value::as_str).collect();
    names.sort_unstable();
    names
}

/// The rows are computed positions that call for the recursive part of the rule.
#[test]
fn hard_positions_have_just_these_forbidden_cells() {
    for row in include_str!("bans.tsv").lines().skip(1) {
        let [_, black, white, forbidden] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let white =
            if white.is_empty() { String::new() } else { format!("--with 'start white {white}'") };
        let document =
            pegstone(&format!("eval renju --with 'start black {black}' {white}")).json(0);
        let expected = forbidden.split_whitespace().collect();
        assert_eq!(sorted_names(&document["forbidden"]), sorted_names(&expected), "{row}");
    }
}

#[test]
fn six_in_a_line_wins_only_where_the_rules_say_so() {
    let six = "--with 'start black c8 d8 e8 g8 h8' --with 'turn black' --within 1";
    assert_eq!(pegstone(&format!("solve gomoku {six}")).json(0)["moves"], json!(["f8"]));
    for rules in ["gomoku-standard", "renju"] {
        assert_eq!(pegstone(&format!("solve {rules} {six}")).json(1)["verdict"], "no-win");
    }
    let white = "solve renju --with 'start white c8 d8 e8 g8 h8' --with 'turn white' --within 1";
    assert_eq!(pegstone(white).json(0)["moves"], json!(["f8"]));
}

#[test]
fn a_side_whose_only_block_is_forbidden_has_lost() {
    let position = "renju --after h8g6f6g5f7g4h7g3g2a1";
    let ran = pegstone(&format!("solve {position} --save answer.ron")).exits(1);
    ran.says("Black loses").says("the block at g7 is forbidden (double-three)");
    ran.then(&format!("verify {position} answer.ron")).exits(0);
    assert_eq!(pegstone(&format!("solve {position} --by fours")).json(1)["verdict"], "no-win");
}

#[test]
fn a_side_with_only_forbidden_cells_passes() {
    let rules = "move place-stone\ngoal five in a line\nforbid black overline\nturn white";
    let board = |spare: &str| {
        format!("board {{\nxxx.xx\n---o--\n---o--\n---o--\n{spare}--.--\n}}\n{rules}")
    };
    assert_eq!(pegstone("solve --by fours").puzzle(board(".")).json(0)["verdict"], "win");
    let document = pegstone("solve --by fours").puzzle(board("-")).json(0);
    assert_eq!(document["moves"], json!(["d1", "pass", "d5"]));
    let ran = pegstone("solve --save answer.ron").puzzle(board("-")).exits(0);
    ran.then("verify test.puzzle answer.ron").exits(0);
    let end = ran.then("eval test.puzzle --after 'd1 pass d5'").json(0);
    assert_eq!(end["status"], "white-wins");
}
