//! The grammar's matches as statements.

use super::node::Node;
use super::{
    Aim, Body, Declaration, Keyword, Moves, Place, Rule, RuleForm, Shape, Start, expected, pattern,
    words,
};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Spanned};
use crate::model::{Ban, Grid, Origin, Side};

const LANGUAGE: usize = 1;

/// Reads one statement, and gathers what is wrong with it.
struct Reader {
    faults: Vec<Diagnostic>,
}

/// What a statement says, or one error or more.
pub fn body(statement: &Node) -> Result<Body, Vec<Diagnostic>> {
    let mut reader = Reader { faults: Vec::new() };
    reader.body(statement).filter(|_| reader.faults.is_empty()).ok_or(reader.faults)
}

impl Reader {
    fn body(&mut self, statement: &Node) -> Option<Body> {
        let first = statement.child(1);
        Some(match statement.rule() {
            Rule::language => self.keep(language(&first.number()))?,
            Rule::puzzle => Body::Title(first.string().value),
            Rule::board => Body::Board(shape(statement)),
            Rule::origin if first.rule() == Rule::TOP_LEFT => Body::Origin(Origin::TopLeft),
            Rule::origin => Body::Origin(Origin::BottomLeft),
            Rule::holes => Body::HolesFrom(statement.child(2).number().value),
            Rule::legend => {
                let entries = statement.all(Rule::entry).filter_map(|entry| {
                    self.declaration(&entry.child(0), &entry.child(1), Keyword::Legend)
                });
                Body::Legend(entries.collect())
            }
            Rule::piece => {
                Body::Piece(self.declaration(&first, &statement.child(2), Keyword::Piece)?)
            }
            Rule::start => match first.rule() {
                Rule::braces => Body::Start(Start::Picture(first.picture())),
                Rule::EMPTY => Body::Start(Start::Empty),
                Rule::FULL => Body::Start(Start::FullExcept(cells(statement))),
                _ => Body::List(first.word(), cells(statement)),
            },
            Rule::turn => Body::Turn(side(&first)),
            Rule::played => Body::Played(Moves::Text(first.typed().map(str::to_owned))),
            Rule::r#move if first.rule() == Rule::PLACE_STONE => Body::PlaceStone,
            Rule::r#move => Body::Rule(self.rule(&first)?),
            Rule::goal => Body::Goal(self.aim(&first)?),
            Rule::forbid => {
                self.unknown_words(statement, expected::ban);
                let named = |ban: Node| Ban::ALL.into_iter().find(|own| own.name() == ban.text());
                Body::Forbid(side(&first), statement.all(Rule::ban).filter_map(named).collect())
            }
            other => unreachable!("{other:?} is no statement"),
        })
    }

    fn declaration(&mut self, name: &Node, symbol: &Node, keyword: Keyword) -> Option<Declaration> {
        let text = symbol.string();
        let mut chars = text.value.chars().filter(|&c| !words::is_invisible(c));
        self.keep(match (chars.next(), chars.count()) {
            (Some(one), 0) => Ok(Declaration { name: name.word(), symbol: text.span.holding(one) }),
            (first, more) => Err(Diagnostic::new(Code::BadSymbol, "a symbol is one character")
                .at(text.span, format!("this has {}", usize::from(first.is_some()) + more))
                .help(keyword.usage())),
        })
    }

    fn rule(&mut self, form: &Node) -> Option<RuleForm> {
        self.unknown_words(form, expected::direction);
        let own = match form.find(Rule::braces) {
            Some(braces) => {
                Some((form.child(0).word(), self.keep(pattern::split(&braces.enclosed()))?))
            }
            None => None,
        };
        let direction = |word: Node| Some((word.word(), words::directions(word.text())?));
        Some(RuleForm {
            own,
            directions: form.all(Rule::direction).filter_map(direction).collect(),
        })
    }

    fn aim(&mut self, form: &Node) -> Option<Aim> {
        Some(match form.rule() {
            Rule::braces => Aim::Picture(form.picture()),
            Rule::fewest_goal => Aim::Fewest(form.child(1).word()),
            Rule::reach_goal if form.has(Rule::ROW) => Aim::ReachRow(form.child(2).number()),
            Rule::reach_goal => Aim::Reach(cells(form)),
            Rule::line_goal => {
                let exact = form.has(Rule::EXACTLY);
                Aim::Line { length: form.child(usize::from(exact)).number(), exact }
            }
            _ => match (form.child(0).number().value, form.child(1).word(), form.find(Rule::AT)) {
                (count, kind, None) => Aim::Count(count, kind),
                (1, kind, Some(_)) => Aim::LastAt(kind, cells(form)),
                (_, _, Some(at)) => {
                    let error =
                        Diagnostic::new(Code::Unexpected, "`at` says where one last piece stands");
                    let help = "for several pieces on given cells, draw them: `goal { picture }`";
                    self.keep(Err(error.at(at.span(), "").help(help)))?
                }
            },
        })
    }

    fn unknown_words(&mut self, list: &Node, explain: fn(&Node) -> Diagnostic) {
        let unknown = list.all(Rule::unknown_word).take(Diagnostics::MOST + 1);
        self.faults.extend(unknown.map(|word| explain(&word)));
    }

    fn keep<T>(&mut self, outcome: Result<T, Diagnostic>) -> Option<T> {
        outcome.map_err(|fault| self.faults.push(fault)).ok()
    }
}

fn language(version: &Spanned<usize>) -> Result<Body, Diagnostic> {
    match version.value {
        0 => Err(Diagnostic::new(Code::BadNumber, "there is no language 0")
            .at(version.span, "")
            .help(Keyword::Language.usage())),
        1..=LANGUAGE => Ok(Body::Language),
        _ => Err(Diagnostic::newer_version("puzzle language", LANGUAGE).at(version.span, "")),
    }
}

fn shape(board: &Node) -> Shape {
    let first = board.child(1);
    let number = |node: &Node, index| node.child(index).number().value;
    match first.rule() {
        Rule::braces => Shape::Picture(Grid::Square, first.picture()),
        Rule::HEX => Shape::Picture(Grid::Hex, board.child(2).picture()),
        Rule::size => Shape::Rectangle { columns: number(&first, 0), rows: number(&first, 1) },
        Rule::TRIANGLE => Shape::Triangle(number(board, 2)),
        Rule::HEXAGON => Shape::Hexagon(number(board, 2)),
        Rule::DIAMOND => Shape::Diamond(number(board, 2)),
        _ => Shape::Bundled(first.word()),
    }
}

fn side(word: &Node) -> Side {
    if word.rule() == Rule::BLACK { Side::Black } else { Side::White }
}

fn cells(list: &Node) -> Vec<Spanned<Place>> {
    let cells = list.children().filter(|child| matches!(child.rule(), Rule::cell | Rule::target));
    cells.map(|cell| cell.place()).collect()
}
