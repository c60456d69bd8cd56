//! Sorts statements by kind, and finds those that are missing, repeated or of the other game.

use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span, Spanned};
use crate::model::{Bans, Origin, Side};
use crate::syntax::{
    Aim, Body, Declaration, Keyword, Moves, Place, RuleForm, Shape, Start, Statement, Word,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Players {
    One,
    Two,
}

/// Where a puzzle's statements are, for warnings about it.
#[derive(Clone, Debug, Default)]
pub struct Spans {
    /// The first `start`, or else `board`.
    pub start: Span,
    pub goal: Span,
    pub rules: Vec<Span>,
    /// The author's own pieces.
    pub pieces: Vec<Span>,
}

#[derive(Default)]
pub struct Outline<'a> {
    statements: &'a [Statement],
    /// The keywords of statements with errors.
    broken: Vec<Keyword>,
    /// Nothing if neither the moves nor the goal tell.
    pub players: Option<Players>,
    pub title: Option<Spanned<&'a str>>,
    pub board: Option<Spanned<&'a Shape>>,
    pub start: Option<Spanned<&'a Start>>,
    pub lists: Vec<(&'a Word, &'a [Spanned<Place>])>,
    pub turn: Option<Side>,
    pub played: Vec<&'a Moves>,
    pub origin: Option<Spanned<Origin>>,
    pub holes_from_zero: bool,
    pub legend: &'a [Declaration],
    pub rules: Vec<Spanned<&'a RuleForm>>,
    pub pieces: Vec<&'a Declaration>,
    pub goal: Option<Spanned<&'a Aim>>,
    pub bans: [Option<Spanned<Bans>>; 2],
}

impl<'a> Outline<'a> {
    pub fn new(statements: &'a [Statement], diagnostics: &mut Diagnostics) -> Self {
        let telling = |keyword| {
            let mut own = statements.iter().filter(|statement| statement.keyword == keyword);
            own.find_map(|statement| Some((players(statement.body.as_ref()?)?, statement)))
        };
        let decider = telling(Keyword::Move).or_else(|| telling(Keyword::Goal));
        let mut outline =
            Self { statements, players: decider.map(|(players, _)| players), ..Self::default() };
        let mut given: Vec<(String, Span)> = Vec::new();
        for statement in statements {
            let Some(body) = &statement.body else {
                outline.mark_broken(statement.keyword);
                continue;
            };
            let slot = slot(statement.keyword, body);
            let earlier = given.iter().find(|(name, _)| Some(name) == slot.as_ref());
            let misfit = decider.filter(|&(own, _)| players(body).is_some_and(|its| its != own));
            if let Some((name, first)) = earlier {
                diagnostics.push(duplicate(name, statement, *first));
            } else if let Some((own, decider)) = misfit {
                diagnostics.push(wrong_game(statement, own, decider));
            } else {
                given.extend(slot.map(|name| (name, statement.span)));
                outline.add(statement.span, body);
                continue;
            }
            outline.mark_broken(statement.keyword);
        }
        outline.report_missing(diagnostics);
        outline
    }

    fn add(&mut self, span: Span, body: &'a Body) {
        match body {
            Body::Language | Body::PlaceStone => {}
            Body::Title(title) => self.title = Some(span.holding(title)),
            Body::Board(shape) => self.board = Some(span.holding(shape)),
            Body::Start(start) => self.start = Some(span.holding(start)),
            Body::List(kind, cells) => self.lists.push((kind, cells)),
            Body::Turn(side) => self.turn = Some(*side),
            Body::Played(moves) => self.played.push(moves),
            Body::Origin(origin) => self.origin = Some(span.holding(*origin)),
            Body::HolesFrom(first) => self.holes_from_zero = *first == 0,
            Body::Legend(entries) => self.legend = entries,
            Body::Rule(rule) => self.rules.push(span.holding(rule)),
            Body::Piece(piece) => self.pieces.push(piece),
            Body::Goal(aim) => self.goal = Some(span.holding(aim)),
            Body::Forbid(side, bans) => self.bans[side.index()] = Some(span.holding(*bans)),
        }
    }

    fn mark_broken(&mut self, keyword: Keyword) {
        if !self.is_broken(keyword) {
            self.broken.push(keyword);
        }
    }

    pub fn is_broken(&self, keyword: Keyword) -> bool {
        self.broken.contains(&keyword)
    }

    fn first(&self, keyword: Keyword) -> Option<Span> {
        self.statements
            .iter()
            .find(|statement| statement.keyword == keyword)
            .map(|first| first.span)
    }

    fn report_missing(&self, diagnostics: &mut Diagnostics) {
        let required = [Keyword::Board, Keyword::Move, Keyword::Goal];
        for keyword in required.into_iter().filter(|&keyword| self.first(keyword).is_none()) {
            let example = match (keyword, self.players) {
                (Keyword::Board, Some(Players::Two)) => "`board 15 x 15`",
                (Keyword::Board, _) => "`board english`, or draw one: `board { o o . }`",
                (Keyword::Move, Some(Players::Two)) => "`move place-stone`",
                (Keyword::Move, _) => "`move jump-capture`",
                (_, Some(Players::Two)) => "`goal five in a line`",
                _ => "`goal one peg`",
            };
            let message = format!("this puzzle has no `{}`", keyword.name());
            let error = Diagnostic::new(Code::MissingStatement, message);
            diagnostics.push(error.help(format!("add a line such as {example}")));
        }
    }

    pub fn spans(&self) -> Spans {
        Spans {
            start: self.first(Keyword::Start).or(self.first(Keyword::Board)).unwrap_or_default(),
            goal: self.first(Keyword::Goal).unwrap_or_default(),
            rules: self.rules.iter().map(|rule| rule.span).collect(),
            pieces: self.pieces.iter().map(|piece| piece.name.span).collect(),
        }
    }
}

/// The kind of game that alone has such a statement.
fn players(body: &Body) -> Option<Players> {
    match body {
        Body::PlaceStone | Body::Turn(_) | Body::Forbid(..) | Body::Goal(Aim::Line { .. }) => {
            Some(Players::Two)
        }
        Body::Rule(_)
        | Body::Piece(_)
        | Body::HolesFrom(_)
        | Body::Goal(_)
        | Body::Start(Start::FullExcept(_)) => Some(Players::One),
        _ => None,
    }
}

/// What a statement gives, if that can be given only once.
fn slot(keyword: Keyword, body: &Body) -> Option<String> {
    match body {
        Body::List(..) | Body::Played(_) | Body::PlaceStone | Body::Rule(_) | Body::Piece(_) => {
            None
        }
        Body::Start(_) => Some("the whole start position".to_owned()),
        Body::Forbid(side, _) => Some(format!("`forbid {}`", side.name())),
        _ => Some(format!("`{}`", keyword.name())),
    }
}

fn duplicate(name: &str, second: &Statement, first: Span) -> Diagnostic {
    let help = match second.keyword {
        Keyword::Forbid | Keyword::Legend => "join them into one line, with commas",
        Keyword::Start => "keep one; a list such as `start pegs c3 d3` adds pieces to it",
        _ => "keep one of them",
    };
    Diagnostic::new(Code::Duplicate, format!("{name} is given twice"))
        .at(second.span, "again here")
        .at(first, "first here")
        .help(help)
}

fn wrong_game(statement: &Statement, own: Players, decider: &Statement) -> Diagnostic {
    let (game, other) = match own {
        Players::One => ("a one-player puzzle", "two players"),
        Players::Two => ("a two-player game", "one player"),
    };
    let help = match (statement.keyword, own) {
        (Keyword::Goal, Players::One) => {
            "write a goal such as `goal one peg`, or `move place-stone`"
        }
        (Keyword::Goal, Players::Two) => {
            "write a goal such as `goal five in a line`, or `move jump-capture`"
        }
        (Keyword::Move, _) => "`place-stone` cannot be mixed with other moves: remove one of them",
        (Keyword::Start, _) => "list the stones: `start black h8`, `start white i9`",
        _ => "remove this line",
    };
    let message = format!("this `{}` does not fit {game}", statement.keyword.name());
    Diagnostic::new(Code::WrongGame, message)
        .at(statement.span, format!("this is for {other}"))
        .at(decider.span, format!("this makes it {game}"))
        .help(help)
}
