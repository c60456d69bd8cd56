//! Harmless changes to a puzzle's text leave its task as it was.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{SHORTEST, budget, is_valid, mixtures, seeds, task};
use crate::answer::{Proof, SavedAnswer};
use crate::formats::read_str;
use crate::model::{Puzzle, brute};
use crate::search::{count, solve, survey};

/// All that an engine may ask, without the order of the operators.
fn essence(puzzle: &Puzzle) -> (String, BTreeSet<String>) {
    let task = task(puzzle);
    let operators = task.operators.iter().map(|own| {
        let link = own.counting.is_chain().then_some(own.ends);
        format!("{:?}", (own.side, own.manner, own.counting, link, &own.effects))
    });
    let (start, goal) = (task.start.contents(), task.goal());
    let rest =
        (task.kind_count(), start, &task.held, goal, &task.endings, &task.nevers, &task.supplies);
    let turns = (task.has_parts(), task.has_plain_turns(), puzzle.line_race());
    (format!("{rest:?} {turns:?}"), operators.collect())
}

fn respell(text: &str, rng: &mut Rng) -> Option<String> {
    let rule =
        rng.choice(text.lines().filter(|line| line.starts_with("move")).collect::<Vec<_>>())?;
    let ((head, rest), owner) =
        (rule.split_once(" { ")?, if text.contains(" for ") { "for both" } else { "" });
    let ((before, rest), is_free_form) = (rest.split_once(" -> ")?, !text.contains("each turn"));
    let (after, tail) = rest.split_once(" } ")?;
    let with = |rules: &str| text.replace(rule, rules);
    let moves_a_piece = tail.contains("chain") || tail.contains("repeat");
    let idle = |words| format!("piece spare \"z\"\nmove idle {{ z . -> . z }} {words} {owner}\n");
    Some(match rng.u8(..10) {
        0 => format!("piece spare \"z\"\n{text}"),
        1 if is_free_form => idle(rng.choice(["", "chain", "chain forced", "repeat"])?) + text,
        2 if !moves_a_piece => with(&format!("{head} {{ {before} ? -> {after} ? }} {tail}")),
        3 if owner.is_empty() && !moves_a_piece && before.matches('X').count() == 1 => {
            let [before, after] = [before, after].map(|side| side.replace('X', "p"));
            with(&format!("any \"p\" of \"X\"\n{head} {{ {before} -> {after} }} {tail}"))
        }
        4 if tail.contains("horizontal") && !moves_a_piece => {
            with(&["left", "right"].map(|way| rule.replace("horizontal", way)).join("\n"))
        }
        5 if is_free_form && !moves_a_piece => {
            with(&format!("{rule}\n{}", rule.replace(head, "move again")))
        }
        6 if !is_free_form => {
            let start = rng.choice(["idle else", "idle then a or", "idle or"])?;
            idle("") + &text.replace("each turn", &format!("each turn {start}"))
        }
        7 if !is_free_form => idle("") + &text.replace("each turn a ", "each turn a then idle "),
        8 => format!(
            "piece spare \"z\"\n{}\n{text}",
            rng.choice(["never { z z }", "supply 1 spare"])?
        ),
        9 if !owner.is_empty() => {
            format!("piece spare \"z\"\n{text}goal {{ z z }} anywhere for both\n")
        }
        _ => return None,
    })
}

#[test]
fn a_respelt_puzzle_has_the_same_task() {
    let (rng, mut compared) = (&mut Rng::with_seed(0), 0);
    for (puzzle, text) in [1, 2].into_iter().flat_map(|players| mixtures::all(seeds(300), players))
    {
        let respelt = (0..3).filter_map(|_| respell(&text, rng));
        for (other, respelt) in respelt.filter_map(|own| Some((read_str(&own).ok()?, own))) {
            assert_eq!(essence(&other), essence(&puzzle), "{text}\n{respelt}");
            compared += 1;
        }
    }
    assert!(compared > 200, "{compared}");
}

#[test]
fn pieces_that_behave_alike_are_one_kind() {
    let pegs = |row: &str, rule: &str| {
        read_str(&format!(
            "piece pin \"OR\"\nany \"p\" of pin\nany \"q\" of pin\nboard {{ {row} }}\nmove {rule}\ngoal one pin"
        ))
    };
    let [one, two] =
        ["O O . O . O", "O R . R . O"].map(|row| pegs(row, "jump { p q . -> . . p }").unwrap());
    assert_eq!(essence(&one), essence(&two));
}

#[test]
fn a_line_is_a_line_however_it_is_spelt() {
    const DRAWN: &str = "goal { x x x x } anywhere orthogonal diagonal";
    let game =
        |rules: &str, goals: &str| read_str(&format!("board 5 x 5\n{rules}\n{goals}")).unwrap();
    let usual = game("move place-stone", "goal four in a line");
    let [black, white] =
        [format!("{DRAWN} for black"), format!("{DRAWN} for white").replace('x', "o")];
    for (rules, goals) in [
        ("move place-stone", "goal four in a line\ngoal five in a line"),
        ("move place-stone", &format!("{DRAWN} for both")),
        ("move place-stone", &format!("{white}\n{black}")),
        ("move place-stone\nsupply 25 black\neach turn place-stone", "goal four in a line"),
    ] {
        assert_eq!(essence(&game(rules, goals)), essence(&usual), "{rules}\n{goals}");
    }
    for (rules, goals) in [
        ("move place-stone", "goal { x x x x } anywhere for both"),
        ("move place-stone", &black),
        ("move place-stone", &format!("{DRAWN} for either")),
        ("move place-stone", &format!("{DRAWN} for both loses")),
        ("move place-stone", "goal exactly four in a line\ngoal five in a line loses"),
        ("move place-stone", "goal four in a line\ngoal { x . x } anywhere for both"),
        ("move place-stone\nsupply 5 black", "goal four in a line"),
        ("move place-stone\nnever { x o x }", "goal four in a line"),
        ("move place-stone\neach turn place-stone then place-stone", "goal four in a line"),
    ] {
        let other = game(rules, goals);
        assert_eq!(other.line_race(), None, "{rules}\n{goals}");
        assert_ne!(essence(&other).0, essence(&usual).0, "{rules}\n{goals}");
    }
}

#[test]
fn pieces_that_only_stand_in_the_way_are_walls() {
    let rows = ["- o o o -", "o o o o o", "o o . o o", "o o o o o", "- o o o -"].join("\n");
    let counted = |rows: &str, more: &str| {
        let goal = rows.replace('.', "x").replace('o', ".").replace('x', "o");
        let text = format!(
            "board {{\n{rows}\n}}\nmove jump-capture orthogonal diagonal\ngoal {{\n{goal}\n}}\n{more}"
        );
        let (puzzle, budget) = (read_str(&text).unwrap(), budget());
        let count = count(&puzzle, false, &budget).unwrap();
        let any_peg = text.split("goal").next().unwrap().to_owned() + "goal one peg\n" + more;
        let problems = survey(&read_str(&any_peg).unwrap(), false, &budget).unwrap().0;
        (count.solutions, count.winning_positions, problems.len())
    };
    let usual = counted(&rows, "");
    assert_ne!(usual.0, 0_u8.into());
    assert_eq!(counted(&rows.replace('-', "R"), "piece rock \"R\""), usual);
}

#[test]
fn a_piece_may_stand_for_the_empty_cell() {
    let mut compared = 0;
    for (puzzle, text) in mixtures::all(seeds(400), 1) {
        // A number of pieces would count the new one too.
        let respelt = format!("piece floor \"_\"\n{}", text.replace('.', "_"));
        let Some(other) = read_str(&respelt).ok().filter(|_| !text.contains("goal 4")) else {
            continue;
        };
        let Some(fewest) = brute::fewest_moves(&puzzle, 400) else { continue };
        let answer = solve(&other, SHORTEST(), &budget());
        assert_eq!(answer.optimal.then(|| other.move_count(&answer.moves)), fewest, "{respelt}");
        let is_checked = is_valid(&other, &SavedAnswer::new(&other, &answer));
        assert!(is_checked || answer.proof == Some(Proof::Exhaustion), "{respelt}{answer:?}");
        let counts =
            [&puzzle, &other].map(|own| count(own, false, &budget()).map(|it| it.solutions));
        assert_eq!(counts[0], counts[1], "{respelt}");
        compared += 1;
    }
    assert!(compared > 50, "{compared}");
    for usual in [
        "piece tile \"123\"\nany \"n\" of tile\nboard {\n3 1\n. 2\n}\nmove go { n . -> . n }\ngoal {\n1 2\n3 .\n}",
        "board { o o . o }\nmove go { o o . -> . . o }\ngoal { . o . . }",
        "piece man \"@\"\npiece box \"$\"\nboard { @ . $ . }\nmove walk { @ . -> . @ }\nmove push { @ $ . -> . @ $ }\ngoal box at d1",
    ] {
        let respelt = format!("{}\npiece floor \"_\"", usual.replace('.', "_"));
        let [usual, respelt] = [usual, &respelt].map(|own| essence(&read_str(own).unwrap()));
        assert_eq!(respelt, usual);
    }
}
