//! A game of five in a line, as any record format holds it.

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span, Spanned};
use crate::model::{Ban, Bans, Line, Point, Side};
use crate::syntax::{Aim, Body, Keyword, Movement, Moves, Place, Shape, Statement};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Freestyle,
    Standard,
    Renju,
}

impl Variant {
    pub const ALL: [Self; 3] = [Self::Freestyle, Self::Standard, Self::Renju];

    pub fn name(self) -> &'static str {
        match self {
            Self::Freestyle => "Freestyle",
            Self::Standard => "Standard",
            Self::Renju => "Renju",
        }
    }

    /// The variant that a record's name for its rule stands for.
    pub fn named(rule: &str) -> Option<Self> {
        const RENJU: [&str; 7] =
            ["renju", "rif", "sakata", "soosyrv", "taraguchi", "tarannikov", "yamaguchi"];
        let rule = rule.to_lowercase();
        let says = |names: &[&str]| {
            rule.split(|c: char| !c.is_alphabetic()).any(|word| names.contains(&word))
        };
        let known = [
            (Self::Renju, &RENJU[..]),
            (Self::Standard, &["standard", "exact", "exactly"]),
            (Self::Freestyle, &["freestyle", "free", "fastgame"]),
        ];
        known.into_iter().find(|(_, names)| says(names)).map(|(variant, _)| variant)
    }

    pub fn game(self) -> Line {
        let black =
            if self == Self::Renju { Ban::ALL.into_iter().collect() } else { Bans::default() };
        Line {
            length: 5,
            unblocked: false,
            exact: self == Self::Standard,
            bans: [black, Bans::default()],
        }
    }
}

pub type Stone = (Side, Spanned<Point>);

pub struct Record {
    pub title: Option<String>,
    /// Columns and rows.
    pub size: Spanned<(usize, usize)>,
    /// The rule's name as the record gives it.
    pub rule: Option<Spanned<String>>,
    pub start: Vec<Stone>,
    /// Who moves first from the start, if the record says.
    pub turn: Option<Side>,
    pub played: Vec<Stone>,
}

impl Record {
    pub fn new(size: Spanned<(usize, usize)>) -> Self {
        Self { title: None, size, rule: None, start: Vec::new(), turn: None, played: Vec::new() }
    }

    /// `changed` are the keywords of the statements that will be replaced.
    pub fn statements(self, changed: &[Keyword], diagnostics: &mut Diagnostics) -> Vec<Statement> {
        let Spanned { value: (columns, rows), span } = self.size;
        let named = self.rule.as_ref().and_then(|rule| Variant::named(&rule.value));
        let rule_span = self.rule.as_ref().map_or(span, |rule| rule.span);
        if named.is_none()
            && !changed.contains(&Keyword::Goal)
            && !changed.contains(&Keyword::Forbid)
        {
            diagnostics.push(assumed_rule(self.rule.is_some().then_some(rule_span)));
        }
        let game = named.unwrap_or(Variant::Freestyle).game();
        let mut bodies = vec![
            (span, Body::Board(Shape::Rectangle { columns, rows })),
            (span, Movement::PlaceStone.into()),
            (
                rule_span,
                Aim::Line {
                    length: rule_span.holding(game.length),
                    exact: game.exact,
                    unblocked: game.unblocked,
                }
                .into(),
            ),
        ];
        if game.bans[0].any() {
            bodies.push((rule_span, Body::Forbid(Side::Black, game.bans[0])));
        }
        bodies.extend(self.title.map(|title| (span, Body::Title(title))));
        bodies.extend(self.turn.map(|side| (span, Body::Turn(side))));
        let place = |(_, point): &Stone| point.clone().map(Place::Point);
        for side in Side::BOTH {
            let stones: Vec<_> =
                self.start.iter().filter(|stone| stone.0 == side).map(place).collect();
            if let Some(first) = stones.first().map(|first| first.span) {
                bodies.push((first, Body::List(first.holding(side.name().to_owned()), stones)));
            }
        }
        bodies.push((span, Body::Played(Moves::Stones(self.played.iter().map(place).collect()))));
        bodies.into_iter().map(|(span, body)| Statement::new(span, body)).collect()
    }
}

fn assumed_rule(unknown: Option<Span>) -> Diagnostic {
    let cause = if unknown.is_some() { "names an unknown rule" } else { "names no rule" };
    let message = format!("this record {cause}, so five or more in a line win");
    let warning = Diagnostic::new(Code::AssumedRule, message).help(
        "for standard gomoku add --with \"goal exactly five in a line\", \
         and for renju --with \"forbid black overline, double-four, double-three\"",
    );
    unknown.into_iter().fold(warning, |warning, span| warning.at(span, ""))
}
