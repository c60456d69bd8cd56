//! Tables of cells, and above all peg levels as digits: 0 empty, 1 peg, 2 no cell.

mod numbers;
mod scan;
mod shape;
mod write;

pub(super) use shape::is_level_length;
pub use write::write;

use crate::compile::Key;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Spanned};
use crate::model::{Grid, Point};
use crate::syntax::Layout;

pub(super) fn lay_out(
    lines: &[Spanned<&str>],
    key: &Key,
    diagnostics: &mut Diagnostics,
) -> Result<(Grid, Layout), Diagnostic> {
    let mut table = scan::scan(lines)?;
    numbers::spell(&mut table.rows, key);
    shape::lay_out(table.rows, table.is_nested, diagnostics)
}

/// Missing cells are corners as a rule, so a 2 that is none is more likely a hole or a peg.
pub(super) fn swapped(grid: Grid, layout: &Layout) -> Option<Diagnostic> {
    let edges = |Point { row, column }: Point| {
        let last = if grid == Grid::Hex { row } else { layout.columns - 1 };
        usize::from(row == 0 || row == layout.rows - 1) + usize::from(column == 0 || column == last)
    };
    let mut twos = layout.marks.iter().filter(|mark| mark.symbol.value == '2');
    let first = twos.clone().next()?;
    let corners = layout.marks.iter().filter(|mark| edges(mark.point) == 2);
    let corners: String = corners.map(|mark| mark.symbol.value).collect();
    let is_swapped = corners == "0000" || corners == "1111" && layout.rows > 6;
    let warning = Diagnostic::new(Code::SwappedDigits, "the digits of this level look swapped")
        .at(first.symbol.span, "2 means no cell, yet no corner is a 2")
        .help("0 is read as empty and 1 as a peg");
    (is_swapped || twos.all(|mark| edges(mark.point) == 0)).then_some(warning)
}
