//! Puzzles and answers in and out, one file a format.
//!
//! Every puzzle format is read into the language's statements. So all pass the same checks, and
//! `--with` changes any of them alike.

pub mod answer;
pub mod commented;
mod convert;
pub mod digits;
mod format;
mod json;
mod level;
pub mod positions;
mod psq;
pub mod puzzle;
mod record;
mod ron;
mod sgf;
#[cfg(test)]
mod tests;
pub mod text;
mod versioned;

pub use convert::convert;
pub use format::Format;

use crate::compile::{Dialect, Spans, compile};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Spanned};
use crate::model::{Piece, Puzzle, Status};
use crate::syntax::{self, Body, Keyword, Moves, Statement};

/// A puzzle in any format, and the changes to make to it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Input<'a> {
    /// For messages, and for its extension.
    pub name: &'a str,
    pub bytes: &'a [u8],
    /// Statements that replace the puzzle's own of the same keywords.
    pub with: &'a [String],
    /// Moves to play after the puzzle's own.
    pub after: Option<&'a str>,
}

#[derive(Clone, Debug)]
pub struct Loaded {
    pub puzzle: Puzzle,
    /// Those that cost nothing to find.
    pub warnings: Diagnostics,
    pub spans: Spans,
}

/// Reads a puzzle in whichever format its content shows.
pub fn read_str(text: &str) -> Result<Puzzle, Diagnostics> {
    read(Input { name: "puzzle", bytes: text.as_bytes(), ..Input::default() })
        .map(|loaded| loaded.puzzle)
}

pub fn read(input: Input) -> Result<Loaded, Diagnostics> {
    let about = |fault| Diagnostics::about(input.name, fault);
    let text = text::decode_puzzle(input.bytes).map_err(about)?;
    let format = Format::of(input.name, &text);
    let text =
        (format == Format::Sgf).then(|| sgf::decode_legacy(input.bytes)).flatten().unwrap_or(text);
    let mut diagnostics = Diagnostics::default();
    let file = diagnostics.add_source(input.name, &text).holding(text.as_str());
    let replacements = replacements(input.with, &mut diagnostics);
    let changed: Vec<_> = replacements.iter().map(|statement| statement.keyword).collect();
    let statements = statements(format, &file, &changed, &mut diagnostics);
    let Some(mut statements) = statements else { return Err(diagnostics) };
    statements.retain(|statement| !changed.contains(&statement.keyword));
    // What an author expects of a puzzle says nothing of a changed one.
    if input.after.is_some() || changed.iter().any(|&own| own != Keyword::Puzzle) {
        statements.retain(|statement| statement.keyword != Keyword::Expect);
    }
    statements.extend(replacements);
    if let Some(moves) = input.after {
        let moves = moves.replace('\r', "\n");
        let span = diagnostics.add_source("--after", &moves);
        statements.push(Statement::new(span, Body::Played(Moves::Text(span.holding(moves)))));
    }
    let dialect = if format == Format::Digits { Dialect::Digits } else { Dialect::Letters };
    let Some((puzzle, spans)) = compile(&statements, dialect, &mut diagnostics) else {
        return Err(diagnostics);
    };
    if let Some(warning) = already_solved(&puzzle, &spans, dialect) {
        diagnostics.push(warning);
    }
    Ok(Loaded { puzzle, warnings: diagnostics, spans })
}

/// `changed` are the keywords of the statements that will be replaced.
fn statements(
    format: Format,
    file: &Spanned<&str>,
    changed: &[Keyword],
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Statement>> {
    let record = match format {
        Format::Puzzle => return Some(syntax::parse(file, changed, diagnostics)),
        Format::Digits => return digits::read(file, changed, diagnostics),
        Format::Ron => return diagnostics.keep(ron::read(file)),
        Format::Json => return diagnostics.keep(json::read(file)),
        Format::Psq => psq::read(file),
        Format::Sgf => sgf::read(file, diagnostics),
    };
    Some(diagnostics.keep(record)?.statements(changed, diagnostics))
}

fn replacements(with: &[String], diagnostics: &mut Diagnostics) -> Vec<Statement> {
    let mut statements = Vec::new();
    for text in with {
        let text = text::unify_line_ends(text);
        let text = diagnostics.add_source("--with", &text).holding(text.as_str());
        let parsed = syntax::parse(&text, &[], diagnostics);
        if parsed.is_empty() && !diagnostics.has_errors() {
            let error = Diagnostic::new(Code::Incomplete, "this `--with` holds no statement");
            diagnostics.push(error.at(text.span, "").help("write it like --with \"goal one peg\""));
        }
        statements.extend(parsed);
    }
    statements
}

fn already_solved(puzzle: &Puzzle, spans: &Spans, dialect: Dialect) -> Option<Diagnostic> {
    let help = match (puzzle.status(&puzzle.setup().start), dialect) {
        (Status::Solved, _) if puzzle.pieces().iter().any(|piece| piece.name != Piece::PEG) => {
            "there is nothing to solve: change the start or the goal".to_owned()
        }
        (Status::Solved, Dialect::Letters) => {
            "if a dot is a peg and `o` a hole, add `legend peg \".\", empty \"o\"`".to_owned()
        }
        (Status::Solved, Dialect::Digits) => {
            "if 0 is a peg and 1 a hole, add --with 'legend peg \"0\", empty \"1\"'".to_owned()
        }
        (Status::Won(side), _) if puzzle.line_race().is_none() => {
            format!("{} has won before any move is played", side.name())
        }
        (Status::Won(side), _) => format!("{} has a line before any move is played", side.name()),
        _ => return None,
    };
    let warning = Diagnostic::new(Code::AlreadySolved, "the start already meets the goal");
    Some(warning.at(spans.start, "").help(help))
}
