//! `count`, `survey` and `generate`.

use serde_json::json;

use crate::run::pegstone;

#[test]
fn count_gives_solutions_positions_and_the_chance() {
    let puzzle = "board { . o o . o }\nmove jump-capture\ngoal one peg";
    pegstone("count --chance").puzzle(puzzle).exits(0).prints(
        "
1 solution.
3 winning positions, up to symmetry.
The chance that random play solves it is 50%.
",
    );
    pegstone("count triangle").exits(0).says("29,760 solutions.");
    assert_eq!(pegstone("count triangle").json(0)["count"], "29760");
    assert_eq!(pegstone("count french-centre").json(1)["count"], "0");
}

#[test]
fn survey_lists_each_problem_with_its_moves() {
    pegstone("survey triangle").exits(0).says("17 problems: 12 solvable and 5 unsolvable.");
    let document = pegstone("survey triangle").json(0);
    let first = &document["problems"][0];
    let heading = ["vacancy", "finish", "verdict"].map(|field| first[field].clone());
    assert_eq!(heading, [json!("a1"), json!("a1"), json!("solved")]);
    assert_eq!(first["moves"].as_array().unwrap().len(), 13);
}

#[test]
fn a_generated_level_is_a_file_that_names_its_seed() {
    let level = pegstone("generate english --pegs 8 --difficulty easy").exits(0).stdout;
    let flags = level.lines().next().unwrap().strip_prefix("# Generated with ").unwrap();
    pegstone(&format!("generate english {flags}")).exits(0).prints(&level);
    let document = pegstone("solve -").stdin(&level).json(0);
    assert_eq!(document["moves"].as_array().unwrap().len(), 7);
}
