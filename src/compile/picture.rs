//! What a picture shows.

use super::Compiler;
use super::layout::Diagram;
use super::symbols::Meaning;
use crate::diagnostic::wording::{counted, quote};
use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::model::{Board, Grid, Origin, Point, Position, StandsFor, Term};
use crate::syntax::{Layout, Picture};

pub struct Drawing {
    pub layout: Layout,
    /// In reading order. An unknown symbol counts as an empty cell.
    pub cells: Vec<(Spanned<Point>, Term)>,
    pub has_unknown_symbols: bool,
    /// Where its coordinates put `a1`.
    pub origin: Option<Origin>,
}

impl Drawing {
    pub fn points(&self) -> Vec<Point> {
        self.cells.iter().map(|(point, _)| point.value).collect()
    }

    fn terms(&self) -> Option<Vec<Term>> {
        (!self.has_unknown_symbols).then(|| self.cells.iter().map(|&(_, term)| term).collect())
    }
}

impl Compiler<'_> {
    pub(super) fn drawing(&mut self, picture: &Picture, grid: Grid) -> Option<Drawing> {
        let (layout, origin) = match picture {
            Picture::Laid(layout) => (layout.clone(), None),
            Picture::Drawn(text) => self.lay_out(&text.as_str(), grid)?,
        };
        let symbols: Vec<_> = layout.marks.iter().map(|mark| mark.symbol.clone()).collect();
        let has_unknown_symbols =
            !self.check_symbols(&symbols, "`legend` or `piece` declares others");
        let cells = layout.marks.iter().filter_map(|mark| {
            let term =
                self.symbols.meaning(mark.symbol.value).map_or(Term::Is(None), Meaning::term);
            (term != Term::Missing).then(|| (mark.symbol.span.holding(mark.point), term))
        });
        Some(Drawing { cells: cells.collect(), layout, has_unknown_symbols, origin })
    }

    fn lay_out(&mut self, text: &Spanned<&str>, grid: Grid) -> Option<(Layout, Option<Origin>)> {
        let is_known = |symbol| self.symbols.meaning(symbol).is_some();
        let diagram =
            self.check_comments(text).and_then(|()| Diagram::between_braces(text, &is_known));
        let diagram = self.diagnostics.keep(diagram)?;
        let layout = self.diagnostics.keep(diagram.lay_out(grid))?;
        self.diagnostics.extend(diagram.warnings());
        Some((layout, diagram.origin()))
    }

    /// Tells a comment from a row that uses `#` as a symbol by the words that follow.
    pub(super) fn check_comments(&self, text: &Spanned<&str>) -> Result<(), Diagnostic> {
        let is_prose =
            |c: char| c.is_alphabetic() && !"xXoO".contains(c) && self.symbols.meaning(c).is_none();
        let comment = text.lines().find_map(|line| {
            let comment = line.part(line.value.find('#')?..line.value.len()).trim();
            (comment.value.matches('#').count() == 1 && comment.value.contains(is_prose))
                .then_some(comment)
        });
        match comment.filter(|_| self.symbols.meaning('#').is_none()) {
            Some(comment) => Err(Diagnostic::new(
                Code::CommentInPicture,
                "a comment cannot stand between braces",
            )
            .at(comment.span, "here `#` would be a symbol")
            .help("move it above the statement")),
            None => Ok(()),
        }
    }

    /// The position in the picture of a `start`.
    pub(super) fn position(&mut self, picture: &Picture) -> Option<Position> {
        let drawing = self.drawing_of_board(picture)?;
        self.drawn_position(&drawing)
    }

    pub(super) fn drawn_position(&mut self, drawing: &Drawing) -> Option<Position> {
        let help = "a start shows what is on each cell; this is for rules and goals";
        self.check_terms(drawing, help, |term| matches!(term, Term::Is(_)))?;
        Some(Position::new(
            drawing.terms()?.iter().filter_map(|term| term.matches(&[]).only()).collect(),
        ))
    }

    pub(super) fn goal_picture(&mut self, picture: &Picture) -> Option<Vec<Term>> {
        let drawing =
            self.drawing_of_board(picture).filter(|_| !self.symbols.has_unsound_letter)?;
        let letters = self.symbols.letters.clone();
        let fits = |term| match term {
            Term::Letter(index) => {
                matches!(letters[index].stands_for, StandsFor::Any(contents) if contents.iter().next().is_some())
            }
            _ => true,
        };
        let help = "a goal's picture may hold `?`, and `any` letters that match a cell";
        self.check_terms(&drawing, help, fits)?;
        drawing.terms()
    }

    /// Reports the first of each symbol that `fits` refuses.
    fn check_terms(
        &mut self,
        drawing: &Drawing,
        help: &str,
        fits: impl Fn(Term) -> bool,
    ) -> Option<()> {
        let mut unfit = Vec::new();
        for &(Spanned { span, .. }, term) in drawing.cells.iter().filter(|&&(_, term)| !fits(term))
        {
            if !unfit.contains(&term) {
                let (code, symbol) = match term {
                    Term::Letter(index) => {
                        (Code::BadLetter, self.outline.letters[index].symbol.value)
                    }
                    _ => (Code::Reserved, '?'),
                };
                let message = format!("{} cannot stand in this picture", quote(symbol));
                self.diagnostics.push(Diagnostic::new(code, message).at(span, "").help(help));
                unfit.push(term);
            }
        }
        unfit.is_empty().then_some(())
    }

    /// A drawing that must have the board's shape.
    fn drawing_of_board(&mut self, picture: &Picture) -> Option<Drawing> {
        let grid = self.board.as_ref()?.grid();
        let drawing = self.drawing(picture, grid).filter(|drawing| !drawing.has_unknown_symbols)?;
        let board = self.board.as_ref().filter(|_| !self.board_is_guessed)?;
        self.diagnostics.keep(check_shape(&drawing, board))?;
        Some(drawing)
    }
}

fn check_shape(drawing: &Drawing, board: &Board) -> Result<(), Diagnostic> {
    let drawn = rows(&drawing.points());
    let wanted = rows(&board.cells().map(|cell| board.point(cell)).collect::<Vec<_>>());
    if drawn == wanted {
        return Ok(());
    }
    let row_span = |row: usize| -> Span {
        let mut cells = drawing.cells.iter().skip(drawn[..row].iter().map(Vec::len).sum());
        let first = cells.next().map_or(drawing.layout.span, |(point, _)| point.span);
        first.to(cells
            .take(drawn[row].len().saturating_sub(1))
            .next_back()
            .map_or(first, |(point, _)| point.span))
    };
    let pairs = || drawn.iter().zip(&wanted);
    let (span, remark) = if drawn.len() != wanted.len() {
        let remark =
            format!("it has {}, and the board has {}", counted(drawn.len(), "row"), wanted.len());
        (drawing.layout.span, remark)
    } else if let Some(row) = pairs().position(|(drawn, wanted)| drawn.len() != wanted.len()) {
        let cells = counted(drawn[row].len(), "cell");
        (row_span(row), format!("this row has {cells}, and the board's has {}", wanted[row].len()))
    } else {
        let row = pairs().position(|(drawn, wanted)| drawn != wanted).unwrap_or(0);
        (row_span(row), "this row is in other columns".to_owned())
    };
    let message = format!("this picture does not have the board's shape: {remark}");
    Err(Diagnostic::new(Code::ShapeMismatch, message)
        .at(span, "")
        .help("draw every cell of the board, the empty ones too"))
}

/// The columns of each row's cells, without any margin.
fn rows(points: &[Point]) -> Vec<Vec<usize>> {
    let top = points.first().map_or(0, |point| point.row);
    let left = points.iter().map(|point| point.column).min().unwrap_or(0);
    let mut rows = vec![Vec::new(); points.last().map_or(0, |point| point.row + 1 - top)];
    for point in points {
        rows[point.row - top].push(point.column - left);
    }
    rows
}
