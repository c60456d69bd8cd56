//! Random puzzles that mix every construct of the language. Many are not valid.

use fastrand::Rng;

use super::picture;
use crate::formats::read_str;
use crate::model::Puzzle;

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

/// `X` and `O` are the stones of a game for two, and for one player pieces like any other.
const RULES: &[&str] = &[
    "{ X . -> . X }",
    "{ X . -> . X }",
    "{ X O -> . X }",
    "{ X O . -> . . X }",
    "{ X O . -> . . X } chain",
    "{ X s . -> . . X } chain straight",
    "{ X O . -> . . X } chain forced",
    "{ X . -> . X } chain",
    "{ . -> X }",
    "{ . w -> X w }",
    "{ . ? -> X ! }",
    "{ X s . -> . X s }",
    "{ X ~ . -> . ~ X }",
    "{ X . ~ w -> . ~ X w }",
    "{ . O = X -> X X % X }",
    "{ s . -> . s } repeat straight",
    "{ X O -> X X } repeat",
    "{ X k -> k X }",
    "{ X - -> k - }",
    "{ k . -> . k }",
];

/// The puzzles of these seeds, each with its text.
pub fn all(seeds: std::ops::Range<u64>, players: usize) -> impl Iterator<Item = (Puzzle, String)> {
    let texts = seeds.map(move |seed| text(&mut Rng::with_seed(seed), players == 2));
    texts.filter_map(|text| Some((read_str(&text).ok()?, text)))
}

pub fn text(rng: &mut Rng, is_game: bool) -> String {
    let (columns, rows, is_hex) = (rng.usize(3..=4), rng.usize(2..=3), rng.u8(..8) == 0);
    let cells: Vec<_> =
        (0..columns * rows).filter_map(|_| rng.choice(*b"XXOO.....k").map(char::from)).collect();
    let mut lines = vec![
        if is_game { "" } else { "piece black \"X\"\npiece white \"O\"" }.to_owned(),
        "piece king \"k\"\nany \"s\" of \"Ok\"\nany \"w\" of \"XOk-\"\ncycle \"!\" of \"XO\""
            .into(),
        "run \"~\" of \".\"\nrun \"=\" of \"O\"\nrun \"%\" of \"X\"".into(),
        if is_hex { "" } else { pick(rng, &["", "", "", "wrap", "wall a1/b1 b1/b2"]) }.into(),
        format!("board {} {}", if is_hex { "hex" } else { "" }, picture(&cells, columns, is_hex)),
    ];
    let count = rng.usize(1..=3);
    for name in &["a", "b", "c"][..count] {
        let ways = pick(rng, &["", "", "", "right", "horizontal", "down left", "leap 1 2"]);
        let tail = if is_game { ["for both", "for either"] } else { ["", "free"] }
            [usize::from(rng.u8(..5) == 0)];
        lines.push(format!("move {name} {} {ways} {tail}", pick(rng, RULES)));
    }
    let turns: [&[&str]; 3] = [
        &["a then a"],
        &["a then b", "a else b", "a or b then a"],
        &["a then b then c", "a then c else b then c", "a or b else c"],
    ];
    lines.extend(rng.bool().then(|| format!("each turn {}", pick(rng, turns[count - 1]))));
    let ban = pick(rng, BANS);
    lines.extend((rng.u8(..4) == 0).then(|| ban.to_owned()));
    for _ in 0..if is_game { rng.usize(1..=2) } else { 1 } {
        lines.push(format!("goal {}", pick(rng, if is_game { ENDINGS } else { GOALS })));
    }
    let text = lines.join("\n") + "\n";
    if is_game {
        text.to_lowercase()
    } else {
        text.replace("black", "cross").replace("white", "ring")
    }
}

const BANS: &[&str] = &[
    "never { X X X }",
    "never { k . X }",
    "never { X s X }",
    "never { . X w }",
    "never { O ~ X } right",
    "supply 4 black",
];

const GOALS: &[&str] = &[
    "no white",
    "black at a1",
    "black at column c",
    "4 black",
    "{ X X } anywhere",
    "{ X . O } anywhere right",
    "black connects left and right",
];

const ENDINGS: &[&str] = &[
    "last move",
    "last move",
    "last move loses",
    "most stones",
    "three in a line",
    "exactly three in a line loses",
    "black at row 1",
    "no empty for white",
    "four in a line",
    "{ X X X } anywhere orthogonal diagonal for both",
    "{ X X . } anywhere for both",
    "{ X O X } anywhere for either loses",
    "white connects top and bottom",
];
