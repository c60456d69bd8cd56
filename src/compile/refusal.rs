//! The faults that only show in the puzzle as a whole.

use super::Compiler;
use super::declarations::excess;
use super::symbols::Meaning;
use crate::diagnostic::wording::quote;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::model::{Board, Cell, Grid, Invalid};
use crate::syntax::{Aim, Movement};

impl Compiler<'_> {
    pub(super) fn refusal(&self, invalid: &Invalid) -> Diagnostic {
        let spans = self.outline.spans();
        let error = |code| Diagnostic::new(code, invalid.to_string());
        match *invalid {
            Invalid::AmbiguousRules { first, second } => error(Code::AmbiguousRules)
                .at(spans.rules[second], "this rule")
                .at(spans.rules[first], "starts from the same cells as this one")
                .help("give one of them another name"),
            Invalid::BothHaveLines => error(Code::BothHaveLines)
                .at(spans.start, "")
                .help("the game would have ended with the first: take a stone out of one line"),
            Invalid::TooManyKinds | Invalid::TooManySymbols => {
                excess(invalid, spans.pieces.last().map_or(spans.start, |name| name.span))
            }
            Invalid::RulesTooLarge { rule } => error(Code::Limit)
                .at(spans.rules[rule], "this one passes the limit")
                .help("give the rules fewer directions or runs, or make the board smaller"),
            Invalid::Rule { rule, flaw } => {
                let grid = self.board.as_ref().map_or(Grid::Square, Board::grid);
                super::flaws::explain(flaw, &self.outline.rules[rule], grid)
            }
            Invalid::BrokenBlock(kind) => {
                let symbol =
                    self.symbols.symbol(Meaning::Piece(kind)).map(quote).unwrap_or_default();
                Diagnostic::new(Code::BrokenBlock, format!("the cells of block {symbol} are not connected"))
                    .at(spans.start, "")
                    .help("join them side to side, or give each block its own symbol: `block car \"BCD\"`")
            }
            Invalid::NoPieces => error(Code::NoPieces)
                .at(spans.start, "every cell is empty")
                .help(format!("add a line such as `{}`", self.example_start())),
            Invalid::BansNeedFive => {
                let bans = self.outline.bans.iter().flatten().next();
                let (cause, remark) = self.against_bans().unwrap_or((spans.start, ""));
                error(Code::BansNeedFive)
                    .at(bans.map_or(spans.start, |bans| bans.span), "")
                    .at(cause, remark)
                    .help("these are the bans of renju: remove them, or play five in a line")
            }
            // Only a RON or JSON file can leave out what every statement must have.
            _ => error(Code::BadRon).at(spans.start, "").help("compare it with a converted puzzle"),
        }
    }

    fn example_start(&self) -> String {
        let middle = self.board.as_ref().map(|board| board.name(Cell::new(board.cell_count() / 2)));
        let middle = middle.unwrap_or_default();
        match self.outline.pieces.first() {
            Some(family) if family.symbols.value.len() > 1 => "start { picture }".to_owned(),
            Some(piece) => format!("start {} {middle}", piece.name.value),
            None => format!("start full except {middle}"),
        }
    }

    /// The statement that keeps this game from being five in a line.
    fn against_bans(&self) -> Option<(Span, &'static str)> {
        let outline = self.outline;
        let is_hex = self.board.as_ref().is_some_and(|board| board.grid() == Grid::Hex);
        let hex = outline
            .board
            .as_ref()
            .filter(|_| is_hex)
            .map(|board| (board.span, "this is a hex grid"));
        let rule = outline.rules.iter().find(|rule| {
            !matches!(rule.value.movement, Movement::PlaceStone) || !rule.value.options.is_empty()
        });
        let goal = outline.goals.iter().find(|goal| {
            !matches!(goal.value, (Aim::Line { length, unblocked: false, .. }, false) if length.value == 5)
        });
        hex.or(rule.map(|rule| (rule.span, "they go with `move place-stone` alone")))
            .or(goal.or(outline.goals.get(1)).map(|goal| (goal.span, "this is another goal")))
            .or(outline.pieces.first().map(|piece| (piece.name.span, "they go with stones alone")))
    }
}
