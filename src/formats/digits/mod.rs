//! Peg levels as digits: 0 empty, 1 peg, 2 no cell.

mod scan;
mod shape;
mod write;

pub use scan::is_row;
pub use write::write;

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Spanned};
use crate::model::{Grid, Piece, Point};
use crate::syntax::{Aim, Body, Keyword, Layout, Movement, Picture, Shape, Statement};

/// `changed` are the keywords of the statements that will be replaced.
pub(super) fn read(
    file: &Spanned<&str>,
    changed: &[Keyword],
    diagnostics: &mut Diagnostics,
) -> Option<Vec<Statement>> {
    let level = scan::scan(file, diagnostics)?;
    let (grid, layout) = shape::lay_out(level.rows, level.is_nested, diagnostics)?;
    if !changed.contains(&Keyword::Legend)
        && let Some(warning) = swapped(grid, &layout)
    {
        diagnostics.push(warning);
    }
    let span = layout.span;
    let bodies = [
        Body::Board(Shape::Picture(grid, Picture::Laid(layout))),
        Movement::JumpCapture.into(),
        Aim::Count(1, span.holding(Piece::PEG.to_owned())).into(),
    ];
    let bodies = level.title.map(Body::Title).into_iter().chain(bodies);
    Some(bodies.map(|body| Statement::new(span, body)).collect())
}

/// Missing cells are corners as a rule, so a 2 that lies inside is more likely the hole.
fn swapped(grid: Grid, layout: &Layout) -> Option<Diagnostic> {
    let is_inside = |Point { row, column }: Point| {
        let last = if grid == Grid::Hex { row } else { layout.columns - 1 };
        (1..layout.rows - 1).contains(&row) && (1..last).contains(&column)
    };
    let mut twos = layout.marks.iter().filter(|mark| mark.symbol.value == '2');
    let first = twos.clone().next()?;
    let warning = Diagnostic::new(Code::SwappedDigits, "the digits of this level look swapped")
        .at(first.symbol.span, "2 means no cell, yet every 2 lies inside the board")
        .help(
            "if 2 is a hole and 0 no cell, add --with 'legend peg \"1\", empty \"2\", none \"0\"'",
        );
    twos.all(|mark| is_inside(mark.point)).then_some(warning)
}
