//! The arguments that each keyword takes.

use super::arguments::{Arguments, Parsed};
use super::{Body, Declaration, Keyword, Moves, Shape, Start, Statement, goal, rule, words};
use crate::diagnostic::wording::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Spanned};
use crate::model::{Ban, Grid, Origin, Side};

const LANGUAGE: usize = 1;

/// What other languages call our statements.
const SYNONYMS: [(&str, &str); 9] = [
    ("title", "puzzle"),
    ("name", "puzzle"),
    ("grid", "board"),
    ("size", "board"),
    ("rule", "move"),
    ("rules", "move"),
    ("target", "goal"),
    ("win", "goal"),
    ("version", "language"),
];

/// One line as a statement.
pub fn parse(line: &mut Arguments) -> Parsed<Statement> {
    line.keyword = line.peek(0).and_then(Keyword::named).ok_or_else(|| unknown_statement(line))?;
    line.next_word();
    let body = line.unclosed().map_or_else(|| body(line), Err)?;
    line.end()?;
    Ok(Statement::new(line.span, body))
}

/// The keyword that a line starts with, or was meant to.
pub fn keyword(line: &Arguments) -> Option<Keyword> {
    let word = line.peek(0)?.split([':', '=']).next()?;
    let synonym = SYNONYMS.iter().find(|(other, _)| *other == word).map(|&(_, own)| own);
    let meant = || Keyword::named(synonym.or_else(|| wording::nearest(word, Keyword::names()))?);
    Keyword::named(word).or_else(meant)
}

/// Whether a line looks like a row of a picture, or its end.
pub fn is_row(line: &Arguments) -> bool {
    let text = line.typed(line.span);
    let is_spaced = text.split_whitespace().all(|word| word.chars().count() == 1);
    is_spaced || text.chars().all(|c| "oOxX.-} ".contains(c))
}

fn unknown_statement(line: &Arguments) -> Diagnostic {
    let first = line.span.holding(line.typed(line.span));
    let first = first.part(0..first.value.find([' ', '\t']).unwrap_or(first.value.len()));
    let help = match keyword(line) {
        Some(keyword) => format!("did you mean `{}`?", keyword.name()),
        None if first.value == "}" => "remove it, or add the `{` that it closes".to_owned(),
        None if is_row(line) => "a picture stands between `board {` and `}`".to_owned(),
        None if first.value.starts_with(['/', ';', '%']) => "a comment starts with `#`".to_owned(),
        None => format!("a line starts with {}", wording::list(Keyword::names(), "or")),
    };
    Diagnostic::new(Code::UnknownStatement, format!("{} is not a statement", quote(first.value)))
        .at(first.span, "")
        .help(help)
}

fn body(line: &mut Arguments) -> Parsed<Body> {
    let sides = Side::BOTH.map(|side| (side.name(), side));
    Ok(match line.keyword {
        Keyword::Language => language(&line.number("a version number")?)?,
        Keyword::Puzzle => Body::Title(line.string("a title").map(|title| title.value)?),
        Keyword::Board => Body::Board(shape(line)?),
        Keyword::Start => start(line)?,
        Keyword::Turn => Body::Turn(line.choice(&sides)?),
        Keyword::Played => {
            let first = line.word("a move")?.span;
            while line.next_word().is_some() {}
            let span = first.to(line.previous);
            Body::Played(Moves::Text(span.holding(line.typed(span).to_owned())))
        }
        Keyword::Origin => Body::Origin(
            line.choice(&[("top-left", Origin::TopLeft), ("bottom-left", Origin::BottomLeft)])?,
        ),
        Keyword::Holes => {
            line.choice(&[("from", ())])?;
            Body::HolesFrom(if line.eat("one") { 1 } else { line.choice(&[("0", 0), ("1", 1)])? })
        }
        Keyword::Legend => Body::Legend(one_or_more(line, |line| declaration(line, "a kind"))?),
        Keyword::Move => rule::parse(line)?,
        Keyword::Piece => Body::Piece(declaration(line, "the piece's name")?),
        Keyword::Goal => Body::Goal(goal::parse(line)?),
        Keyword::Forbid => {
            let side = line.choice(&sides)?;
            let bans =
                one_or_more(line, |line| line.choice(&Ban::ALL.map(|ban| (ban.name(), ban))))?;
            Body::Forbid(side, bans.into_iter().collect())
        }
    })
}

fn one_or_more<T>(
    line: &mut Arguments,
    item: impl Fn(&mut Arguments) -> Parsed<T>,
) -> Parsed<Vec<T>> {
    let mut items = vec![item(line)?];
    while !line.is_empty() {
        items.push(item(line)?);
    }
    Ok(items)
}

fn language(version: &Spanned<usize>) -> Parsed<Body> {
    match version.value {
        0 => Err(Diagnostic::new(Code::BadNumber, "there is no language 0")
            .at(version.span, "")
            .help(Keyword::Language.usage())),
        1..=LANGUAGE => Ok(Body::Language),
        _ => Err(Diagnostic::newer_version("puzzle language", LANGUAGE).at(version.span, "")),
    }
}

fn shape(line: &mut Arguments) -> Parsed<Shape> {
    if line.eat("hex") {
        let picture = line.next_picture().ok_or_else(|| line.expected("a picture in braces"))?;
        return Ok(Shape::Picture(Grid::Hex, picture));
    }
    if let Some(picture) = line.next_picture() {
        return Ok(Shape::Picture(Grid::Square, picture));
    }
    let first = line.word("a picture, a size or a name")?;
    let sized = match first.value.as_str() {
        "triangle" if !line.is_empty() => Shape::Triangle,
        "diamond" if !line.is_empty() => Shape::Diamond,
        "hexagon" => Shape::Hexagon,
        word if words::number(word).is_some() || !word.starts_with(char::is_alphabetic) => {
            return rectangle(line, first);
        }
        _ if line.is_empty() => return Ok(Shape::Bundled(first)),
        word => {
            let help = "write `board 7 x 7`, or `triangle`, `hexagon` or `diamond` and a number";
            let shapes = ["hex", "triangle", "hexagon", "diamond"];
            return Err(Diagnostic::new(
                Code::UnknownBoard,
                format!("{} is not a shape", quote(word)),
            )
            .at(first.span, "")
            .help(wording::suggest(word, shapes, help)));
        }
    };
    Ok(sized(line.number("the number of cells a side")?.value))
}

/// `15 x 15`, with or without the blanks.
fn rectangle(line: &mut Arguments, mut size: Spanned<String>) -> Parsed<Shape> {
    let read = |text: &str| {
        text.match_indices(['x', '×']).take(2).find_map(|(at, times)| {
            let (columns, rows) = (text[..at].trim(), text[at + times.len()..].trim());
            Some(Shape::Rectangle { columns: words::number(columns)?, rows: words::number(rows)? })
        })
    };
    for _ in 0..2 {
        if read(&size.value).is_none()
            && let Some(word) = line.next_word()
        {
            size = size.span.to(word.span).holding(format!("{} {}", size.value, word.value));
        }
    }
    read(&size.value).ok_or_else(|| {
        Diagnostic::new(Code::BadNumber, format!("{} is not a size", quote(&size.value)))
            .at(size.span, "")
            .help("write columns x rows, as in `board 15 x 15`")
    })
}

fn start(line: &mut Arguments) -> Parsed<Body> {
    if let Some(picture) = line.next_picture() {
        return Ok(Body::Start(Start::Picture(picture)));
    }
    if line.eat("empty") {
        return Ok(Body::Start(Start::Empty));
    }
    if line.eat("full") {
        if line.is_empty() {
            return Ok(Body::Start(Start::FullExcept(Vec::new())));
        }
        line.choice(&[("except", ())])?;
        return Ok(Body::Start(Start::FullExcept(line.cells(false)?)));
    }
    let wanted = "`full`, `empty`, a picture, or a piece and its cells";
    let is_slip = line.peek(0).and_then(|word| wording::nearest(word, ["full", "empty"])).is_some();
    if line.peek(1) == Some("except") || (is_slip && line.peek(1).is_none()) {
        return Err(line.unknown_word(wanted, ["full", "empty"]));
    }
    Ok(Body::List(line.word(wanted)?, line.cells(false)?))
}

fn declaration(line: &mut Arguments, wanted: &str) -> Parsed<Declaration> {
    let name = line.word(wanted)?;
    let text = line.string("its symbol")?;
    let mut chars = text.value.chars().filter(|&c| !words::is_invisible(c));
    match (chars.next(), chars.count()) {
        (Some(symbol), 0) => Ok(Declaration { name, symbol: text.span.holding(symbol) }),
        (first, more) => Err(Diagnostic::new(Code::BadSymbol, "a symbol is one character")
            .at(text.span, format!("this has {}", usize::from(first.is_some()) + more))
            .help(line.keyword.usage())),
    }
}
