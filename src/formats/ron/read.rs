//! A RON puzzle as statements. Each points at the field that it comes from.

use super::file::{self, File};
use crate::diagnostic::wording::counted;
use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::formats::versioned;
use crate::model::{Ban, Direction, Grid, Origin, Piece, Point, Side};
use crate::syntax::{
    Aim, Body, Declaration, Layout, Mark, Moves, Pattern, Picture, Place, RuleForm, Shape,
    Statement, Word, words,
};

struct Reader<'a> {
    text: &'a Spanned<&'a str>,
    statements: Vec<Statement>,
}

pub fn read(text: &Spanned<&str>) -> Result<Vec<Statement>, Diagnostic> {
    let file = versioned::read(text, &versioned::PUZZLE, |file: &File| file.version)?;
    let mut reader = Reader { text, statements: Vec::new() };
    if let Some(title) = &file.title {
        reader.add("title", Body::Title(title.clone()));
    }
    reader.board(&file)?;
    reader.pieces(&file);
    reader.game(&file)?;
    if !file.played.is_empty() {
        let span = reader.field("played");
        reader.add("played", Body::Played(Moves::List(span.holding(file.played.join(" ")))));
    }
    Ok(reader.statements)
}

impl Reader<'_> {
    fn field(&self, name: &str) -> Span {
        versioned::field(self.text, name).unwrap_or_default()
    }

    fn add(&mut self, field: &str, body: Body) {
        self.statements.push(Statement::new(self.field(field), body));
    }

    fn board(&mut self, file: &File) -> Result<(), Diagnostic> {
        let (grid, origin) = (file.grid.into(), file.origin.into());
        self.add(
            "start",
            Body::Board(Shape::Picture(grid, picture(&file.start, self.field("start"))?)),
        );
        let counts_up = grid == Grid::Square && matches!(file.game, file::Game::TwoPlayers { .. });
        if (origin == Origin::BottomLeft) != counts_up {
            self.add("origin", Body::Origin(origin));
        }
        match file.first_hole {
            0 => self.add("first_hole", Body::HolesFrom(0)),
            1 => {}
            _ => {
                return Err(fault("holes are numbered from 0 or from 1", self.field("first_hole")));
            }
        }
        Ok(())
    }

    fn pieces(&mut self, file: &File) {
        let declare = |span: Span, name: &str, symbol| Declaration {
            name: word(span, name),
            symbol: span.holding(symbol),
        };
        let mut legend = vec![
            declare(self.field("empty"), "empty", file.empty),
            declare(self.field("none"), "none", file.none),
        ];
        let span = self.field("pieces");
        for piece in &file.pieces {
            let piece = declare(span, &piece.name, piece.symbol);
            if piece.name.value == Piece::PEG || matches!(file.game, file::Game::TwoPlayers { .. })
            {
                legend.push(piece);
            } else {
                self.statements.push(Statement::new(span, Body::Piece(piece)));
            }
        }
        self.add("pieces", Body::Legend(legend));
    }

    fn game(&mut self, file: &File) -> Result<(), Diagnostic> {
        match &file.game {
            file::Game::OnePlayer { rules, goal } => {
                let span = self.field("rules");
                let forms =
                    rules.iter().map(|own| Statement::new(span, Body::Rule(rule(own, span))));
                self.statements.extend(forms);
                self.add("goal", Body::Goal(aim(goal, self.field("goal"))?));
            }
            &file::Game::TwoPlayers { line, exact, turn, ref forbid_black, ref forbid_white } => {
                self.add("game", Body::PlaceStone);
                self.add(
                    "line",
                    Body::Goal(Aim::Line { length: self.field("line").holding(line), exact }),
                );
                self.add("turn", Body::Turn(turn.into()));
                let sides = [
                    ("forbid_black", Side::Black, forbid_black),
                    ("forbid_white", Side::White, forbid_white),
                ];
                for (field, side, bans) in sides.into_iter().filter(|(.., bans)| !bans.is_empty()) {
                    self.add(
                        field,
                        Body::Forbid(side, bans.iter().map(|&ban| Ban::from(ban)).collect()),
                    );
                }
            }
        }
        Ok(())
    }
}

fn fault(message: &str, span: Span) -> Diagnostic {
    Diagnostic::new(Code::BadRon, message)
        .at(span, "")
        .help("`pegstone convert english --to ron` writes a sound puzzle")
}

fn word(span: Span, text: &str) -> Word {
    span.holding(words::fold(text))
}

fn picture(rows: &[String], span: Span) -> Result<Picture, Diagnostic> {
    let columns = rows.first().map_or(0, |row| row.chars().count());
    let mut marks = Vec::new();
    for (row, symbols) in rows.iter().enumerate() {
        let length = symbols.chars().count();
        if length != columns {
            let message = format!(
                "row {} has {}, and row 1 has {columns}",
                row + 1,
                counted(length, "symbol")
            );
            return Err(fault(&message, span));
        }
        let symbols = symbols.chars().enumerate();
        marks.extend(symbols.map(|(column, symbol)| Mark {
            point: Point { row, column },
            symbol: span.holding(symbol),
        }));
    }
    Ok(Picture::Laid(Layout { span, rows: rows.len(), columns, marks }))
}

fn rule(rule: &file::Rule, span: Span) -> RuleForm {
    let symbols = |row: &str| row.chars().map(|symbol| span.holding(symbol)).collect();
    let (own, directions) = match rule {
        file::Rule::JumpCapture { directions } => (None, directions),
        file::Rule::Own { name, before, after, directions } => {
            let pattern = Pattern { span, before: symbols(before), after: symbols(after) };
            (Some((word(span, name), pattern)), directions)
        }
    };
    let directions = directions.iter().map(|&direction| Direction::from(direction));
    RuleForm {
        own,
        directions: directions.map(|way| (word(span, way.name()), vec![way])).collect(),
    }
}

fn aim(goal: &file::Goal, span: Span) -> Result<Aim, Diagnostic> {
    let places = |cells: &[String]| match cells {
        [] => Err(fault("this goal names no cell", span)),
        _ => Ok(cells.iter().map(|name| word(span, name).map(Place::Name)).collect()),
    };
    Ok(match goal {
        file::Goal::Count { piece, count } => Aim::Count(*count, word(span, piece)),
        file::Goal::LastAt { piece, cells } => Aim::LastAt(word(span, piece), places(cells)?),
        file::Goal::Fewest { piece } => Aim::Fewest(word(span, piece)),
        file::Goal::Reach { cells } => Aim::Reach(places(cells)?),
        file::Goal::Exact { rows } => Aim::Picture(picture(rows, span)?),
    })
}
