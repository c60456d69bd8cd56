//! Small pieces of English.

use std::borrow::Borrow;
use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

/// A user's text with nothing in it that a terminal would act on.
pub fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars().map(|c| if c.is_control() || reorders(c) { '\u{fffd}' } else { c }).collect()
}

/// `1 peg`, `1,024 pegs`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    if count == "1" { format!("1 {noun}") } else { format!("{count} {}", plural(noun)) }
}

pub fn plural(noun: &str) -> String {
    if noun.ends_with(|c: char| c.is_ascii_alphabetic() && c != 's') {
        format!("{noun}s")
    } else {
        noun.to_owned()
    }
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// `a, b and c`, with this word before the last.
pub fn listed<T: Borrow<str>>(items: &[T], conjunction: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.borrow().to_owned(),
        [most @ .., last] => format!("{} {conjunction} {}", most.join(", "), last.borrow()),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A probability as people say it: `25%`, or `1 in 37,120`.
pub fn odds(chance: f64) -> String {
    match chance {
        ..=0.0 => "0%".to_owned(),
        ..1e-15 => format!("1 in {:.2e}", chance.recip()),
        ..0.01 => format!("1 in {}", grouped(chance.recip().round())),
        _ => format!("{}%", (chance * 1000.0).round() / 10.0),
    }
}

/// Breaks text at blanks into lines of at most `width` columns.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= width => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
