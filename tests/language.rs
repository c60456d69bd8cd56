//! What each form of the language means.

use serde_json::{Value, json};

use crate::run::pegstone;

const JUMPS: &str = "\nmove jump-capture\ngoal one peg";
const STONES: &str = "\nmove place-stone\ngoal five in a line";

fn show(text: &str) -> Value {
    pegstone("show").puzzle(text).json(0)
}

fn canonical(text: &str) -> String {
    pegstone("convert --to puzzle").puzzle(text).exits(0).stdout
}

#[test]
fn shapes_have_their_cells() {
    let shapes = [
        ("triangle 5", 15),
        ("hexagon 4", 37),
        ("diamond five", 41),
        ("english", 33),
        ("diamond", 41),
        ("6×4", 24),
        ("six x two", 12),
    ];
    for (shape, count) in shapes {
        let cells = &show(&format!("board {shape}\nstart full{JUMPS}"))["cells"];
        assert_eq!(cells.as_array().unwrap().len(), count, "{shape}");
    }
}

#[test]
fn hex_columns_run_down_to_the_left() {
    let names = json!(["a1", "b1", "a2", "b2", "c2", "b3", "c3"]);
    assert_eq!(show(&format!("board hexagon 2\nstart full{JUMPS}"))["cells"], names);
    assert_eq!(show(&format!("board hex {{\n o o\no . o\n o o\n}}{JUMPS}"))["cells"], names);
}

#[test]
fn each_game_has_its_own_origin() {
    let board = "board {\n--\n-o\n..\n}";
    assert_eq!(show(&format!("{board}{JUMPS}"))["pieces"], json!({ "b2": "peg" }));
    let board = "board {\nx.\n..\n.O\n}";
    assert_eq!(
        show(&format!("{board}{STONES}"))["pieces"],
        json!({ "a3": "black", "b1": "white" })
    );
    let flipped = show(&format!("{board}\norigin top-left{STONES}"));
    assert_eq!(flipped["pieces"], json!({ "a1": "black", "b3": "white" }));
}

#[test]
fn one_position_has_many_spellings() {
    let clean = canonical(&format!("board {{\n  o\no . o\n}}{JUMPS}"));
    for board in [
        "board {\n-o-\no.o\n}",
        "board {\n o\no.o }",
        "board\n{\n\n- O -\n\no . o\n\n}",
        "board {\n\to\no\t.\to\n}",
        "board {\n  .\n. o .\n}\nstart full except 3",
        "board {\n  .\n. o .\n}\nstart empty\nstart peg 1, a2\nstart pegs C2",
        "start {\n-o\no.o\n}\nboard {\n  .\n. . .\n}",
    ] {
        assert_eq!(canonical(&format!("{board}{JUMPS}")), clean, "{board}");
    }
}

#[test]
fn holes_may_count_from_zero() {
    let text = format!("board 3x1\nholes from 0\nstart full except 0{JUMPS}");
    assert_eq!(show(&text)["pieces"], json!({ "b1": "peg", "c1": "peg" }));
}

#[test]
fn a_list_goes_on_top_of_the_start() {
    let text = format!("piece red \"R\"\nboard {{ o o . }}\nstart reds a1{JUMPS}");
    assert_eq!(show(&text)["pieces"], json!({ "a1": "red", "b1": "peg" }));
}

#[test]
fn a_legend_may_swap_the_usual_symbols() {
    let text = format!("legend peg \".\", empty \"o\"\nboard {{ . . o }}{JUMPS}");
    assert_eq!(show(&text)["pieces"], json!({ "a1": "peg", "b1": "peg" }));
}

#[test]
fn white_moves_first_if_black_has_more_stones() {
    let turn = |rest: &str| {
        pegstone("eval").puzzle(format!("board 9x9\n{rest}{STONES}")).json(0)["turn"].clone()
    };
    assert_eq!(turn("start black a1"), "white");
    assert_eq!(turn("start white a1"), "black");
    assert_eq!(turn("start black a1\nturn black\nplayed b2c3\nplayed d4"), "white");
}

#[test]
fn sixteen_kinds_fit_when_there_is_no_peg() {
    let pieces: Vec<_> =
        ('A'..='P').map(|symbol| format!("piece p{symbol} \"{symbol}\"")).collect();
    let text =
        format!("{}\nboard {{ A . }}\nmove go {{ A . -> . P }}\ngoal one pp", pieces.join("\n"));
    assert_eq!(pegstone("solve").puzzle(text).json(0)["moves"], json!(["go:a1-b1"]));
}

#[test]
fn symbols_may_spell_an_arrow() {
    let text =
        "piece toad \">\"\nlegend empty \"-\"\nboard { >- }\nmove go {>-->->} right\ngoal reach b1";
    assert_eq!(pegstone("solve").puzzle(text).json(0)["moves"], json!(["go:a1-b1"]));
}

#[test]
fn with_replaces_every_statement_of_its_keyword() {
    let run = pegstone("show plus --with 'start pegs d4' --with 'start pegs d5' --after d5-d3");
    assert_eq!(run.json(0)["pieces"], json!({ "d3": "peg" }));
    pegstone("show --with 'goal one peg'")
        .puzzle("board { oo. }\nmove jump-capture\ngoal what")
        .exits(0);
    let error = &pegstone("show english --with 'goal one peg at a1'").json(2)["diagnostics"][0];
    assert_eq!((&error["file"], &error["column"]), (&json!("--with"), &json!(17)));
}

#[test]
fn bundled_puzzles_for_one_player_are_solvable() {
    let names = "english french wiegleb diamond asymmetric triangle square-6 cross plus fireplace \
        pyramid arrow lozenge conway-soldiers toads-and-frogs eight-puzzle hoppers \
        ice lunar-lockout rush-hour klotski sokoban";
    for name in names.split(' ') {
        assert_eq!(pegstone("solve").arg(name).json(0)["verdict"], "solved", "{name}");
    }
}
