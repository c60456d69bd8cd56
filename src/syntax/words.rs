//! The language's vocabulary, and the characters that keyboards type for it.

use super::Keyword;
use crate::model::Direction::{self, Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};

pub const NUMBERS: [&str; 12] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

/// The words for several directions, the larger sets first.
pub const DIRECTION_SETS: [(&str, &[Direction]); 4] = [
    ("orthogonal", &[Right, Down, Left, Up]),
    ("diagonal", &[DownRight, DownLeft, UpLeft, UpRight]),
    ("horizontal", &[Right, Left]),
    ("vertical", &[Down, Up]),
];

/// Frozen: a word that joins the language is known by its place.
const OTHER_WORDS: &str = "at black bottom-left diamond double-four double-three empty exactly \
    except fewest from full hex hexagon in jump-capture line none or overline peg pegs \
    place-stone reach row top-left triangle white";

/// The ASCII character that a word processor or an input method put `c` in place of.
pub fn plain(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(c) - 0xfee0).unwrap_or(c),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => '-',
        '、' => ',',
        '\t' | '\n' => c,
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}

/// Characters that take no room, which pasting leaves behind.
pub fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}'
    )
}

/// A word as the language compares it.
pub fn fold(word: &str) -> String {
    word.chars().filter(|&c| !is_invisible(c)).map(plain).flat_map(char::to_lowercase).collect()
}

/// Digits or a number word. A number too large to hold is as large as can be.
pub fn number(word: &str) -> Option<usize> {
    if !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Some(word.parse().unwrap_or(usize::MAX));
    }
    NUMBERS.iter().position(|&name| name == word).map(|index| index + 1)
}

pub fn directions(word: &str) -> Option<Vec<Direction>> {
    let single = Direction::ALL.into_iter().find(|direction| direction.name() == word);
    let set = || DIRECTION_SETS.iter().find(|(name, _)| *name == word).map(|(_, set)| set.to_vec());
    single.map(|direction| vec![direction]).or_else(set)
}

pub fn direction_words() -> impl Iterator<Item = &'static str> {
    DIRECTION_SETS.iter().map(|&(name, _)| name).chain(Direction::ALL.map(Direction::name))
}

/// Whether the language uses this word, so that an author cannot.
pub fn is_reserved(word: &str) -> bool {
    let mut words = NUMBERS.into_iter().chain(direction_words()).chain(OTHER_WORDS.split(' '));
    words.any(|own| own == word) || Keyword::named(word).is_some_and(Keyword::is_reserved)
}
