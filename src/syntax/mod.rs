//! Text to statements with spans. It never stops at the first error.

mod arguments;
mod goal;
mod keyword;
mod rule;
mod statement;
mod tree;
pub mod words;

use pest::Parser;
use pest::iterators::Pair;

pub use keyword::Keyword;
pub use tree::{
    Aim, Body, Declaration, Layout, Mark, Moves, Pattern, Picture, Place, RuleForm, Shape, Start,
    Statement, Word,
};

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span, Spanned};
use arguments::{Arguments, Token};
use grammar::{Grammar, Rule};

mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "grammar/puzzle.pest"]
    pub struct Grammar;
}

/// The statements of `text`. One that has an error is kept without its body. Those whose keywords
/// are `dropped` are left out, errors and all.
pub fn parse(
    text: &Spanned<&str>,
    dropped: &[Keyword],
    diagnostics: &mut Diagnostics,
) -> Vec<Statement> {
    let Ok(file) = Grammar::parse(Rule::file, text.value) else {
        diagnostics.push(Diagnostic::new(Code::NotText, "this text cannot be read as a puzzle"));
        return Vec::new();
    };
    let lines = file.flat_map(Pair::into_inner).filter(|pair| pair.as_rule() == Rule::statement);
    let (mut statements, mut faults) = (Vec::new(), Vec::new());
    let mut follows_fault = false;
    for line in lines {
        let tokens = line.into_inner().map(|pair| token(pair, text.span)).collect();
        let mut line = Arguments::new(text.clone(), tokens);
        let keyword = statement::keyword(&line);
        let is_dropped =
            line.peek(0).and_then(Keyword::named).is_some_and(|own| dropped.contains(&own));
        // The rows of a picture that lacks its `{` are one mistake, not one each.
        if follows_fault && keyword.is_none() && statement::is_row(&line) {
            continue;
        }
        let parsed = statement::parse(&mut line);
        follows_fault = parsed.is_err();
        match parsed {
            _ if is_dropped => {}
            Ok(statement) => statements.push(statement),
            // A later language may mean anything by the other lines.
            Err(fault) if fault.code == Code::NewerVersion => {
                faults = vec![fault];
                break;
            }
            Err(fault) => {
                let keywords = keyword
                    .into_iter()
                    .chain(line.keywords().filter(|_| keyword.is_some()).take(4));
                statements.extend(keywords.map(|keyword| Statement {
                    keyword,
                    span: line.span,
                    body: None,
                }));
                faults.push(fault);
            }
        }
        if faults.len() > Diagnostics::MOST {
            break;
        }
    }
    for fault in faults {
        diagnostics.push(fault);
    }
    statements
}

fn token(pair: Pair<'_, Rule>, file: Span) -> Spanned<Token<'_>> {
    let span_of = |pair: &Pair<Rule>| file.part(pair.as_span().start()..pair.as_span().end());
    let (span, rule, text) = (span_of(&pair), pair.as_rule(), pair.as_str());
    let inner = pair.into_inner().next().map(|inner| span_of(&inner).holding(inner.as_str()));
    span.holding(match (rule, inner) {
        (Rule::string, Some(inner)) => Token::String(inner.value),
        (Rule::picture, Some(inner)) => Token::Picture(inner),
        (Rule::unclosed_string, _) => Token::UnclosedString,
        (Rule::unclosed_picture, _) => Token::UnclosedPicture,
        (Rule::stray_brace, _) => Token::StrayBrace,
        _ => Token::Word(words::fold(text)),
    })
}
