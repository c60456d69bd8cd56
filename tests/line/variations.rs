//! `convert --to sgf --answer`.

use pegstone::{Puzzle, Status};

use crate::run::pegstone;

/// Each way from the root to a leaf, as a record without variations. The first is the main line.
fn games(tree: &str) -> Vec<String> {
    let (mut games, mut game, mut forks, mut is_leaf) = (vec![], String::new(), vec![], false);
    for symbol in tree.chars() {
        match symbol {
            '(' => forks.push(game.len()),
            ')' => {
                games.extend(is_leaf.then(|| format!("({game})")));
                game.truncate(forks.pop().unwrap());
            }
            _ => game.push(symbol),
        }
        is_leaf = symbol == '(' || (is_leaf && symbol != ')');
    }
    games
}

#[test]
fn every_variation_is_a_game_that_the_winner_wins() {
    let fork = "--after 'f8 a1 g8 a3 h7 a5 h6 o1'";
    for (position, exit, least) in [
        ("renju-fours".to_owned(), 0, 1),
        ("renju-trap".to_owned(), 0, 1),
        (format!("gomoku {fork}"), 0, 1),
        (format!("caro {fork}"), 0, 1),
        ("gomoku --after 'f8 a1 g8 a3 h7 a5 h6 o1 h8'".to_owned(), 1, 2),
    ] {
        let solved = pegstone(&format!("solve {position} --save a.ron --format json")).exits(exit);
        let tree =
            solved.then(&format!("convert {position} --to sgf --answer a.ron")).exits(0).stdout;
        let games: Vec<_> = games(&tree).iter().map(|game| Puzzle::parse(game).unwrap()).collect();
        assert!(games.len() >= least, "{tree}");
        let result = games[0].evaluate().status;
        assert!(matches!(result, Status::Won(_)), "{tree}");
        assert!(games.iter().all(|game| game.evaluate().status == result), "{tree}");
        let answer: serde_json::Value = serde_json::from_str(&solved.stdout).unwrap();
        let main: Vec<String> = serde_json::from_value(answer["moves"].clone()).unwrap();
        assert!(Puzzle::parse(&tree).unwrap().played().ends_with(&main), "{tree}");
    }
}

#[test]
fn an_answer_must_be_a_strategy_for_this_game() {
    let solved = pegstone("solve renju-fours --save a.ron").exits(0);
    solved.then("convert renju-trap --to sgf --answer a.ron").exits(2).says("no answer to this");
    solved.then("convert renju-fours --to ron --answer a.ron").exits(2).says("only SGF");
    let small = "gomoku --with 'board 5 x 1'";
    let drawn = pegstone(&format!("solve {small} --save a.ron")).exits(1);
    drawn.then(&format!("convert {small} --to sgf --answer a.ron")).exits(2).says("no strategy");
}
