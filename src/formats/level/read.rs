//! A level as statements. Each points at the field that it comes from.

use super::{Goal, Letter, Level, Rule, Word};
use crate::diagnostic::wording::{counted, quote};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span, Spanned};
use crate::model::{Counting, Grid, Origin, Piece, Point, Side};
use crate::syntax::{
    self, Aim, Body, Declaration, Family, Layout, LetterForm, Mark, Members, Movement, Moves,
    Pattern, Picture, Place, Region, RuleForm, RuleOption, Shape, Statement, words,
};

struct Reader<'a> {
    level: &'a Level,
    field: &'a dyn Fn(&str) -> Span,
    statements: Vec<Statement>,
}

impl Level {
    /// `field` tells where the file has a field of this name. A fault gets the `code` and the `help`.
    pub fn statements(
        &self,
        field: &dyn Fn(&str) -> Span,
        code: Code,
        help: &str,
    ) -> Result<Vec<Statement>, Diagnostic> {
        let mut reader = Reader { level: self, field, statements: Vec::new() };
        reader
            .read()
            .map_err(|fault| Diagnostic::new(code, fault.value).at(fault.span, "").help(help))?;
        Ok(reader.statements)
    }
}

type Read<T> = Result<T, Spanned<String>>;

impl Reader<'_> {
    fn read(&mut self) -> Read<()> {
        let level = self.level;
        self.add("title", &level.title, |title, _| Ok(Body::Title(title.clone())))?;
        self.board()?;
        self.pieces();
        self.add("letters", &level.letters, |own, span| Ok(letter(own, span)))?;
        self.add("rules", &level.rules, rule)?;
        self.add("goal", &level.goal, goal)?;
        self.add("turn", level.turn, |Word(side), _| Ok(Body::Turn(side)))?;
        for (side, bans) in [(Side::Black, &level.forbid_black), (Side::White, &level.forbid_white)]
        {
            let forbid = Body::Forbid(side, bans.iter().map(|ban| ban.0).collect());
            self.add(
                &format!("forbid_{}", side.name()),
                (!bans.is_empty()).then_some(forbid),
                |body, _| Ok(body),
            )?;
        }
        let played = (!level.played.is_empty()).then(|| level.played.join(" "));
        self.add("played", played, |moves, span| {
            Ok(Body::Played(Moves::List(span.holding(moves))))
        })?;
        self.add("expect", &level.expect, |claim, span| expectation(claim, span))
    }

    /// One statement for each item of a field.
    fn add<T>(
        &mut self,
        field: &str,
        items: impl IntoIterator<Item = T>,
        body: impl Fn(T, Span) -> Read<Body>,
    ) -> Read<()> {
        let span = (self.field)(field);
        for item in items {
            self.statements.push(Statement::new(span, body(item, span)?));
        }
        Ok(())
    }

    fn board(&mut self) -> Read<()> {
        let &Level { grid: Word(grid), origin: Word(origin), first_hole, ref rows, turn, .. } =
            self.level;
        self.add("rows", [rows], |rows, span| {
            Ok(Body::Board(Shape::Picture(grid, picture(rows, span)?)))
        })?;
        let counts_up = grid == Grid::Square && turn.is_some();
        let is_unusual = (origin == Origin::BottomLeft) != counts_up;
        self.add("origin", is_unusual.then_some(origin), |origin, _| Ok(Body::Origin(origin)))?;
        self.add("first_hole", (first_hole != 1).then_some(first_hole), |first, span| match first {
            0 => Ok(Body::HolesFrom(0)),
            _ => Err(span.holding("holes are numbered from 0 or from 1".to_owned())),
        })
    }

    fn pieces(&mut self) {
        let (level, span) = (self.level, (self.field)("pieces"));
        let declare = |span: Span, name: &str, symbol| Declaration {
            name: word(span, name),
            symbol: span.holding(symbol),
        };
        let mut legend = vec![
            declare((self.field)("empty"), "empty", level.empty),
            declare((self.field)("none"), "none", level.none),
        ];
        for family in
            level.pieces.chunk_by(|one, next| (&one.name, one.block) == (&next.name, next.block))
        {
            let (name, is_block) = (word(span, &family[0].name), family[0].block);
            if !is_block && [Piece::PEG, "black", "white"].contains(&name.value.as_str()) {
                legend.extend(family.iter().map(|piece| declare(span, &piece.name, piece.symbol)));
            } else {
                let symbols = span.holding(family.iter().map(|piece| piece.symbol).collect());
                self.statements
                    .push(Statement::new(span, Body::Piece(Family { name, symbols, is_block })));
            }
        }
        self.statements.push(Statement::new(span, Body::Legend(legend)));
    }
}

fn word(span: Span, text: &str) -> syntax::Word {
    span.holding(words::fold(text))
}

fn picture(rows: &[String], span: Span) -> Read<Picture> {
    let columns = rows.first().map_or(0, |row| row.chars().count());
    let mut marks = Vec::new();
    for (row, symbols) in rows.iter().enumerate() {
        let length = symbols.chars().count();
        if length != columns {
            let symbols = counted(length, "symbol");
            return Err(
                span.holding(format!("row {} has {symbols}, and row 1 has {columns}", row + 1))
            );
        }
        let symbols = symbols.chars().enumerate();
        marks.extend(symbols.map(|(column, symbol)| Mark {
            point: Point { row, column },
            symbol: span.holding(symbol),
        }));
    }
    Ok(Picture::Laid(Layout { span, rows: rows.len(), columns, marks }))
}

fn letter(letter: &Letter, span: Span) -> Body {
    Body::Letter(LetterForm {
        role: letter.r#type.0,
        symbol: span.holding(letter.symbol),
        members: span.holding(Members::Symbols(letter.of.chars().collect())),
    })
}

fn rule(rule: &Rule, span: Span) -> Read<Body> {
    let row = |row: &String| row.chars().map(|symbol| span.holding(symbol)).collect();
    let [before, after] =
        [&rule.before, &rule.after].map(|rows| rows.iter().map(row).collect::<Vec<_>>());
    let movement = match rule.name.as_str() {
        name if !(before.is_empty() && after.is_empty()) => {
            Movement::Own(word(span, name), Pattern { span, before, after })
        }
        "jump-capture" if rule.counting == Some(Word(Counting::Single)) => {
            return Err(span.holding("the jumps of `jump-capture` cannot count singly".to_owned()));
        }
        "jump-capture" => Movement::JumpCapture,
        "place-stone" => Movement::PlaceStone,
        "drop-stone" => Movement::DropStone,
        "slide-block" => Movement::SlideBlock,
        name => {
            return Err(
                span.holding(format!("the rule {} has no `before` and `after`", quote(name)))
            );
        }
    };
    let directions = rule.directions.iter();
    let options = directions
        .map(|&Word(way)| RuleOption::Directions(way.name().to_owned(), vec![way]))
        .chain(rule.leaps.iter().map(|&(one, other)| RuleOption::Leap(one, other)))
        .chain(rule.mirrored.then_some(RuleOption::Mirrored))
        .chain(rule.lengthwise.then_some(RuleOption::Lengthwise))
        .chain(rule.counting.map(|Word(counting)| RuleOption::Counting(counting)))
        .chain(rule.side.map(|Word(owner)| RuleOption::For(owner)));
    Ok(Body::Rule(RuleForm {
        movement,
        options: options.map(|option| span.holding(option)).collect(),
    }))
}

fn goal(goal: &Goal, span: Span) -> Read<Body> {
    let places = |cells: &[String]| match cells {
        [] => Err(span.holding("this goal names no cell".to_owned())),
        _ => Ok(cells.iter().map(|name| word(span, name).map(Place::Name)).collect()),
    };
    Ok(match *goal {
        Goal::Count { ref piece, count } => Aim::Count(count, word(span, piece)).into(),
        Goal::LastAt { ref piece, ref cells } => {
            Aim::LastAt(word(span, piece), places(cells)?).into()
        }
        Goal::Fewest { ref piece } => Aim::Fewest(word(span, piece)).into(),
        Goal::Most { ref piece } => Aim::Most(word(span, piece)).into(),
        Goal::No { ref piece } => Aim::No(word(span, piece)).into(),
        Goal::Reach { ref cells } => Aim::Reach(Region::Cells(places(cells)?)).into(),
        Goal::Picture { ref rows } => Aim::Picture(picture(rows, span)?).into(),
        Goal::At { ref piece, ref cells, every, loses } => {
            let region = Region::Cells(places(cells)?);
            Body::Goal { aim: Aim::At { kind: word(span, piece), region, every }, loses }
        }
        Goal::Line { length, exact, unblocked, loses } => {
            Body::Goal { aim: Aim::Line { length: span.holding(length), exact, unblocked }, loses }
        }
        Goal::LastMove { loses } => Body::Goal { aim: Aim::LastMove, loses },
    })
}

fn expectation(claim: &str, span: Span) -> Read<Body> {
    let line = format!("expect {claim}");
    let text = Span { end: line.len(), ..Span::default() }.holding(line.as_str());
    let mut faults = Diagnostics::default();
    match &syntax::parse(&text, &[], &mut faults)[..] {
        [Statement { body: Some(body), .. }] if !faults.has_errors() => Ok(body.clone()),
        _ => Err(span.holding(format!("{} cannot follow `expect`", quote(claim)))),
    }
}
