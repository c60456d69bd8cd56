//! Finds the row and column of each symbol in a drawing, or says why that is in doubt.

use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::model::{Grid, Point};
use crate::syntax::{Layout, Mark, words};

/// A line of the drawing that is not blank.
struct Row<'a> {
    line: Spanned<&'a str>,
    /// Each symbol, and how many characters stand before it.
    symbols: Vec<(usize, Spanned<char>)>,
}

pub fn lay_out(drawing: &Spanned<&str>, grid: Grid) -> Result<Layout, Diagnostic> {
    let mut rows = rows(drawing)?;
    measure_tabs(&mut rows, grid)?;
    let is_tight = rows.iter().any(|row| row.touching().is_some());
    if is_tight {
        check_tight(&rows, grid)?;
    }
    // Each row of a hex grid is drawn one character further left than its columns lie.
    let slant = |row: usize| if grid == Grid::Hex { row } else { 0 };
    let placed = rows.iter().enumerate().flat_map(|(row, Row { symbols, .. })| {
        symbols.iter().map(move |(x, symbol)| (row, x + slant(row), symbol))
    });
    if !is_tight {
        let odd = placed.clone().filter(|(_, x, _)| x % 2 == 1).count();
        let first = placed.clone().next().map_or(0, |(_, x, _)| x % 2);
        let even = placed.clone().count() - odd;
        let usual = if odd == even { first } else { usize::from(odd > even) };
        if let Some((row, _, symbol)) = placed.clone().find(|(_, x, _)| x % 2 != usual) {
            return Err(misaligned(&rows, row, symbol.span, grid));
        }
    }
    let left = placed.clone().map(|(_, x, _)| x).min().unwrap_or(0);
    let pitch = if is_tight { 1 } else { 2 };
    let mark = |(row, x, symbol): (usize, usize, &Spanned<char>)| Mark {
        point: Point { row, column: (x - left) / pitch },
        symbol: symbol.clone(),
    };
    let marks: Vec<_> = placed.map(mark).collect();
    let columns = marks.iter().map(|mark| mark.point.column + 1).max().unwrap_or(0);
    let span = rows.first().map_or(drawing.span, Row::span);
    Ok(Layout { span, rows: rows.len(), columns, marks })
}

impl<'a> Row<'a> {
    fn new(line: Spanned<&'a str>) -> Self {
        let seen = line.chars().filter(|c| !words::is_invisible(c.value));
        let symbols = seen.enumerate().filter(|(_, c)| !c.value.is_whitespace()).collect();
        Self { line, symbols }
    }

    fn span(&self) -> Span {
        self.line.trim().span
    }

    /// The first two symbols whose distance passes `test`.
    fn pair(&self, test: impl Fn(usize) -> bool) -> Option<(Span, Span)> {
        let pair = self.symbols.windows(2).find(|pair| test(pair[1].0 - pair[0].0))?;
        Some((pair[0].1.span, pair[1].1.span))
    }

    fn touching(&self) -> Option<Span> {
        self.pair(|distance| distance == 1).map(|(left, right)| left.to(right))
    }

    fn gap(&self) -> Option<Span> {
        let (left, right) = self.pair(|distance| distance > 1)?;
        Some(Span { end: right.start, ..left.after() })
    }

    fn indent(&self) -> &'a str {
        let text = self.line.value;
        &text[..text.len() - text.trim_start().len()]
    }
}

fn rows<'a>(drawing: &Spanned<&'a str>) -> Result<Vec<Row<'a>>, Diagnostic> {
    let numbered = drawing.lines().map(Row::new).enumerate();
    let (numbers, rows): (Vec<_>, Vec<_>) =
        numbered.filter(|(_, row)| !row.symbols.is_empty()).unzip();
    if rows.len() > 1 && numbers[0] == 0 {
        let message = "a picture of several rows starts on the line after `{`";
        return Err(Diagnostic::new(Code::RowBesideBrace, message)
            .at(rows[0].span(), "its columns cannot be matched with the rows below")
            .help("move this row to a line of its own"));
    }
    let is_apart = |pair: &[usize]| pair[1] - pair[0] > 1;
    match numbers.windows(2).position(is_apart) {
        Some(above) if !numbers.windows(2).all(is_apart) => {
            Err(Diagnostic::new(Code::BlankRow, "there is a blank line between two rows")
                .at(rows[above + 1].span(), "the line above this row is blank")
                .help("remove it, or write `-` for a row without cells"))
        }
        _ => Ok(rows),
    }
}

/// Tabs are sound in an indent that all rows share, and as the only thing between cells.
fn measure_tabs(rows: &mut [Row], grid: Grid) -> Result<(), Diagnostic> {
    let first = rows.first().map_or("", Row::indent);
    let shared =
        |row: &Row| first.bytes().zip(row.indent().bytes()).take_while(|(a, b)| a == b).count();
    let shared = first.floor_char_boundary(rows.iter().map(shared).min().unwrap_or(0));
    let own = |row: &Row<'_>| row.line.value[shared..].trim_end().to_owned();
    let Some(tabbed) = rows.iter().find(|row| own(row).contains('\t')) else { return Ok(()) };
    let is_fields = |row: &Row| {
        row.touching().is_none() && own(row).chars().all(|c| c == '\t' || !c.is_whitespace())
    };
    if !rows.iter().all(is_fields) || rows.iter().all(|row| row.symbols.len() == 1) {
        // Of two kinds of indent, the rarer is the slip.
        let with_tabs = rows.iter().filter(|row| own(row).contains('\t')).count();
        let plain = rows.iter().find(|row| !own(row).contains('\t'));
        let culprit = plain.filter(|_| 2 * with_tabs > rows.len()).unwrap_or(tabbed);
        return Err(Diagnostic::new(
            Code::AmbiguousTabs,
            "tabs leave the columns of this row in doubt",
        )
        .at(culprit.span(), "where it stands depends on the width of a tab")
        .help("line up the rows with spaces"));
    }
    let width = if grid == Grid::Hex { 1 } else { 2 };
    for row in rows {
        for (before, (x, _)) in row.symbols.iter_mut().enumerate() {
            *x = (*x - before) * width;
        }
    }
    Ok(())
}

fn check_tight(rows: &[Row], grid: Grid) -> Result<(), Diagnostic> {
    let touching: Vec<_> = rows.iter().filter_map(Row::touching).collect();
    let gaps: Vec<_> = rows.iter().filter_map(Row::gap).collect();
    if grid == Grid::Hex && rows.len() > 1 {
        return Err(Diagnostic::new(
            Code::MixedSpacing,
            "symbols touch in the picture of a hex grid",
        )
        .at(touching[0], "")
        .help("put a blank between cells, so that each row can be half a cell to the side"));
    }
    match gaps.first() {
        None => Ok(()),
        Some(_) if gaps.len() > touching.len() => {
            Err(Diagnostic::new(Code::MixedSpacing, "two symbols touch in a spaced picture")
                .at(touching[0], "")
                .help("put a blank between them"))
        }
        Some(&gap) => {
            Err(Diagnostic::new(Code::MixedSpacing, "there is a blank within a tight row")
                .at(gap, "")
                .help(
                    "where symbols touch, a gap is written `-`; or put a blank between all cells",
                ))
        }
    }
}

fn misaligned(rows: &[Row], row: usize, symbol: Span, grid: Grid) -> Diagnostic {
    let side = |row: &Row| row.symbols[0].0 % 2;
    // One stray row between two others alternates too.
    let is_telling =
        rows.len() > 3 || (rows.len() == 3 && rows[0].symbols.len() != rows[1].symbols.len());
    let alternates = is_telling && rows.windows(2).all(|pair| side(&pair[0]) != side(&pair[1]));
    let help = match grid {
        Grid::Square if alternates => "for rows that are half a cell apart, write `board hex {`",
        Grid::Square => {
            "cells stand two characters apart, one above another: add or remove a blank"
        }
        Grid::Hex => "on a hex grid each row is one character to the side of the last",
    };
    Diagnostic::new(Code::MisalignedRow, "this row is off by one character")
        .at(symbol.to(rows[row].span()), "between two columns")
        .help(help)
}
