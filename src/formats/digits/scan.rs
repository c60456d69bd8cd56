//! Finds the rows of digits in what was pasted: a run, a table, or a list from a program.

use crate::diagnostic::wording::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span, Spanned};
use crate::syntax::words;

/// What separates a field from the one before, the weakest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    Nothing,
    Blank,
    Comma,
    Semicolon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Digit(char),
    MinusOne,
    Empty,
}

#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub value: Value,
    pub gap: Gap,
    pub span: Span,
}

#[derive(Default)]
pub struct Level {
    pub title: Option<String>,
    /// At least one. Each has a field that is not empty.
    pub rows: Vec<Vec<Field>>,
    /// It is a list of lists, which says where its rows end even if there is one.
    pub is_nested: bool,
}

/// Whether a line is digits, perhaps with a slip among them, and not a title.
pub fn is_row(line: &str) -> bool {
    let content = &line[content(line)];
    let digits = content.chars().filter(|&c| words::plain(c).is_ascii_digit()).count();
    let letters = content.chars().filter(|c| c.is_alphabetic()).count();
    let fields =
        content.split([',', ';', '\t', ' ', '[', ']', '"']).filter(|field| !field.is_empty());
    let cells = fields.clone().filter(|field| ["0", "1", "2", "-1"].contains(field)).count();
    let has_typo = letters <= 2 && digits > letters + 1 && content.is_ascii();
    digits > 0 && (letters == 0 || has_typo || digits > 8 * letters || 2 * cells > fields.count())
}

/// Whether a line has words, and is not a first row with a letter for a digit.
fn is_title(line: &str, next: &str) -> bool {
    let letters = line.matches(char::is_alphabetic).count();
    let is_slip = is_row(next)
        && line.trim().len() == next.trim().len()
        && line.matches(char::is_numeric).count() > letters;
    letters > 0 && !is_row(line) && !is_slip
}

/// The bytes of a line without its comment, or a program's `board = array(` before a list.
fn content(line: &str) -> std::ops::Range<usize> {
    // A spreadsheet's `#N/A` is a field, not a comment.
    let is_comment =
        |&at: &usize| line[at + 1..].starts_with([' ', '/']) || !line.contains([',', ';', '\t']);
    let marks = [line.find('#').filter(is_comment), line.find("//"), line.find("```")];
    let end = marks.into_iter().flatten().min().unwrap_or(line.len());
    let code = &line[..end];
    let assignment = code.rfind(['=', ':']).filter(|&at| code[..at].contains(char::is_alphabetic));
    let from = assignment.map_or(0, |at| at + 1);
    match code[from..].find(['[', '{']) {
        Some(list) if assignment.is_some() || code[..list].trim_end().ends_with('(') => {
            from + list..end
        }
        None if assignment.is_some()
            && code[from..].matches(|c: char| c.is_ascii_digit()).count() >= 9 =>
        {
            from..end
        }
        _ => 0..end,
    }
}

pub fn scan(file: &Spanned<&str>, diagnostics: &mut Diagnostics) -> Option<Level> {
    let rows = || file.value.lines().filter(|line| is_row(line)).map(|line| &line[content(line)]);
    // A tab is an indent, unless nothing else separates the fields.
    let has_tab_fields = rows().any(|row| row.trim().contains('\t'))
        && !rows().any(|row| row.contains([',', ';', '[']));
    let mut scanner = Scanner { has_tab_fields, ..Scanner::default() };
    let mut is_sound = true;
    let mut lines = file.lines().peekable();
    while let Some(line) = lines.next() {
        let content = line.part(content(line.value));
        let next = lines.peek().map_or("", |next| next.value);
        if scanner.level.rows.is_empty() && is_title(content.value, next) {
            let title =
                content.value.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
            scanner
                .level
                .title
                .get_or_insert_with(|| wording::printable(&title.replace('\t', " ")));
        } else if let Err(fault) = scanner.line(&content) {
            diagnostics.push(fault);
            is_sound = false;
        }
        if diagnostics.is_full() {
            break;
        }
    }
    scanner.end_row(file.span.after());
    if is_sound && scanner.level.rows.is_empty() {
        let error = Diagnostic::new(Code::BadDigits, "this level has no row of digits");
        let help = "put the digits on lines of their own, below the title if there is one";
        diagnostics.push(error.at(file.trim().span, "").help(help));
        return None;
    }
    is_sound.then_some(scanner.level)
}

#[derive(Default)]
struct Scanner {
    level: Level,
    has_tab_fields: bool,
    depth: usize,
    row: Vec<Field>,
    gap: Gap,
    /// The field that the next delimiter ends has something in it.
    is_filled: bool,
}

impl Scanner {
    fn line(&mut self, line: &Spanned<&str>) -> Result<(), Diagnostic> {
        let seen = line.chars().filter(|c| !words::is_invisible(c.value));
        let chars: Vec<_> = seen.map(|c| c.map(words::plain)).collect();
        let is_at =
            |index: usize, test: fn(char) -> bool| chars.get(index).is_some_and(|c| test(c.value));
        let (mut next, fields_before) = (0, self.row.len());
        while let Some(&Spanned { value, span }) = chars.get(next) {
            next += 1;
            match value {
                '0'..='9' => self.push(Value::Digit(value), span),
                '-' if is_at(next, |c| c == '1') => {
                    self.push(Value::MinusOne, span.to(chars[next].span));
                    next += 1;
                }
                // `1.` and `1.0`, as programs print floats.
                '.' if self.is_lone_number() => {
                    next += chars[next..].iter().take_while(|c| c.value == '0').count();
                    if is_at(next, |c| c.is_ascii_digit() || c == '.') {
                        return Err(self.stray(line, span));
                    }
                }
                ',' => self.delimit(Gap::Comma, span),
                '\t' if self.has_tab_fields => self.delimit(Gap::Comma, span),
                ';' => self.delimit(Gap::Semicolon, span),
                ' ' | '\t' | '"' | '\'' | '“' | '”' | '‘' | '’' => {
                    self.gap = self.gap.max(Gap::Blank);
                }
                '[' | '(' | '{' => {
                    self.end_row(span);
                    self.depth += usize::from(value == '[');
                    self.level.is_nested |= self.depth > 1;
                }
                ']' | ')' | '}' => {
                    self.end_row(span);
                    self.depth = self.depth.saturating_sub(usize::from(value == ']'));
                }
                _ => {
                    let word = chars[next..].iter().take_while(|c| c.value.is_alphabetic()).last();
                    return Err(self.stray(line, word.map_or(span, |last| span.to(last.span))));
                }
            }
        }
        // A list that is printed one number a line goes on to its `]`.
        let is_one_number =
            self.row.len() == fields_before + 1 && (fields_before > 0 || !self.is_filled);
        if !(self.depth > 0 && is_one_number) {
            self.end_row(line.span.after());
        }
        Ok(())
    }

    fn is_lone_number(&self) -> bool {
        let stands_alone =
            self.row.last().is_some_and(|last| self.row.len() == 1 || last.gap != Gap::Nothing);
        self.gap == Gap::Nothing && self.is_filled && stands_alone
    }

    fn push(&mut self, value: Value, span: Span) {
        self.row.push(Field { value, gap: std::mem::take(&mut self.gap), span });
        self.is_filled = true;
    }

    fn delimit(&mut self, gap: Gap, span: Span) {
        if !self.is_filled {
            self.push(Value::Empty, span);
        }
        self.gap = gap;
        self.is_filled = false;
    }

    fn end_row(&mut self, span: Span) {
        if !self.is_filled && !self.row.is_empty() {
            self.push(Value::Empty, Span { end: span.start, ..span });
        }
        let row = std::mem::take(&mut self.row);
        if row.iter().any(|field| field.value != Value::Empty) {
            self.level.rows.push(row);
        }
        (self.gap, self.is_filled) = (Gap::Nothing, false);
    }

    fn stray(&mut self, line: &Spanned<&str>, span: Span) -> Diagnostic {
        let found = &line.value[span.start - line.span.start..span.end - line.span.start];
        self.end_row(span);
        Diagnostic::new(
            Code::BadDigits,
            format!("{} has no place in a level of digits", quote(found)),
        )
        .at(span, "")
        .help("0 is empty, 1 a peg, and 2 or -1 no cell; only a title above the rows has words")
    }
}
