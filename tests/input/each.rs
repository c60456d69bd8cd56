use serde_json::{Value, json};

use crate::run::pegstone;

const LEVELS: &str = "Easy\noo.o\n\nBroken\no,o,NaN,1,0\n\nHopeless\noo..o\n";

#[test]
fn a_bad_level_does_not_stop_the_rest() {
    let run = pegstone("solve --each levels.txt missing.txt cross").file("levels.txt", LEVELS);
    let summary =
        |line: &Value| json!([line["file"], line["level"], line["title"], line["verdict"]]);
    let lines = run.json_lines(2);
    let expected = json!([
        ["levels.txt", 1, "Easy", "solved"],
        ["levels.txt", 2, "Broken", null],
        ["levels.txt", 3, "Hopeless", "unsolvable"],
        ["missing.txt", 1, null, null],
        ["cross", 1, "Cross", "solved"],
    ]);
    assert_eq!(lines.iter().map(summary).collect::<Value>(), expected);
    assert_eq!(lines[1]["diagnostics"][0]["line"], 5);
}

#[test]
fn folders_go_by_name() {
    let run = pegstone("count --each all").file("all/b.txt", "oo..o").file("all/a", "oo.");
    let lines = run.file("all/README.md", "oo.").json_lines(1);
    let counts: Value = lines.iter().map(|line| json!([line["file"], line["count"]])).collect();
    assert_eq!(counts, json!([["all/a", "1"], ["all/b.txt", "0"]]));
}

#[test]
fn each_level_has_the_limits_to_itself() {
    let lines = pegstone("count --each wiegleb oo..o oo. --time-limit 300ms").json_lines(3);
    assert_eq!((&lines[0]["stopped"], &lines[2]["count"]), (&json!("time-limit"), &json!("1")));
}

#[test]
fn the_text_is_a_table() {
    let ran = pegstone("solve --each cross triangle --shortest").exits(0);
    let cells = |line: &str| {
        line.split_whitespace().filter(|cell| !cell.contains('.')).collect::<Vec<_>>().join(" ")
    };
    let rows: Vec<_> = ran.stdout.lines().skip(1).map(cells).collect();
    assert_eq!(rows, ["1 solved 5 cross Cross", "1 solved 10 triangle Triangle"]);
}
