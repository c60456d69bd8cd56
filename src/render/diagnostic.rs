//! Diagnostics as text and as JSON.

use std::fmt;
use std::ops::Range;

use anstyle::{AnsiColor, Style};
use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceCode, SourceSpan, SpanContents,
};
use serde::Serialize;

use crate::diagnostic::wording::visible;
use crate::diagnostic::{Diagnostic, Diagnostics, Label, Location, Severity, Source};

/// How much of a long line is shown before a label, and from there on.
const CONTEXT: (usize, usize) = (80, 100);

#[derive(Serialize)]
pub struct Document<'a> {
    diagnostics: Vec<Entry<'a>>,
}

#[derive(Serialize)]
struct Entry<'a> {
    file: Option<&'a str>,
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    line: Option<usize>,
    column: Option<usize>,
    help: Option<&'a str>,
    /// The other places that it points at.
    related: Vec<Related<'a>>,
}

#[derive(Serialize)]
struct Related<'a> {
    file: &'a str,
    line: usize,
    column: usize,
    message: &'a str,
}

impl<'a> Related<'a> {
    fn new(all: &'a Diagnostics, label: &'a Label) -> Option<Self> {
        let source = all.source(label.span)?;
        let Location { line, column } = source.locate(label.span.start);
        Some(Self { file: &source.name, line, column, message: &label.text })
    }
}

impl<'a> Document<'a> {
    pub fn new(inputs: impl IntoIterator<Item = &'a Diagnostics>) -> Self {
        let entries = inputs.into_iter().flat_map(|all| {
            all.iter().map(|diagnostic| {
                let place = all.place(diagnostic);
                Entry {
                    file: place.map(|(file, _)| file),
                    severity: diagnostic.severity().name(),
                    code: diagnostic.code.name(),
                    message: &diagnostic.message,
                    line: place.map(|(_, location)| location.line),
                    column: place.map(|(_, location)| location.column),
                    help: diagnostic.help.as_deref(),
                    related: diagnostic
                        .labels
                        .iter()
                        .skip(1)
                        .filter_map(|label| Related::new(all, label))
                        .collect(),
                }
            })
        });
        Self { diagnostics: entries.collect() }
    }
}

/// Styled text, without a last line break.
pub fn text(all: &Diagnostics) -> String {
    all.iter().map(|diagnostic| one(all, diagnostic)).collect::<Vec<_>>().join("\n\n")
}

fn one(all: &Diagnostics, diagnostic: &Diagnostic) -> String {
    let severity = diagnostic.severity();
    let colour = if severity == Severity::Error { AnsiColor::Red } else { AnsiColor::Yellow };
    let (loud, bold, calm) =
        (colour.on_default().bold(), Style::new().bold(), AnsiColor::Cyan.on_default());
    let Diagnostic { code, message, labels, help } = diagnostic;
    let mut lines = vec![format!(
        "{loud}{}[{}]{loud:#}: {bold}{message}{bold:#}",
        severity.name(),
        code.name()
    )];
    for label in labels {
        lines.extend(all.source(label.span).map(|source| Excerpt::new(source, label).draw()));
    }
    if let Some((file, _)) = all
        .place(diagnostic)
        .filter(|(file, _)| labels.is_empty() && !message.contains(&format!("{file}:")))
    {
        lines.push(format!("  {calm}in:{calm:#} {file}"));
    }
    lines.extend(help.iter().map(|help| format!("  {calm}help:{calm:#} {help}")));
    lines.join("\n")
}

/// The line that a label is on, cut short and made safe: miette does neither.
#[derive(Debug)]
struct Excerpt {
    file: String,
    location: Location,
    line: String,
    marked: Range<usize>,
    remark: String,
}

impl Excerpt {
    fn new(source: &Source, label: &Label) -> Self {
        let (before, rest) =
            source.text.split_at(source.text.floor_char_boundary(label.span.start));
        let before = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.split('\n').next().unwrap_or_default();
        let shown = |c| if c == '\t' { c } else { visible(c) };
        let cut = before.char_indices().rev().nth(CONTEXT.0).map(|(at, _)| at);
        let mut line: String = cut
            .map(|_| '…')
            .into_iter()
            .chain(before[cut.unwrap_or(0)..].chars().map(shown))
            .collect();
        let mut marked = line.len()..line.len();
        for (at, c) in rest.char_indices().take(CONTEXT.1) {
            line.push(shown(c));
            if label.span.start + at < label.span.end {
                marked.end = line.len();
            }
        }
        line.extend(rest.chars().nth(CONTEXT.1).map(|_| '…'));
        // An empty label at the very end would be lost.
        line.push(' ');
        let location = source.locate(label.span.start);
        Self { file: source.name.clone(), location, line, marked, remark: label.text.clone() }
    }

    fn draw(&self) -> String {
        let handler =
            GraphicalReportHandler::new_themed(GraphicalTheme::unicode()).with_context_lines(0);
        let mut report = String::new();
        let _ = handler.render_report(&mut report, self);
        let frame = report.lines().skip_while(|line| !line.contains('╭'));
        frame.map(str::trim_end).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        Ok(())
    }
}

impl std::error::Error for Excerpt {}

impl miette::Diagnostic for Excerpt {
    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        let remark = Some(self.remark.clone()).filter(|remark| !remark.is_empty());
        Some(Box::new(std::iter::once(LabeledSpan::new_with_span(remark, self.marked.clone()))))
    }
}

impl SourceCode for Excerpt {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let Location { line, column } = self.location;
        let (bytes, span) = (self.line.as_bytes(), (0..self.line.len()).into());
        Ok(Box::new(MietteSpanContents::new_named(
            self.file.clone(),
            bytes,
            span,
            line - 1,
            column - 1,
            1,
        )))
    }
}
