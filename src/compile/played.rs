//! Plays the moves that are already made.

use super::Compiler;
use crate::diagnostic::wording::clip;
use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::model::{Position, Puzzle, Status};
use crate::notation::Notation;
use crate::syntax::{Moves, words};

impl Compiler<'_> {
    /// Stops at the first bad move, since nothing can be said of those after it.
    pub(super) fn play(&mut self, puzzle: &mut Puzzle) -> Option<()> {
        for moves in &self.outline.played {
            match moves {
                Moves::Text(text) => self.diagnostics.keep(play_text(puzzle, &text.as_str()))?,
                Moves::List(text) => self.diagnostics.keep(
                    play_text(puzzle, &text.as_str()).map_err(|mut error| {
                        error.labels[0].span = text.span;
                        error
                    }),
                )?,
                Moves::Stones(places) => {
                    for Spanned { value: cell, span } in self.cells(places)? {
                        let number = puzzle.setup().played.len() + 1;
                        let played = puzzle.advance(&[puzzle.stone(puzzle.position().turn, cell)]).map_err(|why| {
                            let error = illegal(puzzle, puzzle.position(), number, &puzzle.explain(why), span);
                            if puzzle.status(puzzle.position()) == Status::Ongoing {
                                return error.help("the record may be damaged, or be a game of Go");
                            }
                            error.help("if it was played by another rule, say which: --with \"goal exactly five in a line\"")
                        });
                        self.diagnostics.keep(played)?;
                    }
                }
            }
        }
        Some(())
    }
}

fn play_text(puzzle: &mut Puzzle, text: &Spanned<&str>) -> Result<(), Diagnostic> {
    let as_plain = |c| if words::is_invisible(c) { ' ' } else { words::plain(c) };
    let plain: String = text.value.chars().map(as_plain).collect();
    puzzle.advance_by_text(&plain).map_err(|bad| {
        // The advice is about the position in which the bad move came.
        let mut position = puzzle.position().clone();
        puzzle.play_text(&mut position, &plain).ok();
        // The plain text has the same characters, but not the same bytes.
        let typed = |offset: usize| {
            let index = plain[..offset].chars().count();
            text.value.char_indices().nth(index).map_or(text.value.len(), |(at, _)| at)
        };
        let span = text.span.part(typed(bad.span.start)..typed(bad.span.end));
        if !bad.unreadable {
            return illegal(puzzle, &position, bad.number, &bad.reason, span);
        }
        Diagnostic::new(Code::UnreadableMove, &bad.reason)
            .at(span, "")
            .help(advice(puzzle, &position))
    })
}

fn illegal(
    puzzle: &Puzzle,
    position: &Position,
    number: usize,
    reason: &str,
    span: Span,
) -> Diagnostic {
    Diagnostic::new(Code::IllegalMove, format!("move {number} is illegal: {reason}"))
        .at(span, "")
        .help(advice(puzzle, position))
}

/// What could be played instead.
fn advice(puzzle: &Puzzle, position: &Position) -> String {
    let legal = puzzle.legal_moves(position);
    match (puzzle.line_race(), puzzle.status(position)) {
        (_, Status::Won(side)) => format!("{} has won: remove the moves from here on", side.name()),
        _ if legal.is_empty() => "no move is left: remove the moves from here on".to_owned(),
        (Some(_), _) => {
            let example = puzzle.move_text(legal[legal.len() / 2], Notation::Cells);
            format!("{} is to move, on an empty cell such as {example}", position.turn.name())
        }
        (None, _) => {
            format!("the legal moves here are {}", clip(&puzzle.move_texts(&legal).join(" "), 120))
        }
    }
}
