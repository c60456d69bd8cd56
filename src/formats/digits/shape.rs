//! Rows of digits to a square, an oblong or a triangle.

use super::scan::{Field, Gap, Value};
use crate::diagnostic::wording::counted;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span};
use crate::model::{Grid, Point};
use crate::syntax::{Layout, Mark};

type Row = Vec<Field>;

pub fn lay_out(
    mut rows: Vec<Row>,
    is_nested: bool,
    diagnostics: &mut Diagnostics,
) -> Option<(Grid, Layout)> {
    // Columns that are empty from top to bottom are a spreadsheet's margin.
    let margin = rows
        .iter()
        .map(|row| row.iter().take_while(|field| field.value == Value::Empty).count())
        .min()?;
    if let [run] = &rows[..]
        && !is_nested
    {
        rows = diagnostics.keep(split_run(run))?;
    } else {
        for row in &mut rows {
            row.drain(..margin);
        }
    }
    let is_triangle = rows.len() > 1
        && rows.iter().zip(1..).all(|(row, length)| filled(row).len() == length)
        && rows.iter().all(|row| row[0].value != Value::Empty);
    if !is_triangle {
        diagnostics.keep(check_even(&rows))?;
    }
    if let Some(warning) = doubt(&rows, is_triangle) {
        diagnostics.push(warning);
    }
    let fields = rows.iter().enumerate().flat_map(|(row, fields)| {
        fields.iter().enumerate().map(move |(column, field)| (Point { row, column }, field))
    });
    let marks = fields.filter_map(|(point, field)| match field.value {
        Value::Digit(digit) => Some(Mark { point, symbol: field.span.holding(digit) }),
        Value::MinusOne | Value::Empty => None,
    });
    let columns = rows.iter().map(|row| filled(row).len()).max()?;
    let layout = Layout { span: span(&rows[0]), rows: rows.len(), columns, marks: marks.collect() };
    Some((if is_triangle { Grid::Hex } else { Grid::Square }, layout))
}

/// A row without the empty fields at its end.
fn filled(row: &[Field]) -> &[Field] {
    &row[..row.iter().rposition(|field| field.value != Value::Empty).map_or(0, |last| last + 1)]
}

fn span(row: &[Field]) -> Span {
    row.first().zip(row.last()).map(|(first, last)| first.span.to(last.span)).unwrap_or_default()
}

fn square_side(length: usize) -> Option<usize> {
    Some(length.isqrt()).filter(|side| side * side == length && *side >= 3)
}

/// The rows of a level on one line: its groups if it has any, or else those of a square.
fn split_run(whole: &[Field]) -> Result<Vec<Row>, Diagnostic> {
    let run = if square_side(whole.len()).is_some() { whole } else { filled(whole) };
    let gaps = || run[1..].iter().map(|field| field.gap);
    let strongest = gaps().max().unwrap_or_default();
    if gaps().any(|gap| gap < strongest) {
        let groups: Vec<Row> =
            run.chunk_by(|_, next| next.gap < strongest).map(<[Field]>::to_vec).collect();
        let is_regular = groups.iter().zip(1..).all(|(group, length)| group.len() == length)
            || check_even(&groups).is_ok();
        // A list that has lost a comma is still a list.
        if is_regular || square_side(run.len()).is_none() && 2 * groups.len() <= run.len() {
            return Ok(groups);
        }
    }
    let Some(side) = square_side(run.len()) else {
        let side = (run.len() + run.len().isqrt()).isqrt().max(3);
        let help = format!(
            "a {side} x {side} board has {}; for another shape, put each row on a line of its own",
            side * side
        );
        let message = format!("a run of {} makes no square board", counted(run.len(), "digit"));
        return Err(Diagnostic::new(Code::NotSquare, message).at(span(run), "").help(help));
    };
    Ok(run.chunks(side).map(<[Field]>::to_vec).collect())
}

fn check_even(rows: &[Row]) -> Result<(), Diagnostic> {
    let is_even =
        |length: fn(&Row) -> usize| rows.iter().all(|row| length(row) == length(&rows[0]));
    // A comma may end each row, or all but the last.
    if is_even(Row::len) || is_even(|row| filled(row).len()) {
        return Ok(());
    }
    let has_empty_fields = rows.iter().any(|row| row[0].value == Value::Empty);
    let lengths: Vec<_> = rows
        .iter()
        .map(|row| if has_empty_fields { row.len() } else { filled(row).len() })
        .collect();
    let mut sorted = lengths.clone();
    sorted.sort_unstable();
    let commonest =
        sorted.chunk_by(|a, b| a == b).max_by_key(|same| same.len()).unwrap_or_default();
    let as_triangle = lengths.iter().zip(1..).filter(|&(&length, wanted)| length == wanted).count();
    let is_triangle = as_triangle > commonest.len() && as_triangle < rows.len();
    let wanted = |row: usize| if is_triangle { row + 1 } else { commonest[0] };
    let row = (0..rows.len()).find(|&row| lengths[row] != wanted(row)).unwrap_or(0);
    let others = if is_triangle { "a triangle needs" } else { "the others have" };
    let message = format!(
        "row {} has {}, where {others} {}",
        row + 1,
        counted(lengths[row], "cell"),
        wanted(row)
    );
    Err(Diagnostic::new(Code::UnevenRows, message).at(span(&rows[row]), "").help(
        "give every row the same length, with 2 for no cell; rows of 1, 2, 3… are a triangle",
    ))
}

/// A warning for rows that have a second likely reading.
fn doubt(rows: &[Row], is_triangle: bool) -> Option<Diagnostic> {
    let first = &rows[0];
    let is_run = |row: &Row| row.iter().skip(1).all(|field| field.gap == Gap::Nothing);
    let (message, help) = if is_triangle && first.len() >= rows.len().max(3) {
        (
            "these rows are read as a triangle on a hex grid",
            "for steps on a square grid, write 2 in the empty fields",
        )
    } else if square_side(first.len()).is_some_and(|side| side >= 5)
        && (2..first.len()).contains(&rows.len())
        && rows.iter().all(is_run)
    {
        (
            "these lines are read as the rows of one board",
            "if each is a level, give them one at a time",
        )
    } else {
        return None;
    };
    Some(Diagnostic::new(Code::AmbiguousDigits, message).at(span(first), "").help(help))
}
