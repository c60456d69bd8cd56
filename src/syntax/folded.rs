//! The text as the grammar sees it, and the way back to the text as it was typed.

use std::ops::Range;

use super::words;
use crate::diagnostic::Spanned;

pub struct Folded<'a> {
    pub text: String,
    typed: Spanned<&'a str>,
    /// Offsets in `text` and in `typed` from which the two run in step, in rising order.
    anchors: Vec<(usize, usize)>,
}

impl<'a> Folded<'a> {
    pub fn new(typed: &Spanned<&'a str>) -> Self {
        let mut text = String::with_capacity(typed.value.len());
        let mut anchors = vec![(0, 0)];
        for (at, c) in typed.value.char_indices() {
            let before = text.len();
            match c {
                '\t' | '\u{200b}' | '\u{feff}' => text.push(' '),
                // Folding must not change where a string ends.
                '＂' | '＼' => text.push(c),
                _ if words::is_invisible(c) => text.extend(text.ends_with('\\').then_some(c)),
                _ => text.extend(words::plain(c).to_lowercase()),
            }
            if text.len() - before != c.len_utf8() {
                anchors.push((text.len(), at + c.len_utf8()));
            }
        }
        Self { text, typed: typed.clone(), anchors }
    }

    /// What was typed for these bytes, with the invisible characters that follow it.
    pub fn typed(&self, bytes: Range<usize>) -> Spanned<&'a str> {
        self.typed.part(self.offset(bytes.start)..self.offset(bytes.end))
    }

    fn offset(&self, offset: usize) -> usize {
        let (own, typed) = self.anchors[self.anchors.partition_point(|at| at.0 <= offset) - 1];
        typed + (offset - own)
    }
}
