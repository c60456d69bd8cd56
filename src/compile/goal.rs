//! Goals, and the bans that go with five in a line.

use super::Compiler;
use crate::diagnostic::{Code, Diagnostic, Spanned};
use crate::model::{Bans, Cell, Goal, Grid, Invalid, limits};
use crate::syntax::{Aim, Keyword, Place};

impl Compiler<'_> {
    pub(super) fn solitaire_goal(&mut self) -> Option<Goal> {
        let mut kind = |word| self.symbols.kind_or_report(word, self.diagnostics).map(Into::into);
        Some(match self.outline.goal.as_ref()?.value {
            Aim::Count(count, word) => Goal::Count { kinds: kind(word)?, count: *count },
            Aim::Fewest(word) => Goal::Fewest { kinds: kind(word)? },
            Aim::LastAt(word, places) => {
                let (kind, cells) = (kind(word), self.goal_cells(places));
                Goal::LastAt { kinds: kind?, cells: cells? }
            }
            Aim::Reach(places) => Goal::Reach { cells: self.goal_cells(places)? },
            Aim::ReachRow(number) => Goal::Reach { cells: self.row(number)? },
            Aim::Picture(picture) => Goal::exactly(&self.position(picture)?),
            Aim::Line { .. } => return None,
        })
    }

    fn goal_cells(&mut self, places: &[Spanned<Place>]) -> Option<Vec<Cell>> {
        Some(self.cells(places)?.iter().map(|cell| cell.value).collect())
    }

    pub(super) fn line_game(&mut self) -> Option<(Goal, [Bans; 2])> {
        let goal = self.outline.goal.as_ref()?;
        let &Aim::Line { ref length, exact } = goal.value else { return None };
        if !(1..=limits::SIDE).contains(&length.value) {
            let code = if length.value == 0 { Code::BadNumber } else { Code::Limit };
            let error =
                Diagnostic::new(code, format!("a line has from 1 to {} stones", limits::SIDE));
            self.diagnostics
                .push(error.at(length.span, "").help("write it like `goal five in a line`"));
            return None;
        }
        let is_hex = self.board.as_ref().is_some_and(|board| board.grid() == Grid::Hex);
        if let Some(bans) = self.outline.bans.iter().flatten().next()
            && (is_hex || exact || length.value != 5)
        {
            let board = self.outline.board.as_ref().filter(|_| is_hex);
            let (span, remark) = board.map_or((goal.span, "this is another goal"), |board| {
                (board.span, "this is a hex grid")
            });
            self.diagnostics.push(
                Diagnostic::new(Code::BansNeedFive, Invalid::BansNeedFive.to_string())
                    .at(bans.span, "")
                    .at(span, remark)
                    .help("these are the bans of renju: remove them, or play five in a line"),
            );
            return None;
        }
        let bans =
            self.outline.bans.clone().map(|bans| bans.map_or(Bans::default(), |bans| bans.value));
        (!self.outline.is_broken(Keyword::Forbid))
            .then_some((Goal::Line { length: length.value, exact, unblocked: false }, bans))
    }
}
