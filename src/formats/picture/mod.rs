//! A picture with no statements around it: symbols, digits, a table or a program's array.

mod drawn;
mod line;
mod page;
mod split;

pub(super) use split::split;

use super::{Read, digits};
use crate::compile::convention::{self, MINUS_ONE, NULL, Reading, Role, is_conventional};
use crate::compile::layout::is_header;
use crate::compile::{Dialect, Key};
use crate::diagnostic::wording::{self, counted};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span, Spanned};
use crate::model::Grid;
use crate::syntax::{Body, Keyword, Mark, Picture, Shape, Statement};
use drawn::{Drawn, lay_out};

/// Whether a word on the command line is a picture of one line, rather than a name.
pub fn is_argument(word: &str) -> bool {
    let cells = line::cells(word, &|_| false);
    let mut symbols = line::symbols(&cells);
    let is_symbols = symbols.clone().count() > 2 && symbols.all(is_conventional);
    let has_extension =
        word.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
    line::game_id(word).is_some()
        || (is_symbols && line::is_row(&cells, &|_| false))
        || (line::is_digits(&cells) && !word.contains(['/', '\\']) && !has_extension)
}

pub(super) fn has_rows(text: &str) -> bool {
    text.lines().map(|line| line::cells(line, &|_| false)).any(|line| {
        let is_marks = line::symbols(&line).any(|c| c != '#') && line::symbols(&line).count() > 1;
        line::is_digits(&line) || (is_marks && line::is_row(&line, &|_| false))
    })
}

pub(super) fn has_coordinates(text: &str) -> bool {
    text.lines().any(is_header)
}

/// A level as a puzzle of its own. `with` are the statements that will join it.
pub(super) fn read(
    level: &Spanned<&str>,
    with: &[Statement],
    diagnostics: &mut Diagnostics,
) -> Option<Read> {
    let mut declared = Key::new(with, Dialect::Letters);
    // Here the digits are pegs and holes, whatever other piece is declared.
    declared.numbered.clear();
    let drawn = lay_out(level, &declared, diagnostics)?;
    let span = drawn.layout.span;
    let has = |keyword| with.iter().any(|statement| statement.keyword == keyword);
    let has_digits = drawn.layout.marks.iter().any(|mark| mark.symbol.value.is_ascii_digit());
    let is_game = !has_digits
        && ![Keyword::Move, Keyword::Legend, Keyword::Piece].into_iter().any(has)
        && convention::shows_stones(&drawn.layout, drawn.grid);
    let rules = if is_game {
        let length = drawn.layout.rows.max(drawn.layout.columns).min(5);
        diagnostics.extend((!has(Keyword::Goal)).then(|| assumed_game(length, span)));
        format!("move place-stone\ngoal {length} in a line")
    } else {
        "move jump-capture\ngoal one peg".to_owned()
    };
    let mut rules = super::statements(&rules, span, diagnostics);
    rules.retain(|rule| !has(rule.keyword));
    let dialect = if has_digits { Dialect::Digits } else { Dialect::Letters };
    let key = Key::new(&[&rules[..], with].concat(), dialect);
    let mut read = drawn.read(&key, diagnostics);
    read.statements.extend(rules);
    if let Some(note) = read.note.as_mut().filter(|_| !is_game && !has(Keyword::Goal)) {
        note.push_str("; the goal is one peg");
    }
    Some(Read { dialect, ..read })
}

/// A level as the position of a puzzle with this key.
pub(super) fn read_start(
    level: &Spanned<&str>,
    key: &Key,
    diagnostics: &mut Diagnostics,
) -> Option<Read> {
    Some(lay_out(level, key, diagnostics)?.read(key, diagnostics))
}

fn assumed_game(length: usize, span: Span) -> Diagnostic {
    let message = format!("this looks like a game for two, so {length} or more in a line win");
    Diagnostic::new(Code::AssumedRule, message).at(span, "").help(
        "for other rules give it as their start: `pegstone eval renju --start FILE`; \
         for pegs add --with \"move jump-capture\"",
    )
}

impl Drawn {
    /// The board, in the symbols of the puzzle that it is for.
    fn read(self, key: &Key, diagnostics: &mut Diagnostics) -> Read {
        let Self { grid, layout, .. } = &self;
        let symbols = || layout.marks.iter().map(|mark| mark.symbol.value);
        let is_array =
            |c: char| (c.is_ascii_digit() && key.knows(c)) || c == MINUS_ONE || c == NULL;
        let is_digits = key.pieces != [Role::Black, Role::White] && symbols().all(is_array);
        let mut board = layout.clone();
        let mut told = Vec::new();
        if is_digits {
            board.marks.retain(|mark| mark.symbol.value.is_ascii_digit());
            diagnostics.extend(digits::swapped(*grid, layout).filter(|_| !key.has_legend()));
        } else {
            let mut readings = self
                .reading
                .clone()
                .map_or_else(|| key.readings(layout, *grid), |own| vec![own])
                .into_iter();
            let best = readings.next().unwrap_or_default();
            told = best.describe();
            let rival = readings.find(Reading::is_plausible);
            if !best.has(Role::Other)
                && (best.is_a_guess() || rival.is_some_and(|next| best.is_rivalled_by(&next)))
            {
                let warning = Diagnostic::new(
                    Code::AmbiguousSymbols,
                    "these symbols can be read in more ways than one",
                );
                diagnostics.push(
                    warning
                        .at(layout.span, "")
                        .help(format!("here {}", wording::list(&told, "and"))),
                );
            }
            board.marks.retain(|mark| best.role(mark.symbol.value) != Role::NoCell);
            for Mark { symbol, .. } in &mut board.marks {
                symbol.value = key.symbol(best.role(symbol.value)).unwrap_or(symbol.value);
            }
        }
        let shape = match grid {
            Grid::Hex => format!("{} on a hex grid", counted(layout.rows, "row")),
            Grid::Square => format!("a board of {} x {}", layout.columns, layout.rows),
        };
        let symbols = if told.is_empty() {
            String::new()
        } else {
            format!(", where {}", wording::list(&told, "and"))
        };
        let note = (!is_digits || self.is_folded).then(|| format!("read as {shape}{symbols}"));
        let board =
            Statement::new(layout.span, Body::Board(Shape::Picture(*grid, Picture::Laid(board))));
        let statements = [board].into_iter().chain(self.origin).collect();
        Read { statements, note, picture: Some((self.layout, self.grid)), ..Read::default() }
    }
}
