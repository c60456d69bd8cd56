//! `goal` lines.

use super::Compiler;
use crate::diagnostic::{Code, Diagnostic, Spanned};
use crate::model::{Cell, Contents, End, Goal, limits};
use crate::syntax::{Aim, Keyword, Place, Region};

impl Compiler<'_> {
    pub(super) fn goals(&mut self) -> Option<Vec<End>> {
        let written = &self.outline.goals;
        if let Some(extra) = written.get(limits::GOALS) {
            let message = format!("a game has at most {} goals", limits::GOALS);
            let error = Diagnostic::new(Code::Limit, message).at(extra.span, "one too many");
            self.diagnostics
                .push(error.help("one goal can name several cells: `goal black at a1 or b1`"));
            return None;
        }
        let end = |&Spanned { value: (aim, loses), .. }| Some(End { goal: self.goal(aim)?, loses });
        let ends: Vec<_> = written.iter().filter_map(end).collect();
        let is_whole = ends.len() == written.len() && !self.outline.is_broken(Keyword::Goal);
        (is_whole && !ends.is_empty()).then_some(ends)
    }

    fn goal(&mut self, aim: &Aim) -> Option<Goal> {
        let mut kinds = |word| self.symbols.kinds_or_report(word, self.diagnostics);
        Some(match aim {
            Aim::Count(count, word) => Goal::Count { kinds: kinds(word)?, count: *count },
            Aim::Fewest(word) => Goal::Fewest { kinds: kinds(word)? },
            Aim::Most(word) => Goal::Most { kinds: kinds(word)? },
            Aim::No(word) if word.value == "empty" => Goal::Gone(Contents::EMPTY),
            Aim::No(word) => Goal::Gone(kinds(word)?),
            Aim::LastAt(word, places) => {
                let (kinds, cells) = (kinds(word), self.goal_cells(places));
                Goal::LastAt { kinds: kinds?, cells: cells? }
            }
            Aim::At { kind, region, every } => {
                let (kinds, cells) = (kinds(kind), self.region(region));
                Goal::At { kinds: kinds?, cells: cells?, every: *every }
            }
            Aim::Reach(region) => Goal::Reach { cells: self.region(region)? },
            Aim::Picture(picture) => Goal::Picture(self.goal_picture(picture)?),
            &Aim::Line { ref length, exact, unblocked } => {
                Goal::Line { length: self.diagnostics.keep(line_length(length))?, exact, unblocked }
            }
            Aim::LastMove => Goal::LastMove,
        })
    }

    fn region(&mut self, region: &Region) -> Option<Vec<Cell>> {
        match region {
            Region::Cells(places) => self.goal_cells(places),
            Region::Row(number) => self.row(number),
        }
    }

    fn goal_cells(&mut self, places: &[Spanned<Place>]) -> Option<Vec<Cell>> {
        Some(self.cells(places)?.iter().map(|cell| cell.value).collect())
    }
}

fn line_length(length: &Spanned<usize>) -> Result<usize, Diagnostic> {
    let code = match length.value {
        0 => Code::BadNumber,
        1..=limits::SIDE => return Ok(length.value),
        _ => Code::Limit,
    };
    let error = Diagnostic::new(code, format!("a line has from 1 to {} stones", limits::SIDE));
    Err(error.at(length.span, "").help("write it like `goal five in a line`"))
}
