//! Small pieces of English.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

pub use crate::diagnostic::wording::{counted, grouped, list, plural, printable};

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
