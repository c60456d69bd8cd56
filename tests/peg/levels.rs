//! Generated levels.

use std::collections::HashSet;

use crate::run::pegstone;

/// The level without its opening comment, which names the seed.
fn level(arguments: &str) -> String {
    let printed = pegstone(&format!("generate {arguments}")).exits(0).stdout;
    printed.lines().filter(|line| !line.starts_with('#')).collect::<Vec<_>>().join("\n")
}

fn chance(level: &str) -> f64 {
    pegstone("count - --chance").stdin(level).json(0)["chance"].as_f64().unwrap()
}

#[test]
fn levels_differ_by_seed_and_easy_ones_are_far_easier_than_hard_ones() {
    let mut seen = HashSet::new();
    for seed in 1..=3 {
        let [easy, hard] = ["easy", "hard"].map(|difficulty| {
            level(&format!("english --pegs 10 --seed {seed} --difficulty {difficulty}"))
        });
        assert!(chance(&easy) >= 20.0 * chance(&hard), "{easy}\n{hard}");
        assert!(seen.insert(easy) && seen.insert(hard));
    }
}

#[test]
fn a_nearly_full_level_is_solvable() {
    for (puzzle, pegs) in [("english", 32), ("french", 33), ("triangle", 14)] {
        let answer =
            pegstone("solve -").stdin(level(&format!("{puzzle} --pegs {pegs} --seed 1"))).json(0);
        assert_eq!(answer["moves"].as_array().unwrap().len(), pegs - 1);
    }
}

#[test]
fn a_level_that_cannot_exist_is_a_definite_no() {
    pegstone("generate french-centre --pegs 36 --with 'goal one peg at d4'").exits(1);
    pegstone("generate --pegs 5")
        .puzzle("board {\nooo\no.o\n}\nmove jump-capture\ngoal one peg")
        .exits(1);
}
