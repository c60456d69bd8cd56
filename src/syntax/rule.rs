//! The forms of `move`.

use super::arguments::{Arguments, Parsed};
use super::{Body, Pattern, RuleForm, words};
use crate::diagnostic::wording::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Spanned};

const BUILT_IN: [&str; 2] = ["jump-capture", "place-stone"];

pub fn parse(line: &mut Arguments) -> Parsed<Body> {
    if line.eat("place-stone") {
        return Ok(Body::PlaceStone);
    }
    let name = line.word("the name of a move")?;
    let own = match line.next_drawing() {
        Some(drawing) => Some((name, pattern(&drawing)?)),
        None if name.value == "jump-capture" => None,
        None => {
            let message = format!("{} is not a built-in move", quote(&name.value));
            let help = "write `jump-capture` or `place-stone`, or add a pattern: `{ o . -> . o }`";
            return Err(Diagnostic::new(Code::UnknownWord, message)
                .at(name.span, "")
                .help(wording::suggest(&name.value, BUILT_IN, help)));
        }
    };
    let mut directions = Vec::new();
    while let Some(word) = line.next_word() {
        let Some(set) = words::directions(&word.value) else {
            let all =
                format!("the directions are {}", wording::list(words::direction_words(), "and"));
            let message = format!("{} is not a direction", quote(&word.value));
            return Err(Diagnostic::new(Code::UnknownWord, message)
                .at(word.span, "")
                .help(wording::suggest(&word.value, words::direction_words(), all)));
        };
        directions.push((word, set));
    }
    Ok(Body::Rule(RuleForm { own, directions }))
}

fn pattern(drawing: &Spanned<&str>) -> Parsed<Pattern> {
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
    // An author's symbols may spell an arrow too, but only the real one is in the middle.
    let Some(arrow) = arrows.min_by_key(|arrow| arrow.start.abs_diff(symbols.len() - arrow.end))
    else {
        return Err(fault("this rule has no `->`", row.span));
    };
    let (before, after) = (symbols[..arrow.start].to_vec(), symbols[arrow.end..].to_vec());
    Ok(Pattern { span: row.span, before, after })
}
