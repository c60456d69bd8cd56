//! Turns the ways in which people write lists of moves into the plain one.
//!
//! Each move starts at the same byte as before, so that an error can point at what was typed.

use std::borrow::Cow;
use std::ops::Range;

use super::word::{clip, is_cell_name, is_number};
use crate::model::{Origin, Point, Puzzle, Xy};

const ARROWS: [&str; 9] = ["-->", "->", "=>", "→", "⇒", "⟶", "×", ">", "-"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    /// A cell or a hole.
    Stop,
    /// What joins two stops.
    Link,
    /// A blank, a comma, a move's number.
    Gap,
    Other,
}

/// The plain text, or the bytes of a pair that is no cell and why.
pub fn plain<'a>(
    puzzle: &Puzzle,
    text: &'a str,
    only_stones: bool,
) -> Result<Cow<'a, str>, (Range<usize>, String)> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || byte == b' ' || byte == b',';
    if only_stones && puzzle.xy().is_none() && text.bytes().all(is_plain) {
        return Ok(Cow::Borrowed(text));
    }
    let (mut plain, mut at) = (String::with_capacity(text.len()), 0);
    // The last token that was no gap, and a link that waits for its second stop.
    let (mut last, mut link) = (Token::Gap, None::<Range<usize>>);
    let mut is_apart = true;
    while at < text.len() {
        let rest = &text[at..];
        let pair = puzzle.xy().zip(pair(rest));
        let (token, length) = match pair {
            Some((_, (_, length))) => (Token::Stop, length),
            None => token(
                rest,
                puzzle,
                last == Token::Stop && link.is_none() && !only_stones,
                is_apart && link.is_none(),
            ),
        };
        let bytes = at..at + length;
        at = bytes.end;
        match token {
            Token::Gap => is_apart = true,
            Token::Link => (link, is_apart) = (Some(bytes), false),
            Token::Stop | Token::Other => {
                match link.take() {
                    Some(_) if token == Token::Stop => plain.push('-'),
                    Some(link) => place(&mut plain, link.start, &text[link]),
                    None => {}
                }
                let is_joined = !is_apart || plain.ends_with('-');
                let word = match pair {
                    Some((xy, (numbers, _))) => {
                        cell(puzzle, xy, numbers).map(Cow::Owned).ok_or_else(|| {
                            (
                                bytes.clone(),
                                format!("{} is not on this board", clip(&text[bytes.clone()])),
                            )
                        })?
                    }
                    None => Cow::Borrowed(&text[bytes.clone()]),
                };
                place(&mut plain, if is_joined { 0 } else { bytes.start }, &word);
                (last, is_apart) = (token, false);
            }
        }
    }
    if let Some(link) = link {
        place(&mut plain, link.start, &text[link]);
    }
    Ok(Cow::Owned(plain))
}

/// Adds a word, with blanks before it if the text is still short of `start`.
fn place(plain: &mut String, start: usize, word: &str) {
    plain.extend(std::iter::repeat_n(' ', start.saturating_sub(plain.len())));
    plain.push_str(word);
}

/// What `rest` starts with, and its length.
fn token(rest: &str, puzzle: &Puzzle, may_link: bool, starts_move: bool) -> (Token, usize) {
    let length = |text: &str, test: fn(char) -> bool| text.find(|c| !test(c)).unwrap_or(text.len());
    let letters = length(rest, char::is_alphabetic);
    let atom = letters + length(&rest[letters..], |c| c.is_ascii_digit());
    let (word, after) = rest.split_at(atom);
    let first = rest.chars().next().unwrap_or(' ');
    let name = if starts_move || rest.starts_with('+') {
        length(rest, |c| c.is_alphanumeric() || "-_+".contains(c))
    } else {
        0
    };
    let is = |words: &[&str]| words.iter().any(|own| own.eq_ignore_ascii_case(word));
    if name > 0 && rest[name..].starts_with(':') && !is_number(&rest[..name]) {
        (Token::Other, name + 1)
    } else if let Some(arrow) = ARROWS.iter().find(|arrow| may_link && rest.starts_with(**arrow)) {
        (Token::Link, arrow.len())
    } else if may_link && is(&["to", "over", "x"]) {
        (Token::Link, atom)
    } else if may_link && !starts_move && "xX".contains(first) {
        (Token::Link, 1)
    } else if is_number(word) && starts_move && after.starts_with(['.', ')', ':']) {
        (Token::Gap, atom + 1)
    } else if is_number(word) || is_cell_name(word) {
        (Token::Stop, atom)
    } else if starts_move && is(&["from"]) {
        (Token::Gap, atom)
    } else if rest.starts_with("[(") && !puzzle.has_two_players()
        || (first == '[' && puzzle.xy().is_none())
    {
        (Token::Other, rest.find(']').map_or(rest.len(), |close| close + 1))
    } else if first == '/' {
        (Token::Other, 1 + length(&rest[1..], |c| c.is_alphanumeric() || c == '-'))
    } else if first.is_whitespace()
        || ",;.".contains(first)
        || (puzzle.xy().is_some() && "()[]".contains(first))
    {
        (Token::Gap, first.len_utf8())
    } else {
        (Token::Other, atom.max(first.len_utf8()))
    }
}

/// The numbers of `7,7` or `7, 7` at the start of a text, and their length.
fn pair(text: &str) -> Option<([usize; 2], usize)> {
    let number = |text: &str| {
        let digits = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        Some((text[..digits].parse().ok()?, digits))
    };
    let (x, length) = number(text)?;
    let rest = text[length..].trim_start_matches(' ').strip_prefix(',')?.trim_start_matches(' ');
    let (y, length) = number(rest)?;
    Some(([x, y], text.len() - rest.len() + length))
}

/// Whether the word that starts a text is the first number of a pair.
pub fn starts_with_pair(text: &str) -> bool {
    pair(text.trim_start_matches(['(', '[', ' '])).is_some()
}

fn cell(puzzle: &Puzzle, Xy { origin, first }: Xy, [x, y]: [usize; 2]) -> Option<String> {
    let (board, column, y) = (puzzle.board(), x.checked_sub(first)?, y.checked_sub(first)?);
    let row = if origin == Origin::TopLeft { y } else { (board.rows() - 1).checked_sub(y)? };
    board.cell_at(Point { row, column }).map(|cell| board.name(cell))
}
