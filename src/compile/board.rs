//! The board's shape, and how its cells are named.

use super::outline::Players;
use super::{Compiler, Dialect, Playing, compile};
use crate::bundled;
use crate::diagnostic::wording::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use crate::model::{Board, Grid, Invalid, Origin, Point, Position, limits};
use crate::syntax::{self, Shape, Word};

impl Compiler<'_> {
    /// Sets the board, and returns the pieces that its picture shows.
    pub(super) fn build_board(&mut self) -> Option<Position> {
        let shape = self.outline.board.as_ref()?;
        let mut drawn = None;
        let board = match *shape.value {
            Shape::Picture(grid, ref picture) => {
                let drawing = drawn.insert(self.drawing(picture, grid)?);
                self.board_is_guessed = drawing.has_unknown_symbols;
                Board::new(grid, drawing.layout.rows, drawing.layout.columns, drawing.points())
            }
            Shape::Rectangle { columns, rows } => cut(Grid::Square, rows, columns, |_, _| true),
            Shape::Triangle(side) => cut(Grid::Hex, side, side, |row, column| column <= row),
            Shape::Hexagon(side) => cut(Grid::Hex, across(side), across(side), |row, column| {
                row.abs_diff(column) < side
            }),
            Shape::Diamond(side) => cut(Grid::Square, across(side), across(side), |row, column| {
                row.abs_diff(side - 1) + column.abs_diff(side - 1) < side
            }),
            Shape::Bundled(ref name) => self.diagnostics.keep(bundled_shape(name))?,
        };
        let board =
            self.diagnostics.keep(board.map_err(|invalid| refusal(&invalid, shape.span)))?;
        let empty = Position::empty(board.cell_count());
        self.board = self.name_cells(board, drawn.as_ref().and_then(|drawing| drawing.origin));
        drawn.map_or(Some(empty), |drawing| self.drawn_position(&drawing))
    }

    /// `labelled` is where the coordinates of its picture put `a1`.
    fn name_cells(&mut self, mut board: Board, labelled: Option<Origin>) -> Option<Board> {
        if self.outline.holes_from_zero {
            board = board.with_holes_from_zero();
        }
        let origin = match (&self.outline.origin, board.grid(), self.outline.players) {
            (Some(origin), Grid::Hex, _) => {
                let error = Diagnostic::new(Code::NotOnHex, "a hex grid has no `origin`");
                let help = "remove this line: its rows always count from the top";
                self.diagnostics.push(error.at(origin.span, "").help(help));
                Origin::TopLeft
            }
            (Some(origin), ..) => origin.value,
            (None, Grid::Square, Some(Players::Two)) => labelled.unwrap_or(Origin::BottomLeft),
            (None, Grid::Square, _) => labelled.unwrap_or(Origin::TopLeft),
            (None, ..) => Origin::TopLeft,
        };
        board.with_origin(origin).ok()
    }
}

fn across(side: usize) -> usize {
    side.saturating_mul(2).saturating_sub(1)
}

/// The board that `keep` cuts from a rectangle.
fn cut(
    grid: Grid,
    rows: usize,
    columns: usize,
    keep: impl Fn(usize, usize) -> bool,
) -> Result<Board, Invalid> {
    if rows.max(columns) > limits::SIDE {
        return Err(Invalid::SideTooLong);
    }
    let points = (0..rows).flat_map(|row| (0..columns).map(move |column| Point { row, column }));
    Board::new(grid, rows, columns, points.filter(|point| keep(point.row, point.column)).collect())
}

fn bundled_shape(name: &Word) -> Result<Result<Board, Invalid>, Diagnostic> {
    let compiled = bundled::text(&name.value).and_then(|text| {
        let mut diagnostics = Diagnostics::default();
        let text = diagnostics.add_source(&name.value, text).holding(text);
        compile(
            &syntax::parse(&text, &[], &mut diagnostics),
            Dialect::Letters,
            &Playing::default(),
            &mut diagnostics,
        )
    });
    let Some((puzzle, _)) = compiled else {
        let message = format!("there is no bundled board called {}", quote(&name.value));
        let help = "`pegstone list` names them; or give a size, as in `board 7 x 7`, or a picture";
        return Err(Diagnostic::new(Code::UnknownBoard, message)
            .at(name.span, "")
            .help(wording::suggest(&name.value, bundled::names(), help)));
    };
    let board = puzzle.board();
    let points = board.cells().map(|cell| board.point(cell)).collect();
    Ok(Board::new(board.grid(), board.rows(), board.columns(), points))
}

fn refusal(invalid: &Invalid, span: Span) -> Diagnostic {
    let (code, help) = match invalid {
        Invalid::NoCells => (Code::NoCells, "give it at least one, as in `board { o o . }`"),
        Invalid::TooManyCells => (Code::Limit, "make the board smaller: 32 x 32 is 1,024 cells"),
        _ => (Code::Limit, "make the board smaller"),
    };
    Diagnostic::new(code, invalid.to_string()).at(span, "").help(help)
}
