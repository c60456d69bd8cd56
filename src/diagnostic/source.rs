use std::ops::Range;

/// A text that was read: a file, or the value of a flag. Its lines end in `\n`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
    /// More than 1 for a part of a stream.
    pub first_line: usize,
}

/// Bytes of one of the sources that a [`Diagnostics`](super::Diagnostics) holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub source: usize,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

/// A line and a column, which count characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub line: usize,
    pub column: usize,
}

impl Source {
    pub fn locate(&self, offset: usize) -> Location {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        Location {
            line: before.matches('\n').count() + self.first_line,
            column: before[line_start..].chars().count() + 1,
        }
    }
}

impl Span {
    /// The part of this span at these offsets from its start.
    pub fn part(self, bytes: Range<usize>) -> Self {
        Self { start: self.start + bytes.start, end: self.start + bytes.end, ..self }
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }

    /// The empty span where this one ends.
    pub fn after(self) -> Self {
        Self { start: self.end, ..self }
    }

    pub fn holding<T>(self, value: T) -> Spanned<T> {
        Spanned { value, span: self }
    }
}

impl<T> Spanned<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Spanned<U> {
        self.span.holding(change(self.value))
    }
}

impl<'a> Spanned<&'a str> {
    pub fn part(&self, bytes: Range<usize>) -> Self {
        self.span.part(bytes.clone()).holding(&self.value[bytes])
    }

    pub fn lines(&self) -> impl Iterator<Item = Self> + use<'a> {
        let (span, mut start) = (self.span, 0);
        self.value.split('\n').map(move |line| {
            let bytes = start..start + line.len();
            start = bytes.end + 1;
            span.part(bytes).holding(line)
        })
    }

    pub fn chars(&self) -> impl Iterator<Item = Spanned<char>> + Clone + use<'a> {
        let span = self.span;
        self.value.char_indices().map(move |(at, c)| span.part(at..at + c.len_utf8()).holding(c))
    }

    pub fn trim(&self) -> Self {
        let start = self.value.len() - self.value.trim_start().len();
        self.part(start..start + self.value.trim().len())
    }
}

impl Spanned<String> {
    pub fn as_str(&self) -> Spanned<&str> {
        self.span.holding(&self.value)
    }
}
