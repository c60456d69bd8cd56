//! The fuzz targets on seeded inputs: sound files with a few slips, and random puzzles.

use fastrand::Rng;

use crate::bundled;
use crate::formats::{self, Format};

const SLIPS: [&str; 24] = [
    "",
    " ",
    "\n",
    "\t",
    "\r",
    "{",
    "}",
    "\"",
    "#",
    "-",
    ".",
    "o",
    "X",
    "0",
    "1",
    "2",
    ",",
    "[",
    "]",
    ")",
    "\\",
    "é",
    "\u{1b}",
    "99999999999999999999",
];

fn mutated(rng: &mut Rng, text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..rng.usize(1..4) {
        let start = text.floor_char_boundary(rng.usize(..=text.len()));
        let end = text.floor_char_boundary(start + rng.usize(..3));
        text.replace_range(start..end, SLIPS[rng.usize(..SLIPS.len())]);
    }
    text
}

#[test]
fn damaged_files_are_refused_or_survive_every_round_trip() {
    let mut rng = Rng::with_seed(1);
    let mut samples = vec![
        "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,12\n-1\n2,Renju\n".to_owned(),
        "(;GM[4]SZ[9]AB[aa:bb]AW[dd]PL[W];W[ee](;B[ff])(;B[gg]))".to_owned(),
        "Level\n[[-1,1,2],\n [1,0,1],\n [1,1,1]]".to_owned(),
        "2\nOne\n#oo#\noo.o\n#oo#\n\n; Two\n  a b c\n1 X X O\n2 X X X\n4x1:PPHO".to_owned(),
        "[Event \"Final\"]\n[Size \"9\"]\n\n1. e5 d4 {good} 2. c3 (2. a1) 1-0".to_owned(),
        "; 1\n#####\n#@$.#\n#####\nTitle: One\n\n5#|#p-b.#|2(3#)".to_owned(),
    ];
    for (_, text) in bundled::all() {
        let puzzle = formats::read_str(text).unwrap();
        let all = [Format::Puzzle, Format::Ron, Format::Digits, Format::Sgf];
        samples.extend(all.into_iter().filter_map(|format| formats::convert(&puzzle, format).ok()));
    }
    for sample in &samples {
        for _ in 0..25 {
            super::read("sample", mutated(&mut rng, sample).as_bytes());
        }
        super::start(format!("gomoku\n{}", mutated(&mut rng, sample)).as_bytes());
    }
}

#[test]
fn random_puzzles_survive_every_round_trip() {
    let mut rng = Rng::with_seed(2);
    let mut sound = 0;
    for _ in 0..400 {
        let (is_hex, is_line) = (rng.bool(), rng.bool());
        let symbols = if is_line { ['x', 'o', '.', '.', '-'] } else { ['o', 'T', '.', 'o', '-'] };
        let width = rng.usize(1..6);
        let mut lines = vec![format!("board {}{{", if is_hex { "hex " } else { "" })];
        for row in 0..rng.usize(1..6) {
            let cells: String = (0..width).flat_map(|_| [symbols[rng.usize(..5)], ' ']).collect();
            lines.push(" ".repeat(usize::from(is_hex) * (row % 2)) + &cells);
        }
        let choices: &[&[&str]] = if is_line {
            &[
                &["move place-stone"],
                &["goal 4 in a line", "goal five in a row"],
                &["", "turn white"],
            ]
        } else {
            &[
                &["piece toad \"T\""],
                &["move jump-capture", "move hop { T o . -> . o T } left up-right"],
                &["goal fewest pegs", "goal 2 toads", "goal reach 2", "goal one peg at 1 or 2"],
                &["", "holes from 0", "origin bottom-left", "puzzle \"\\\"]\\\\\""],
            ]
        };
        lines.push("}".to_owned());
        lines.extend(choices.iter().map(|options| options[rng.usize(..options.len())].to_owned()));
        let text = lines.join("\n");
        sound += usize::from(formats::read_str(&text).is_ok());
        super::read("random.puzzle", text.as_bytes());
    }
    assert!(sound > 250, "only {sound} were sound");
}

#[test]
fn damaged_answers_and_positions_cause_no_panic() {
    let mut rng = Rng::with_seed(3);
    let answer = include_str!("../../tests/saved/answer-1.ron");
    for _ in 0..300 {
        super::verify(format!("cross\n{}", mutated(&mut rng, answer)).as_bytes());
        let lines = mutated(&mut rng, "a1 b2\r\n[[1,0,2],[0,1,0],[0,2,0]]\n[\"a1\"]");
        super::positions(format!("tic-tac-toe\n{lines}").as_bytes());
    }
}
