//! Sorts the lines of a file of pictures into rows and the rest.
//!
//! A line that looks like a row stays one, unless the lines around it show that it cannot be.

use std::collections::HashSet;
use std::ops::Range;

use super::line::{self, Known, symbols};
use crate::compile::convention::is_conventional;
use crate::compile::layout::{is_border, is_header};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Row,
    /// Brackets or a border, which belong to the rows around them.
    Frame,
    Words,
    /// The number of levels, or a level's number or size.
    Count,
    Comment,
    Blank,
}

pub struct Line {
    pub bytes: Range<usize>,
    pub kind: Kind,
    /// How many symbols it has.
    pub width: usize,
}

pub struct Page {
    /// The file with blanks for its comments and a program's words.
    pub cells: String,
    pub lines: Vec<Line>,
}

impl Page {
    pub fn new(file: &str, is_known: Known) -> Self {
        let (mut cells, mut lines) = (String::new(), Vec::new());
        // A list of lists ends a level, even within a line.
        for piece in file.split_inclusive('\n').flat_map(|line| line.split_inclusive("]]")) {
            let text = piece.trim_end_matches('\n');
            let own = line::cells(text, is_known);
            let width = symbols(&own).count();
            let kind = match width {
                _ if own.trim_start().starts_with("==") && is_border(&own) => Kind::Comment,
                _ if is_border(&own) => Kind::Frame,
                0 if own.contains(['[', ']', '(', ')', '{', '}']) => Kind::Frame,
                0 if own.trim() != text.trim() => Kind::Comment,
                0 => Kind::Blank,
                _ if line::is_row(&own, is_known) => Kind::Row,
                _ => Kind::Words,
            };
            lines.push(Line { bytes: cells.len()..cells.len() + own.len(), kind, width });
            cells.extend([&own, &piece[text.len()..]]);
        }
        let mut page = Self { cells, lines };
        page.find_remarks();
        page.find_headings(is_known);
        page
    }

    pub fn text(&self, line: &Line) -> &str {
        &self.cells[line.bytes.clone()]
    }

    pub fn rows(&self, lines: Range<usize>) -> impl Iterator<Item = &Line> + Clone {
        self.lines[lines].iter().filter(|line| line.kind == Kind::Row)
    }

    /// The numbers of a line such as `2`, `2.` or `7 7`.
    pub fn numbers(&self, line: &Line) -> Option<Vec<usize>> {
        let text = self.text(line).trim_end();
        let words = text.strip_suffix(['.', ':', ')']).unwrap_or(text).split(' ');
        let number = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        words.map(number).collect::<Option<Vec<_>>>().filter(|all| all.len() <= 2)
    }

    /// `#12` and a ruler are rows only where they could be the board's.
    fn find_remarks(&mut self) {
        let is_doubtful = |line: &Line| {
            let text = self.text(line).trim();
            let is_ruler = |c| line.width > 2 && text.chars().all(|own| own == c);
            "#-*~_".chars().any(is_ruler)
                || (text.rfind('#') == Some(0) && !text.contains([',', ';', '\t']))
        };
        let sure = || self.rows(0..self.lines.len()).filter(|line| !is_doubtful(line));
        let widths: HashSet<_> = sure().map(|line| line.width).collect();
        let used: HashSet<_> = sure().flat_map(|line| symbols(self.text(line))).collect();
        let Some(&widest) = widths.iter().max() else { return };
        let fits = |line: &Line| {
            let own = || symbols(self.text(line)).map(|c| used.contains(&c));
            widths.contains(&line.width)
                || own().all(|is_used| is_used)
                || (own().any(|is_used| is_used) && (widest / 2 + 1..widest).contains(&line.width))
        };
        let is_remark = |line: &Line| line.kind == Kind::Row && is_doubtful(line) && !fits(line);
        let remarks: Vec<_> = self.lines.iter().map(is_remark).collect();
        for (line, _) in self.lines.iter_mut().zip(remarks).filter(|&(_, is_remark)| is_remark) {
            line.kind = Kind::Comment;
            self.cells.replace_range(line.bytes.clone(), &" ".repeat(line.bytes.len()));
        }
    }

    /// Goes upwards, so that each line is compared with a row that is sure to be one.
    fn find_headings(&mut self, is_known: Known) {
        let (mut below, mut rows) = (None, 0);
        let is_labelled =
            self.rows(0..self.lines.len()).any(|row| row.width > 2 && is_header(self.text(row)));
        for at in (0..self.lines.len()).rev() {
            let line = &self.lines[at];
            if line.kind != Kind::Row {
                continue;
            }
            let is_top = at == 0 || self.lines[at - 1].kind != Kind::Row;
            match below.map(|below| &self.lines[below]) {
                Some(row) if (is_top || !is_labelled) && self.is_count(line, row, rows) => {
                    self.lines[at].kind = Kind::Count;
                }
                Some(row) if is_top && self.is_name(line, row, is_known) => {
                    self.lines[at].kind = Kind::Words;
                }
                _ => (below, rows) = (Some(at), rows + 1),
            }
        }
    }

    /// Numbers that are too short to be a row above this one, or are digits where it has none.
    fn is_count(&self, line: &Line, row: &Line, rows_below: usize) -> bool {
        let Some(numbers) = self.numbers(line) else { return false };
        let is_narrow = line.width + 1 < row.width;
        if self.text(row).contains(|c: char| c.is_ascii_digit()) {
            is_narrow && (numbers[0] <= rows_below || numbers.len() > 1)
        } else {
            numbers[0] <= rows_below.max(9) && (is_narrow || !self.text(line).contains('1'))
        }
    }

    /// A short title such as `L1`, above a row that has neither its letter nor its width.
    fn is_name(&self, line: &Line, row: &Line, is_known: Known) -> bool {
        let (text, row_text) = (self.text(line), self.text(row));
        let is_new = |c: char| c.is_alphabetic() && !is_known(c) && !row_text.contains(c);
        let foreign = text.matches(|c| is_new(c) && !is_conventional(c)).count();
        let is_numbered = text.trim_start().starts_with(is_new)
            && text.trim_end().ends_with(|c: char| c.is_ascii_digit());
        let is_row = line.width == row.width
            || line::is_digits(text)
            || is_header(text)
            || line::game_id(text).is_some();
        (2 * foreign >= line.width || is_numbered) && !is_row
    }
}
