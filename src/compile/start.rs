//! The start position.

use std::collections::HashMap;

use super::Compiler;
use super::outline::Players;
use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::model::{Board, Cell, Content, Invalid, Position};
use crate::syntax::{Keyword, Start};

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
            let kind = self.symbols.kind_or_report(kind, self.diagnostics);
            is_sound &= match (kind, self.cells(places)) {
                (Some(kind), Some(cells)) => self.put(&mut start, Some(kind), &cells, &mut listed),
                _ => false,
            };
        }
        if !is_sound || self.outline.is_broken(Keyword::Turn) {
            return None;
        }
        match self.outline.players? {
            Players::Two => start.turn = self.outline.turn.unwrap_or_else(|| start.natural_turn()),
            Players::One if start.piece_count() == 0 => {
                self.report_no_pieces();
                return None;
            }
            Players::One => {}
        }
        Some(start)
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

    fn report_no_pieces(&mut self) {
        let middle = self.board.as_ref().map(|board| board.name(Cell::new(board.cell_count() / 2)));
        let middle = middle.unwrap_or_default();
        let example = match self.outline.pieces.first() {
            Some(piece) => format!("start {} {middle}", piece.name.value),
            None => format!("start full except {middle}"),
        };
        self.diagnostics.push(
            Diagnostic::new(Code::NoPieces, Invalid::NoPieces.to_string())
                .at(self.outline.spans().start, "every cell is empty")
                .help(format!("add a line such as `{example}`")),
        );
    }
}
