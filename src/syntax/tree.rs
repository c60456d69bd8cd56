//! Statements. The other formats are read into these too, so one compiler checks them all.

use super::Keyword;
use crate::diagnostic::{Span, Spanned};
use crate::model::{Bans, Direction, Grid, Origin, Point, Side};

/// A word in lower case and plain characters.
pub type Word = Spanned<String>;

#[derive(Clone, Debug)]
pub struct Statement {
    pub keyword: Keyword,
    /// Its first line.
    pub span: Span,
    /// Nothing if it has an error, which has been reported.
    pub body: Option<Body>,
}

#[derive(Clone, Debug)]
pub enum Body {
    Language,
    Title(String),
    Board(Shape),
    Start(Start),
    /// `start pegs c3 d3`
    List(Word, Vec<Spanned<Place>>),
    Turn(Side),
    Played(Moves),
    Origin(Origin),
    HolesFrom(usize),
    Legend(Vec<Declaration>),
    PlaceStone,
    Rule(RuleForm),
    Piece(Declaration),
    Goal(Aim),
    Forbid(Side, Bans),
}

#[derive(Clone, Debug)]
pub enum Shape {
    Picture(Grid, Picture),
    Rectangle { columns: usize, rows: usize },
    Triangle(usize),
    Hexagon(usize),
    Diamond(usize),
    Bundled(Word),
}

#[derive(Clone, Debug)]
pub enum Start {
    Empty,
    FullExcept(Vec<Spanned<Place>>),
    Picture(Picture),
}

#[derive(Clone, Debug)]
pub enum Picture {
    /// The text between the braces.
    Drawn(Spanned<String>),
    /// From a format that says where each symbol is.
    Laid(Layout),
}

/// Symbols by row and column, in reading order.
#[derive(Clone, Debug)]
pub struct Layout {
    pub span: Span,
    pub rows: usize,
    pub columns: usize,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub point: Point,
    pub symbol: Spanned<char>,
}

/// A way to name a cell.
#[derive(Clone, Debug)]
pub enum Place {
    Name(String),
    Point(Point),
}

#[derive(Clone, Debug)]
pub enum Moves {
    Text(Spanned<String>),
    /// Text that the file holds in pieces, so that only the whole can be pointed at.
    List(Spanned<String>),
    Stones(Vec<Spanned<Place>>),
}

/// A kind and its symbol, in `piece` or `legend`.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: Word,
    pub symbol: Spanned<char>,
}

#[derive(Clone, Debug)]
pub struct RuleForm {
    /// Nothing for `jump-capture`.
    pub own: Option<(Word, Pattern)>,
    /// Each word with the directions that it stands for.
    pub directions: Vec<(Word, Vec<Direction>)>,
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub span: Span,
    pub before: Vec<Spanned<char>>,
    pub after: Vec<Spanned<char>>,
}

/// A goal as it is written.
#[derive(Clone, Debug)]
pub enum Aim {
    Count(usize, Word),
    LastAt(Word, Vec<Spanned<Place>>),
    Fewest(Word),
    Reach(Vec<Spanned<Place>>),
    ReachRow(Spanned<usize>),
    Picture(Picture),
    Line { length: Spanned<usize>, exact: bool },
}

impl Statement {
    pub fn new(span: Span, body: Body) -> Self {
        let keyword = match body {
            Body::Language => Keyword::Language,
            Body::Title(_) => Keyword::Puzzle,
            Body::Board(_) => Keyword::Board,
            Body::Start(_) | Body::List(..) => Keyword::Start,
            Body::Turn(_) => Keyword::Turn,
            Body::Played(_) => Keyword::Played,
            Body::Origin(_) => Keyword::Origin,
            Body::HolesFrom(_) => Keyword::Holes,
            Body::Legend(_) => Keyword::Legend,
            Body::PlaceStone | Body::Rule(_) => Keyword::Move,
            Body::Piece(_) => Keyword::Piece,
            Body::Goal(_) => Keyword::Goal,
            Body::Forbid(..) => Keyword::Forbid,
        };
        Self { keyword, span, body: Some(body) }
    }
}
