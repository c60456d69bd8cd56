//! Published and well-known results.

use super::joined;
use crate::run::pegstone;

/// George Bell, "Notes on solving and playing peg solitaire on a computer", arXiv:0903.3696.
#[test]
fn the_english_board_has_its_published_counts() {
    let count = pegstone("count english").json(0);
    assert_eq!(count["count"], "40861647040079968");
    assert_eq!(count["winning_positions"], 1_679_072);
}

/// Found by Ernest Bergholt in 1912, and proved the least by John Beasley.
#[test]
fn the_english_board_takes_eighteen_moves() {
    let answer = pegstone("solve english --shortest").json(0);
    assert_eq!((&answer["move_count"], &answer["optimal"]), (&18.into(), &true.into()));
    pegstone("verify english --moves").arg(&joined(&answer["moves"])).exits(0);
}

fn survey(board: &str) -> (usize, usize) {
    let puzzle = format!("board {board}\nstart full except 1\nmove jump-capture\ngoal one peg");
    let document = pegstone("survey").puzzle(&puzzle).json(0);
    let problems = document["problems"].as_array().unwrap();
    let solved: Vec<_> = problems.iter().filter(|problem| problem["verdict"] == "solved").collect();
    for problem in solved.iter().rev().take(4) {
        let [vacancy, finish] = ["vacancy", "finish"].map(|cell| problem[cell].as_str().unwrap());
        let with =
            format!("--with 'start full except {vacancy}' --with 'goal one peg at {finish}'");
        pegstone(&format!("verify {with} --moves '{}'", joined(&problem["moves"])))
            .puzzle(&puzzle)
            .exits(0);
    }
    (solved.len(), problems.len())
}

/// OEIS A130516.
#[test]
fn triangles_have_their_published_solvable_problems() {
    let solvable = [5, 6, 7, 8].map(|side| survey(&format!("triangle {side}")).0);
    assert_eq!(solvable, [12, 29, 27, 80]);
}

#[test]
fn on_these_boards_all_that_pass_parity_are_solvable() {
    assert_eq!(
        ["english", "french", "6x6", "9x9"].map(survey),
        [(21, 21), (10, 10), (21, 21), (105, 105)]
    );
}

#[test]
fn the_french_centre_game_leaves_two_pegs_at_best() {
    let answer = pegstone("solve french-centre --with 'goal fewest pegs'").json(0);
    assert_eq!((&answer["pegs_left"], &answer["optimal"]), (&2.into(), &true.into()));
}

/// Two pegs slide 39 cells and a third 38, in any of 116! / (39! 39! 38!) orders.
#[test]
fn a_count_over_the_graph_is_exact_beyond_128_bits() {
    let row = |lead: usize, tail: usize| format!("{}o{}\n", ".".repeat(lead), ".".repeat(tail));
    let (start, end) = (row(0, 39).repeat(2) + &row(1, 38), row(39, 0).repeat(3));
    let puzzle =
        format!("board {{\n{start}}}\nmove slide {{ o . -> . o }} right\ngoal {{\n{end}}}");
    assert_eq!(
        pegstone("count").puzzle(puzzle).json(0)["count"],
        "155921910409781273395759119625604170041310676080944000"
    );
}

/// Each row is a chain of 31 forced jumps, which interleave in 93! / 31!^3 orders.
#[test]
fn a_count_by_levels_is_exact_beyond_128_bits() {
    let (start, end) = (format!("o{}\n", "o.".repeat(31)), format!("{}o\n", ".".repeat(62)));
    let puzzle = format!(
        "board {{\n{}}}\nmove jump-capture right\ngoal {{\n{}}}",
        start.repeat(3),
        end.repeat(3)
    );
    assert_eq!(
        pegstone("count").puzzle(puzzle).json(0)["count"],
        "2080571532547465690702652742505463614012416"
    );
}

#[test]
fn a_survey_leaves_obstacles_where_they_stand() {
    let text = "piece rock \"R\"\nboard { R o o . o }\nmove jump-capture\ngoal one peg";
    let ran = pegstone("survey").puzzle(text).exits(0);
    assert!(ran.stdout.contains("1  R "), "{}", ran.stdout);
    let problems = pegstone("survey").puzzle(text).json(0)["problems"].take();
    let solved = |own: &&serde_json::Value| own["verdict"] == "solved";
    let solved = problems.as_array().unwrap().iter().filter(solved);
    let ends: Vec<_> = solved.map(|own| [&own["vacancy"], &own["finish"]]).collect();
    assert_eq!(ends, [["c1", "d1"], ["d1", "c1"]]);
}
