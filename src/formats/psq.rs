//! The records of Piskvork, the manager of the Gomocup tournament.
//!
//! A header `Piskvorky 15x15, …`, a line `x,y,ms` for each move, and a trailer: the players'
//! names, a digit that is not the winner, and perhaps a line such as `2,Renju`.

use super::record::Record;
use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::model::{Point, Side};
use crate::syntax::{Place, words};

pub fn read(file: &Spanned<&str>) -> Result<Record, Diagnostic> {
    let mut lines = file.lines().map(|line| line.trim()).filter(|line| !line.value.is_empty());
    let header = lines.next().unwrap_or_else(|| file.clone());
    let extent = size(header.value).ok_or_else(|| {
        fault(
            "this is not the header of a .psq record",
            header.span,
            "it starts like `Piskvorky 15x15, 11:11, 0`",
        )
    })?;
    let mut record = Record::new(header.span.holding(extent));
    // The manager saves the illegal move by which an engine lost.
    record.may_cut_last = true;
    let mut trailer = None;
    for line in lines {
        let text = words::fold(line.value);
        let fields: Vec<_> = text.split(',').map(str::trim).collect();
        let number = |index: usize| fields.get(index).and_then(|field| field.parse::<isize>().ok());
        let names_rule =
            fields.len() == 2 && number(0).is_some() && fields[1].starts_with(char::is_alphabetic);
        if names_rule {
            record.rule = Some(line.span.holding(text.clone()));
        }
        if names_rule || fields.len() < 2 || (number(0).is_none() && number(1).is_none()) {
            trailer.get_or_insert(line.span);
            continue;
        }
        let index = |field| usize::try_from(number(field)?).ok()?.checked_sub(1);
        let help = "a move is `x,y,milliseconds`, counted from 1 at the top left";
        if let Some(span) = trailer {
            return Err(fault("this line is no move, yet moves follow it", span, help));
        }
        if number(0).is_none() || number(1).is_none() || fields.len() > 3 {
            return Err(fault("this move cannot be read", line.span, help));
        }
        let point = index(0).zip(index(1)).map(|(column, row)| Point { row, column });
        let place = point.map_or_else(|| Place::Name(fields[..2].join(",")), Place::Point);
        let side = Side::BOTH[record.played.len() % 2];
        record.played.push((side, line.span.holding(place)));
    }
    // Moves with another separator would pass for a trailer.
    let is_numbers = |text: &str| {
        text.split([';', '\t', ' ']).filter(|field| field.parse::<u32>().is_ok()).count() > 1
    };
    match trailer.filter(|span| is_numbers(&file.value[span.start..span.end])) {
        Some(span) => Err(fault("this move cannot be read", span, "a move is `x,y,milliseconds`")),
        None => Ok(record),
    }
}

fn size(header: &str) -> Option<(usize, usize)> {
    let header = words::fold(header);
    let size = header
        .strip_prefix("piskvor")?
        .trim_start_matches(char::is_alphabetic)
        .split(',')
        .next()?;
    let (columns, rows) = size.split_once(['x', '×'])?;
    words::number(columns.trim()).zip(words::number(rows.trim()))
}

fn fault(message: &str, span: Span, help: &str) -> Diagnostic {
    Diagnostic::new(Code::BadRecord, message).at(span, "").help(help)
}
