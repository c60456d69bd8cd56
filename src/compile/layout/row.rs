//! The symbols of one line, and the blanks and tabs between them.

use std::ops::Range;

use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::model::Grid;
use crate::syntax::words;

/// What programs print around and between cells.
pub const FRAMES: &str = "|│:()[]\"'";

/// A line of the drawing that is not blank.
#[derive(Clone)]
pub struct Row<'a> {
    pub line: Spanned<&'a str>,
    /// Each symbol, and how many characters stand before it.
    pub symbols: Vec<(usize, Spanned<char>)>,
}

impl<'a> Row<'a> {
    pub fn new(line: Spanned<&'a str>) -> Self {
        let seen = line.chars().filter(|c| !words::is_invisible(c.value));
        let symbols = seen.enumerate().filter(|(_, c)| !c.value.is_whitespace()).collect();
        Self { line, symbols }
    }

    /// These bytes of the row, whose symbols stay where they are.
    pub fn part(&self, bytes: Range<usize>) -> Self {
        let line = self.line.part(bytes);
        let is_inside =
            |c: &Spanned<char>| (line.span.start..line.span.end).contains(&c.span.start);
        Self { symbols: self.symbols.iter().filter(|(_, c)| is_inside(c)).cloned().collect(), line }
    }

    /// The row without what stands further right than `right`.
    pub fn up_to(&self, right: usize) -> Self {
        let beyond = self.symbols.iter().find(|&&(x, _)| x > right);
        self.part(
            0..beyond.map_or(self.line.span.end, |(_, c)| c.span.start) - self.line.span.start,
        )
    }

    /// How many symbols it has, delimiters aside.
    pub fn width(&self) -> usize {
        self.symbols
            .iter()
            .filter(|(_, c)| !FRAMES.contains(c.value) && !",;".contains(c.value))
            .count()
    }

    /// `show` marks an empty cell that is forbidden with two characters.
    pub fn clear_bans(&mut self) {
        let words = self.symbols.chunk_by(|a, b| a.0 + 1 == b.0).flat_map(|word| match word {
            [(_, first), (x, last)]
                if matches!((first.value, last.value), ('3', '3') | ('4', '4') | ('6', '+')) =>
            {
                vec![(*x, first.span.to(last.span).holding('.'))]
            }
            _ => word.to_vec(),
        });
        self.symbols = words.collect();
    }

    pub fn span(&self) -> Span {
        self.line.trim().span
    }

    /// The first two symbols whose distance passes `test`.
    fn pair(&self, test: impl Fn(usize) -> bool) -> Option<(Span, Span)> {
        let pair = self.symbols.windows(2).find(|pair| test(pair[1].0 - pair[0].0))?;
        Some((pair[0].1.span, pair[1].1.span))
    }

    pub fn touching(&self) -> Option<Span> {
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

/// Tabs are sound in an indent that all rows share, and as the only thing between cells.
/// Says whether they are that.
pub fn measure_tabs(rows: &mut [Row], grid: Grid) -> Result<bool, Diagnostic> {
    let first = rows.first().map_or("", Row::indent);
    let shared =
        |row: &Row| first.bytes().zip(row.indent().bytes()).take_while(|(a, b)| a == b).count();
    let shared = first.floor_char_boundary(rows.iter().map(shared).min().unwrap_or(0));
    let own = |row: &Row<'_>| row.line.value[shared..].trim_end().to_owned();
    let Some(tabbed) = rows.iter().find(|row| own(row).contains('\t')) else { return Ok(false) };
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
    for Row { line, symbols } in rows {
        let mut tabs = line.chars().filter(|c| c.value == '\t').peekable();
        let mut count = 0;
        for (x, symbol) in symbols {
            count += std::iter::from_fn(|| tabs.next_if(|tab| tab.span < symbol.span)).count();
            *x = count * width;
        }
    }
    Ok(true)
}

pub fn check_tight(rows: &[Row], grid: Grid) -> Result<(), Diagnostic> {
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
