use crate::run::{Ran, pegstone};

const FOUL: &str = "(;GM[4]SZ[15]RU[Renju];B[fh];W[aa];B[gh];W[ac];B[hf];W[ae];B[hg];W[ag];B[hh]";

fn converted(arguments: &str, record: &str) -> Ran {
    pegstone(&format!("convert - --to puzzle {arguments}")).stdin(record).exits(0)
}

#[test]
fn a_record_as_text_has_tags_and_numbered_moves() {
    let games = "[Event \"?\"]\n[Result \"1-0\"]\n\n1. h8 i9 2. j8 white 3. -- k7 {good} (3... a1) 1-0\n\n\
                 [Event \"Final\"]\n[Size \"9\"]\n[Rule \"Standard\"]\n1) E5 d4 *\n";
    converted("", games).says("board 15 x 15").says("played h8 i9 j8 k7\n").says("several-games");
    converted("--level 2", games).reports("").prints(
        "puzzle \"Final\"\nboard 9 x 9\nmove place-stone\ngoal exactly five in a line\nplayed e5 d4\n",
    );
}

#[test]
fn a_rule_goes_by_name_or_number() {
    for (rule, statement) in [
        ("0", "goal five in a line\nplayed"),
        ("1", "goal exactly five in a line\nplayed"),
        ("4", "forbid black"),
        ("basicruleRENJUvcnruleNOVC", "forbid black"),
        ("basicruleSTANDARD", "goal exactly five in a line\nplayed"),
    ] {
        converted("", &format!("(;GM[5]RU[{rule}];B[hh])")).says(statement).reports("");
    }
}

#[test]
fn sgf_as_editors_save_it() {
    let record = "(;GM[4]SZ[9]RU[0]GN[Pro\\\nblem]AB[aa][bb]AW[bb];B[cc]5A[dd]5A[ee];W[f\\\nf])";
    let ran = converted("", record);
    ran.says("\"Problem\"").says("start black a9\nstart white b8\n").says("played c7 f4\n");
    assert!(!converted("--ply 0", record).stdout.contains("played"));
}

#[test]
fn a_damaged_game_hides_no_other() {
    converted("--level 2", "(;GM[4];B[hh] oops\n(;GM[4]RU[0];B[aa])").says("played a15\n");
}

#[test]
fn a_pass_erases_no_foul_and_two_draw() {
    let status = |record: &str| pegstone("eval -").stdin(record).json(0)["status"].clone();
    assert_eq!(status(&format!("{FOUL};W[])")), "white-wins");
    assert_eq!(status(&format!("{FOUL};W[];B[ih])")), "white-wins");
    assert_eq!(status("(;GM[4];B[hh];W[];B[ii];W[])"), "ongoing");
    assert_eq!(status("(;GM[4];B[hh];W[];B[];W[aa])"), "ongoing");
    let drawn = "(;GM[4];B[hh];W[];B[tt])";
    assert_eq!(status(drawn), "draw");
    assert_eq!(status(&pegstone("convert - --to sgf").stdin(drawn).exits(0).stdout), "draw");
}

#[test]
fn a_psq_opens_up_to_an_illegal_last_move() {
    for last in ["8,8,5", "16,1,5", "0,0,5"] {
        let record = format!("Piskvorky 15x15, 11:11, 0\n8,8,0\n1,1,0\n{last}\n-1\n");
        converted("", &record).says("played h8 a15\n").says("the record is read up to move 2");
    }
}

#[test]
fn convert_says_what_it_drops() {
    let record = "(;GM[4]RU[0]PB[One]PW[Two]RE[B+];B[hh](;W[aa])(;W[bb]))";
    let ran = pegstone("convert - --to sgf").stdin(record).exits(0);
    ran.reports("note: left out of the record: its players, result and variations\n");
}
