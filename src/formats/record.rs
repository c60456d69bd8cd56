//! A game of five in a line, as any record format holds it.

use super::Read;
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span, Spanned};
use crate::model::{Ban, Bans, Line, Point, Side};
use crate::syntax::{Body, Keyword, Moves, Place, Shape, Statement};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Freestyle,
    Standard,
    Renju,
    Caro,
    /// Caro in which an overline wins.
    FreeCaro,
}

/// Each variant, the name that is written for it, and its number in Gomocup's protocol.
const VARIANTS: [(Variant, &str, &str); 5] = [
    (Variant::Freestyle, "Freestyle", "0"),
    (Variant::Standard, "Standard", "1"),
    (Variant::Renju, "Renju", "4"),
    (Variant::FreeCaro, "8", "8"),
    (Variant::Caro, "Caro", "9"),
];

impl Variant {
    pub fn all() -> impl Iterator<Item = (Self, &'static str)> {
        VARIANTS.into_iter().map(|(variant, name, _)| (variant, name))
    }

    /// The variant that a record's name or number for its rule stands for.
    pub fn named(rule: &str) -> Option<Self> {
        const RENJU: [&str; 7] =
            ["renju", "rif", "sakata", "soosyrv", "taraguchi", "tarannikov", "yamaguchi"];
        // `basicruleRENJUvcnruleNOVC` runs its names and values together.
        let rule = rule.to_lowercase().replace("basicrule", " ").replace("vcnrule", " ");
        let says = |names: &[&str]| {
            rule.split(|c: char| !c.is_alphabetic()).any(|word| names.contains(&word))
        };
        let known = [
            (if rule.starts_with("8,") { Self::FreeCaro } else { Self::Caro }, &["caro"][..]),
            (Self::Renju, &RENJU),
            (Self::Standard, &["standard", "exact", "exactly"]),
            (Self::Freestyle, &["freestyle", "free", "fastgame"]),
        ];
        let named = known.into_iter().find(|(_, names)| says(names)).map(|(variant, _)| variant);
        named.or(VARIANTS.iter().find(|known| known.2 == rule.trim()).map(|known| known.0))
    }

    /// Its statements, beside `move place-stone`.
    fn rules(self) -> &'static str {
        match self {
            Self::Freestyle => "goal five in a line",
            Self::Standard => "goal exactly five in a line",
            Self::Renju => "goal five in a line\nforbid black overline, double-four, double-three",
            Self::Caro => "goal exactly five in a line unblocked",
            Self::FreeCaro => "goal five in a line unblocked",
        }
    }

    pub fn game(self) -> Line {
        let black =
            if self == Self::Renju { Ban::ALL.into_iter().collect() } else { Bans::default() };
        Line {
            length: 5,
            unblocked: matches!(self, Self::Caro | Self::FreeCaro),
            exact: matches!(self, Self::Standard | Self::Caro),
            bans: [black, Bans::default()],
        }
    }
}

#[derive(Default)]
pub struct Record {
    /// Columns and rows.
    pub size: Spanned<(usize, usize)>,
    /// The rule's name as the record gives it.
    pub rule: Option<Spanned<String>>,
    pub start: Vec<(Side, Spanned<Point>)>,
    /// Who moves first from the start, if the record says.
    pub turn: Option<Side>,
    /// Stones and passes, by turns.
    pub played: Vec<(Side, Spanned<Place>)>,
    pub may_cut_last: bool,
    /// What else it holds, such as "players".
    pub extras: Vec<&'static str>,
}

impl Record {
    pub fn new(size: Spanned<(usize, usize)>) -> Self {
        Self { size, ..Self::default() }
    }

    /// `changed` are the keywords of the statements that will be replaced. The rule of a record that
    /// `is_start` of another puzzle does not matter.
    pub(super) fn read(
        self,
        changed: &[Keyword],
        is_start: bool,
        diagnostics: &mut Diagnostics,
    ) -> Read {
        let Spanned { value: (columns, rows), span } = self.size;
        let named = self.rule.as_ref().and_then(|rule| Variant::named(&rule.value));
        let rule_span = self.rule.as_ref().map_or(span, |rule| rule.span);
        let is_told =
            is_start || changed.contains(&Keyword::Goal) || changed.contains(&Keyword::Forbid);
        if named.is_none() && !is_told {
            diagnostics.push(assumed_rule(self.rule.is_some().then_some(rule_span)));
        }
        let rules = format!("move place-stone\n{}", named.unwrap_or(Variant::Freestyle).rules());
        let mut statements = super::statements(&rules, rule_span, diagnostics);
        let mut bodies = vec![(span, Body::Board(Shape::Rectangle { columns, rows }))];
        bodies.extend(self.turn.map(|side| (span, Body::Turn(side))));
        for side in Side::BOTH {
            let own = self.start.iter().filter(|stone| stone.0 == side);
            let stones: Vec<_> = own.map(|(_, point)| point.clone().map(Place::Point)).collect();
            if let Some(first) = stones.first().map(|first| first.span) {
                bodies.push((first, Body::List(first.holding(side.name().to_owned()), stones)));
            }
        }
        let played = self.played.into_iter().map(|(_, place)| place).collect();
        bodies.push((span, Body::Played(Moves::Stones(played))));
        statements.extend(bodies.into_iter().map(|(span, body)| Statement::new(span, body)));
        Read { statements, extras: self.extras, may_cut_last: self.may_cut_last, ..Read::default() }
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
