//! Splits the picture of a rule at its arrow.
//!
//! The grammar cannot: an author's symbols may spell an arrow too, and only counting tells them
//! from the real one, which is in the middle.

use super::{Pattern, words};
use crate::diagnostic::{Code, Diagnostic, Spanned};

pub fn split(drawing: &Spanned<&str>) -> Result<Pattern, Diagnostic> {
    let row = drawing.trim();
    let fault = |message: &str, span| {
        Diagnostic::new(Code::BadRule, message)
            .at(span, "")
            .help("write the cells before, an arrow, and the cells after: `{ o o . -> . . o }`")
    };
    if let Some(second) =
        row.lines().skip(1).map(|line| line.trim()).find(|line| !line.value.is_empty())
    {
        return Err(fault("a rule is one row long", second.span));
    }
    let is_symbol = |c: &Spanned<char>| !c.value.is_whitespace() && !words::is_invisible(c.value);
    let symbols: Vec<_> = row.chars().filter(is_symbol).collect();
    let arrows = (0..symbols.len()).filter_map(|at| match &symbols[at..] {
        [arrow, ..] if arrow.value == '→' => Some(at..at + 1),
        [dash, head, ..] if [dash.value, head.value].map(words::plain) == ['-', '>'] => {
            (dash.span.end == head.span.start).then_some(at..at + 2)
        }
        _ => None,
    });
    let Some(arrow) = arrows.min_by_key(|arrow| arrow.start.abs_diff(symbols.len() - arrow.end))
    else {
        return Err(fault("this rule has no `->`", row.span));
    };
    let (before, after) = (symbols[..arrow.start].to_vec(), symbols[arrow.end..].to_vec());
    Ok(Pattern { span: row.span, before, after })
}
