//! Where the symbols of a bare picture are, in a table or in a drawing.

use super::line;
use crate::compile::Key;
use crate::compile::convention::{MINUS_ONE, NULL, Reading, Role};
use crate::compile::layout::Diagram;
use crate::diagnostic::wording::counted;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span, Spanned};
use crate::formats::digits;
use crate::model::{Grid, Point, limits};
use crate::syntax::{Body, Layout, Mark, Statement};

/// Symbols in their places, which mean nothing yet.
pub struct Drawn {
    pub grid: Grid,
    pub layout: Layout,
    pub origin: Option<Statement>,
    /// The format itself says what its symbols mean.
    pub reading: Option<Reading>,
    /// Its shape is not the one that its lines have.
    pub is_folded: bool,
}

pub fn lay_out(level: &Spanned<&str>, key: &Key, diagnostics: &mut Diagnostics) -> Option<Drawn> {
    // Twice the largest frame leaves room for labels and for the points of `1.0`.
    if line::symbols(level.value).count() > 4 * limits::SIDE * limits::SIDE {
        let message = format!("a board has at most {} cells", limits::CELLS);
        let help = "if these are several levels, put a blank line between them";
        let first = level.lines().next().map_or(level.span, |line| line.span);
        diagnostics.push(Diagnostic::new(Code::Limit, message).at(first, "").help(help));
        return None;
    }
    let laid = match line::game_id(level.value) {
        Some((size, cells)) => game_id(size, &level.part(cells).trim()),
        None => lay_out_rows(&rows(level), key, diagnostics),
    };
    diagnostics.keep(laid)
}

/// The lines that hold cells, or the strings of a list that has one for each row.
fn rows<'a>(level: &Spanned<&'a str>) -> Vec<Spanned<&'a str>> {
    let quotes: Vec<_> = level.value.match_indices(['"', '\'']).map(|(at, _)| at).collect();
    let strings: Vec<_> =
        quotes.chunks_exact(2).map(|ends| level.part(ends[0] + 1..ends[1])).collect();
    let count = |text: &Spanned<&str>| line::symbols(text.value).count();
    let is_rows = strings.len() > 1
        && strings.iter().all(|string| !string.value.contains('\n'))
        && strings.iter().any(|string| count(string) > 1)
        && strings.iter().map(count).sum::<usize>() == count(level);
    if is_rows { strings } else { level.lines().collect() }
}

fn lay_out_rows(
    lines: &[Spanned<&str>],
    key: &Key,
    diagnostics: &mut Diagnostics,
) -> Result<Drawn, Diagnostic> {
    let is_numbers = |lines: &[Spanned<&str>]| {
        let is_number = |line: &Spanned<&str>| {
            let floats =
                line.value.replace("0.", "").replace("1.", "").replace("2.", "").replace("¬.", "");
            line::symbols(&floats).all(|c| c.is_ascii_digit() || c == MINUS_ONE || c == NULL)
        };
        lines.iter().all(is_number)
    };
    let has_digits = is_numbers(lines);
    let diagram = Diagram::bare(lines, &|c| key.knows(c) || (has_digits && "012".contains(c)));
    let rows = diagram.lines();
    let is_table =
        rows.iter().any(|row| row.value.contains([',', ';']) || row.value.contains("[["));
    let drawn = |(grid, layout): (Grid, Layout)| {
        let origin = diagram.origin().filter(|_| grid == Grid::Square);
        let origin = origin.map(|origin| Statement::new(layout.span, Body::Origin(origin)));
        let is_folded = rows.len() == 1 && grid == Grid::Hex;
        Drawn { grid, layout, origin, reading: None, is_folded }
    };
    let is_tiles = key.numbered.len() > 9
        && rows.iter().any(|row| row.value.split_whitespace().any(|word| word == "10"))
        && rows.iter().all(|row| !row.value.contains(char::is_alphabetic));
    if is_table || is_tiles || is_numbers(&rows) {
        let indent = |row: &Spanned<&str>| row.value.len() - row.value.trim_start().len();
        match digits::lay_out(&rows, key, diagnostics) {
            // Blanks stand for the missing cells.
            Err(fault)
                if fault.code == Code::UnevenRows
                    && !is_table
                    && rows.iter().any(|row| indent(row) != indent(&rows[0])) => {}
            laid => return laid.map(drawn),
        }
    }
    let grid = diagram.grid();
    let layout = diagram.lay_out(grid)?;
    diagnostics.extend(diagram.warnings());
    let triangle =
        (0..layout.rows).flat_map(|row| (0..=row).map(move |column| Point { row, column }));
    let is_triangle = layout.rows > 2 && layout.marks.iter().map(|mark| mark.point).eq(triangle);
    let side = layout.columns.isqrt();
    let mut used: Vec<_> = diagram.symbols().collect();
    used.sort_unstable();
    used.dedup();
    if layout.rows == 1 && side >= 5 && side * side == layout.marks.len() && used.len() > 2 {
        let symbols = layout.marks.into_iter().map(|mark| mark.symbol);
        return Ok(Drawn { is_folded: true, ..drawn((grid, fold(symbols, side, layout.span))) });
    }
    Ok(drawn((if is_triangle { Grid::Hex } else { grid }, layout)))
}

fn fold(symbols: impl Iterator<Item = Spanned<char>>, columns: usize, span: Span) -> Layout {
    let point = |index| Point { row: index / columns, column: index % columns };
    let marks: Vec<_> =
        symbols.enumerate().map(|(index, symbol)| Mark { point: point(index), symbol }).collect();
    Layout { span, rows: marks.len() / columns, columns, marks }
}

/// A level of Pegs in Simon Tatham's collection.
fn game_id((columns, rows): (usize, usize), cells: &Spanned<&str>) -> Result<Drawn, Diagnostic> {
    if columns.checked_mul(rows) != Some(cells.value.len()) {
        let message = format!(
            "this id has {} for a board of {columns} x {rows}",
            counted(cells.value.len(), "cell")
        );
        let error = Diagnostic::new(Code::BadLevel, message).at(cells.span, "");
        return Err(error.help("copy all of it: `P` is a peg, `H` a hole and `O` no cell"));
    }
    let reading =
        Reading::from([('P', Role::Peg), ('H', Role::Empty), ('O', Role::NoCell)].to_vec());
    let layout = fold(cells.chars(), columns, cells.span);
    Ok(Drawn { grid: Grid::Square, layout, origin: None, reading: Some(reading), is_folded: true })
}
