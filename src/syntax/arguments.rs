//! Takes the tokens of one statement in turn, and says what is missing or out of place.

use std::collections::VecDeque;

use super::{Keyword, Picture, Place, Word, words};
use crate::diagnostic::wording::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Span, Spanned};

pub type Parsed<T> = Result<T, Diagnostic>;

#[derive(Clone, Debug)]
pub enum Token<'a> {
    Word(String),
    String(&'a str),
    Picture(Spanned<&'a str>),
    UnclosedString,
    UnclosedPicture,
    StrayBrace,
}

pub struct Arguments<'a> {
    file: Spanned<&'a str>,
    tokens: VecDeque<Spanned<Token<'a>>>,
    /// The first line of the statement.
    pub span: Span,
    /// The token that was taken last.
    pub previous: Span,
    pub keyword: Keyword,
}

impl<'a> Arguments<'a> {
    pub fn new(file: Spanned<&'a str>, tokens: VecDeque<Spanned<Token<'a>>>) -> Self {
        let ends = tokens.front().zip(tokens.back());
        let whole = ends.map_or(file.span, |(first, last)| first.span.to(last.span));
        let first_line = file.value[whole.start..whole.end].lines().next().unwrap_or_default();
        let span = whole.part(0..first_line.trim_end().len());
        Self { file, tokens, span, previous: span, keyword: Keyword::Board }
    }

    /// The text at `span`, as it was typed.
    pub fn typed(&self, span: Span) -> &'a str {
        &self.file.value[span.start..span.end]
    }

    pub fn is_empty(&self) -> bool {
        self.tokens.is_empty()
    }

    /// The word that comes after `skipped` other tokens.
    pub fn peek(&self, skipped: usize) -> Option<&str> {
        match &self.tokens.get(skipped)?.value {
            Token::Word(word) => Some(word),
            _ => None,
        }
    }

    /// The keywords among the tokens that are left.
    pub fn keywords(&self) -> impl Iterator<Item = Keyword> {
        (0..self.tokens.len()).filter_map(|index| Keyword::named(self.peek(index)?))
    }

    /// The error for a string or a picture that never ends.
    pub fn unclosed(&self) -> Option<Diagnostic> {
        self.tokens.iter().find_map(|token| {
            let opener = token.span.holding(self.typed(token.span)).chars().next()?.span;
            Some(match token.value {
                Token::UnclosedString => {
                    Diagnostic::new(Code::UnclosedString, "this string has no closing quote")
                        .at(opener, "it opens here")
                        .help("add `\"` before the end of the line")
                }
                Token::UnclosedPicture => {
                    Diagnostic::new(Code::UnclosedBrace, "this `{` is never closed")
                        .at(opener, "it opens here")
                        .help("add `}` after the last row")
                }
                _ => return None,
            })
        })
    }

    fn take<T>(&mut self, pick: impl FnOnce(&Token<'a>) -> Option<T>) -> Option<Spanned<T>> {
        let value = pick(&self.tokens.front()?.value)?;
        self.previous = self.tokens.pop_front()?.span;
        Some(self.previous.holding(value))
    }

    pub fn next_word(&mut self) -> Option<Word> {
        self.take(|token| if let Token::Word(word) = token { Some(word.clone()) } else { None })
    }

    pub fn next_drawing(&mut self) -> Option<Spanned<&'a str>> {
        let pick = |token: &Token<'a>| match token {
            Token::Picture(drawing) => Some(drawing.clone()),
            _ => None,
        };
        self.take(pick).map(|picture| picture.value)
    }

    pub fn next_picture(&mut self) -> Option<Picture> {
        self.next_drawing().map(|drawing| Picture::Drawn(drawing.map(str::to_owned)))
    }

    /// Takes the next token if it is this word.
    pub fn eat(&mut self, word: &str) -> bool {
        self.peek(0) == Some(word) && self.next_word().is_some()
    }

    pub fn word(&mut self, wanted: &str) -> Parsed<Word> {
        self.next_word().ok_or_else(|| self.expected(wanted))
    }

    /// The value that goes with whichever of these words comes next.
    pub fn choice<T: Copy>(&mut self, options: &[(&str, T)]) -> Parsed<T> {
        if let Some(&(_, value)) = options.iter().find(|(name, _)| self.eat(name)) {
            return Ok(value);
        }
        let names = options.iter().map(|&(name, _)| name);
        Err(self.unknown_word(&wording::list(names.clone().map(quote), "or"), names))
    }

    pub fn number(&mut self, wanted: &str) -> Parsed<Spanned<usize>> {
        let word = self.word(wanted)?;
        let number = words::number(&word.value).ok_or_else(|| {
            let help = "a number is digits, or a word from `one` to `twelve`";
            Diagnostic::new(Code::BadNumber, format!("{} is not a number", quote(&word.value)))
                .at(word.span, format!("expected {wanted}"))
                .help(wording::suggest(&word.value, words::NUMBERS, help))
        })?;
        Ok(word.span.holding(number))
    }

    pub fn string(&mut self, wanted: &str) -> Parsed<Spanned<String>> {
        let pick = |token: &Token| match token {
            Token::String(text) => Some(unescape(text)),
            _ => None,
        };
        self.take(pick).ok_or_else(|| self.expected(&format!("{wanted} in double quotes")))
    }

    /// One cell or more, up to the end of the line. With `or`, that word may stand between them.
    pub fn cells(&mut self, or: bool) -> Parsed<Vec<Spanned<Place>>> {
        let mut cells = vec![self.word("a cell")?.map(Place::Name)];
        while (or && self.eat("or")) || self.peek(0).is_some() {
            cells.push(self.word("a cell")?.map(Place::Name));
        }
        Ok(cells)
    }

    /// The error for a next token that is none of the `known` words.
    pub fn unknown_word<'k>(
        &self,
        wanted: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Diagnostic {
        let mut error = self.expected(wanted);
        if let Some(word) = self.peek(0) {
            error.code = Code::UnknownWord;
            error = error.help(wording::suggest(word, known, self.keyword.usage()));
        }
        error
    }

    /// The error for a next token, or an end of line, that is not what is `wanted`.
    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let error = if let Some((found, span)) = self.found() {
            Diagnostic::new(Code::Unexpected, format!("expected {wanted}, but found {found}"))
                .at(span, "")
        } else {
            let last = quote(self.typed(self.previous).lines().last().unwrap_or_default().trim());
            Diagnostic::new(Code::Incomplete, format!("expected {wanted} after {last}"))
                .at(self.previous, "the line ends after this")
        };
        error.help(self.keyword.usage())
    }

    /// Checks that nothing is left.
    pub fn end(&self) -> Parsed<()> {
        let Some((found, span)) = self.found() else { return Ok(()) };
        let help = match self.peek(0) {
            Some(word) if Keyword::named(word).is_some() => {
                "give each statement a line of its own".to_owned()
            }
            Some(word) if word.starts_with("//") || word.starts_with(';') => {
                "remove it, or start a comment with `#`".to_owned()
            }
            _ => self.keyword.usage(),
        };
        let message = format!("expected the end of the line, but found {found}");
        Err(Diagnostic::new(Code::Unexpected, message).at(span, "").help(help))
    }

    fn found(&self) -> Option<(String, Span)> {
        let token = self.tokens.front()?;
        let first_line = token.span.holding(self.typed(token.span)).lines().next()?.trim();
        let found = match token.value {
            Token::Picture(_) | Token::UnclosedPicture => "a picture".to_owned(),
            _ => quote(first_line.value),
        };
        Some((found, first_line.span))
    }
}

fn unescape(text: &str) -> String {
    let mut chars = text.chars().peekable();
    let mut plain = String::new();
    while let Some(c) = chars.next() {
        plain.push(chars.next_if(|next| c == '\\' && matches!(next, '"' | '\\')).unwrap_or(c));
    }
    plain
}
