//! The start position.

use std::collections::HashMap;

use super::Compiler;
use super::outline::Players;
use crate::diagnostic::wording::quote;
use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::model::{Board, Cell, Content, Kind, Position, Side};
use crate::syntax::{Keyword, Start, Word};

impl Compiler<'_> {
    /// `drawn` is what the board's picture shows.
    pub(super) fn start(&mut self, drawn: Option<Position>) -> Option<Position> {
        let whole =
            self.outline.start.as_ref().map_or(drawn, |start| self.whole_start(start.value));
        let mut is_sound = whole.is_some() && !self.outline.is_broken(Keyword::Start);
        let cell_count = self.board.as_ref().map_or(0, Board::cell_count);
        let mut start = whole.filter(|_| is_sound).unwrap_or_else(|| Position::empty(cell_count));
        let mut listed = HashMap::new();
        for &(kind, places) in &self.outline.lists {
            let kind = self.listed_kind(kind);
            is_sound &= match (kind, self.cells(places)) {
                (Some(kind), Some(cells)) => self.put(&mut start, Some(kind), &cells, &mut listed),
                _ => false,
            };
        }
        if !is_sound || self.outline.is_broken(Keyword::Turn) {
            return None;
        }
        if self.outline.players? == Players::Two {
            // Only where each move adds a stone do their numbers tell whose turn it is.
            let are_counted = self.outline.rules.iter().all(|rule| rule.value.adds_a_stone());
            let usual = if are_counted { start.natural_turn() } else { Side::Black };
            start.turn = self.outline.turn.unwrap_or(usual);
        }
        Some(start)
    }

    fn listed_kind(&mut self, name: &Word) -> Option<Kind> {
        let kind = self.symbols.kinds_or_report(name, self.diagnostics)?.only().flatten();
        if kind.is_none() {
            let message = format!("{} has several symbols", quote(&name.value));
            let error =
                Diagnostic::new(Code::UnknownPiece, message).at(name.span, "which of them?");
            self.diagnostics.push(error.help("draw them: `start { picture }`"));
        }
        kind
    }

    fn whole_start(&mut self, start: &Start) -> Option<Position> {
        let cell_count = self.board.as_ref()?.cell_count();
        match start {
            Start::Empty => Some(Position::empty(cell_count)),
            Start::Picture(picture) => self.position(picture),
            Start::FullExcept(places) => {
                let mut full = Position::new(vec![Some(self.symbols.peg()); cell_count]);
                let cells = self.cells(places)?;
                self.put(&mut full, None, &cells, &mut HashMap::new()).then_some(full)
            }
        }
    }

    /// Puts `content` on each cell, and says whether none was listed before or held it already.
    fn put(
        &mut self,
        position: &mut Position,
        content: Content,
        cells: &[Spanned<Cell>],
        listed: &mut HashMap<Cell, Span>,
    ) -> bool {
        let Some(board) = &self.board else { return false };
        let mut is_sound = true;
        for &Spanned { value: cell, span } in cells {
            let name = || board.name(cell);
            let fault = match listed.insert(cell, span) {
                _ if self.diagnostics.is_full() => return false,
                Some(first) => {
                    Diagnostic::new(Code::CellTaken, format!("{} is listed twice", name()))
                        .at(span, "again here")
                        .at(first, "first here")
                        .help("list each cell once")
                }
                None if position[cell] == content => {
                    Diagnostic::new(Code::CellTaken, format!("{} holds that piece already", name()))
                        .at(span, "")
                        .help("a list adds to what is drawn; `start empty` clears the board first")
                }
                None => {
                    position[cell] = content;
                    continue;
                }
            };
            self.diagnostics.push(fault);
            is_sound = false;
        }
        is_sound
    }
}
