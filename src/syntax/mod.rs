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

/// The statements of `text`. One that has an error is kept without its body, unless its keyword
/// is among those that are `dropped`.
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
    let mut statements = Vec::new();
    let mut faults = Vec::new();
    for line in lines {
        let tokens = line.into_inner().map(|pair| token(pair, text.span)).collect();
        let (statement, fault) = statement::parse(Arguments::new(text.clone(), tokens), &faults);
        if statement.as_ref().is_some_and(|statement| dropped.contains(&statement.keyword)) {
            continue;
        }
        let is_newer = fault.as_ref().is_some_and(|fault| fault.code == Code::NewerVersion);
        if is_newer {
            // A later language may mean anything by the other lines.
            faults.clear();
        }
        statements.extend(statement);
        faults.extend(fault);
        if is_newer || faults.len() > 100 {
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
