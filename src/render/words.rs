//! Small pieces of English.

use std::fmt::Display;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub use crate::diagnostic::wording::{list, plural, printable};

/// `1 peg`, `1,024 pegs`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = grouped(count);
    if count == "1" { format!("1 {noun}") } else { format!("{count} {}", plural(noun)) }
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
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

/// Breaks text into lines of about `width` columns: at blanks or, where there are too few, within
/// a chain of jumps or between wide characters.
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= width => line.extend([" ", word]),
            _ if word.width() <= width => lines.push(word.to_owned()),
            _ => {
                lines.push(String::new());
                for part in word.split_inclusive(|c: char| c == '-' || c.width() == Some(2)) {
                    match lines.last_mut() {
                        Some(line) if line.is_empty() || line.width() + part.width() <= width => {
                            line.push_str(part);
                        }
                        _ => lines.push(part.to_owned()),
                    }
                }
            }
        }
    }
    lines
}
