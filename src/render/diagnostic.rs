//! The lines that a diagnostic points at, as miette takes them and draws them.
//!
//! miette panics on a label far into a line, counts columns in bytes and passes escape characters
//! on. So it is given only excerpts, cut short and made safe, each with its true place.

use std::fmt;
use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents, ThemeCharacters,
};

use crate::diagnostic::wording::visible;
use crate::diagnostic::{Diagnostics, Label, Location, Source};

/// How much of a long line is shown before its first label, and from there on.
const CONTEXT: (usize, usize) = (80, 100);

/// The excerpts of one diagnostic. Offsets count through them all, one after another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Excerpts(Vec<Excerpt>);

/// A line, with the labels that share it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    file: String,
    /// That of its first label.
    location: Location,
    offset: usize,
    line: String,
    marks: Vec<(Range<usize>, String)>,
}

impl Excerpts {
    pub fn new(all: &Diagnostics, labels: &[Label]) -> Self {
        let (mut excerpts, mut offset) = (Vec::new(), 0);
        let mut waiting: Vec<_> = labels.iter().collect();
        while let Some(&first) = waiting.first() {
            let Some(source) = all.source(first.span) else { break };
            let window = window(&source.text, first.span.start);
            let shares = |label: &&Label| {
                let start = label.span.start;
                *label == first
                    || (label.span.source == first.span.source
                        && (window.start..=window.end).contains(&start))
            };
            let sharing: Vec<_> = waiting.extract_if(.., |label| shares(label)).collect();
            let excerpt = Excerpt::new(source, window, &sharing, offset);
            offset += excerpt.line.len() + 1;
            excerpts.push(excerpt);
        }
        Self(excerpts)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn spans(&self) -> impl Iterator<Item = LabeledSpan> {
        self.0.iter().flat_map(|excerpt| &excerpt.marks).map(|(bytes, remark)| {
            let remark = Some(remark.clone()).filter(|remark| !remark.is_empty());
            LabeledSpan::new_with_span(remark, bytes.clone())
        })
    }

    /// A styled box for each excerpt, line by line.
    pub fn draw(&self, is_ascii: bool) -> Vec<String> {
        let mut theme = GraphicalTheme::unicode();
        if is_ascii {
            theme.characters = ThemeCharacters::ascii();
        }
        let corner = theme.characters.ltop;
        let mut report = String::new();
        let handler = GraphicalReportHandler::new_themed(theme).with_context_lines(0);
        let _ = handler.render_report(&mut report, self);
        let boxes = report.lines().skip_while(|line| !line.contains(corner));
        boxes.map(|line| line.trim_end().to_owned()).collect()
    }
}

/// The bytes that are shown of the line that holds `at`.
fn window(text: &str, at: usize) -> Range<usize> {
    let at = text.floor_char_boundary(at);
    let before = text[..at].chars().rev().take(CONTEXT.0 + 1).take_while(|&c| c != '\n');
    let after = text[at..].chars().take(CONTEXT.1).take_while(|&c| c != '\n');
    at - before.map(char::len_utf8).sum::<usize>()..at + after.map(char::len_utf8).sum::<usize>()
}

impl Excerpt {
    fn new(source: &Source, window: Range<usize>, labels: &[&Label], offset: usize) -> Self {
        let text = &source.text;
        let ellipsis =
            |beyond: Option<char>| if beyond.is_some_and(|c| c != '\n') { "…" } else { "" };
        let up_to = |end: usize| {
            let end = text.floor_char_boundary(end.clamp(window.start, window.end));
            let shown =
                text[window.start..end].chars().map(|c| if c == '\t' { c } else { visible(c) });
            ellipsis(text[..window.start].chars().next_back())
                .chars()
                .chain(shown)
                .collect::<String>()
        };
        let place = |at: usize| offset + up_to(at).len();
        let mark = |label: &&Label| {
            let (start, end) = (label.span.start, label.span.end.max(label.span.start));
            (place(start)..place(end), label.text.clone())
        };
        Self {
            file: source.name.clone(),
            location: source.locate(labels[0].span.start),
            offset,
            // Without the blank, an empty label at the very end would be lost.
            line: up_to(window.end) + ellipsis(text[window.end..].chars().next()) + " ",
            marks: labels.iter().map(mark).collect(),
        }
    }
}

/// A span across two excerpts cannot be read, which keeps their boxes apart.
impl SourceCode for Excerpts {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |excerpt: &&Excerpt| {
            excerpt.offset <= span.offset()
                && span.offset() + span.len() <= excerpt.offset + excerpt.line.len()
        };
        let Excerpt { file, location, offset, line, .. } =
            self.0.iter().find(holds).ok_or(MietteError::OutOfBounds)?;
        Ok(Box::new(MietteSpanContents::new_named(
            file.clone(),
            line.as_bytes(),
            (*offset, line.len()).into(),
            location.line - 1,
            location.column - 1,
            1,
        )))
    }
}

/// A diagnostic with no words of its own, so that miette draws the boxes alone.
impl miette::Diagnostic for Excerpts {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.spans()))
    }
}

impl fmt::Display for Excerpts {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Excerpts {}
