//! Writes a puzzle in the puzzle language.

use crate::model::{
    Ban, Board, Direction, Form, Goal, Grid, Legend, Origin, Piece, Point, Position, Puzzle, Rule,
    Side, Term,
};
use crate::notation::Notation;
use crate::syntax::{Keyword, words};

const MOVES_A_LINE: usize = 12;

/// Text that reads back as the same puzzle.
pub fn write(puzzle: &Puzzle) -> String {
    statements(puzzle).into_iter().map(|(_, text)| text + "\n").collect()
}

/// Each statement's keyword and text.
pub fn statements(puzzle: &Puzzle) -> Vec<(Keyword, String)> {
    let (board, setup) = (puzzle.board(), puzzle.setup());
    let mut statements = Vec::new();
    let mut add = |keyword: Keyword, rest: &str| {
        statements.push((keyword, format!("{} {rest}", keyword.name())));
    };
    if let Some(title) = puzzle.title() {
        add(Keyword::Puzzle, &string(title));
    }
    for piece in puzzle.pieces().iter().filter(|piece| usual_symbol(&piece.name).is_none()) {
        add(Keyword::Piece, &declaration(&piece.name, piece.symbol));
    }
    if let Some(legend) = legend(puzzle) {
        add(Keyword::Legend, &legend);
    }
    let is_line = puzzle.has_two_players();
    if is_line && is_rectangle(board) {
        add(Keyword::Board, &format!("{} x {}", board.columns(), board.rows()));
        for side in Side::BOTH {
            let stones = setup.start.cells_of(side.stone());
            let stones = board.names(&stones.collect::<Vec<_>>());
            if !stones.is_empty() {
                add(Keyword::Start, &format!("{} {}", side.name(), stones.join(" ")));
            }
        }
    } else {
        let grid = if board.grid() == Grid::Hex { "hex " } else { "" };
        add(Keyword::Board, &format!("{grid}{}", picture(puzzle, &setup.start)));
    }
    match (board.origin(), is_line && board.grid() == Grid::Square) {
        (Origin::TopLeft, true) => add(Keyword::Origin, "top-left"),
        (Origin::BottomLeft, false) => add(Keyword::Origin, "bottom-left"),
        _ => {}
    }
    if board.first_hole() == 0 {
        add(Keyword::Holes, "from 0");
    }
    for own in puzzle.rules() {
        add(Keyword::Move, &rule(puzzle, own));
    }
    add(Keyword::Goal, &goal(puzzle, puzzle.goal()));
    for side in Side::BOTH.into_iter().filter(|side| setup.bans[side.index()].any()) {
        let bans: Vec<_> = setup.bans[side.index()].iter().map(Ban::name).collect();
        add(Keyword::Forbid, &format!("{} {}", side.name(), bans.join(", ")));
    }
    if is_line && setup.start.turn != setup.start.natural_turn() {
        add(Keyword::Turn, setup.start.turn.name());
    }
    for line in puzzle.turn_texts(&setup.played, Notation::Cells).chunks(MOVES_A_LINE) {
        add(Keyword::Played, &line.join(" "));
    }
    statements
}

pub fn is_rectangle(board: &Board) -> bool {
    board.grid() == Grid::Square && board.cell_count() == board.rows() * board.columns()
}

fn string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

fn declaration(name: &str, symbol: char) -> String {
    format!("{name} {}", string(&symbol.to_string()))
}

fn usual_symbol(kind: &str) -> Option<char> {
    match kind {
        Piece::PEG | "white" => Some('o'),
        "black" => Some('x'),
        "empty" => Some(Legend::default().empty),
        "none" => Some(Legend::default().none),
        _ => None,
    }
}

fn legend(puzzle: &Puzzle) -> Option<String> {
    let Legend { empty, none } = puzzle.setup().legend;
    let pieces = puzzle.pieces().iter().map(|piece| (piece.name.as_str(), piece.symbol));
    let all: Vec<_> = pieces.chain([("empty", empty), ("none", none)]).collect();
    let needs_entry = |&&(name, symbol): &&(&str, char)| {
        let is_claimed =
            all.iter().any(|&(other, its)| other != name && its.eq_ignore_ascii_case(&symbol));
        usual_symbol(name).is_some_and(|usual| usual != symbol || is_claimed)
    };
    let entries: Vec<_> =
        all.iter().filter(needs_entry).map(|&(name, symbol)| declaration(name, symbol)).collect();
    (!entries.is_empty()).then(|| entries.join(", "))
}

/// One symbol for each column of each row, with `none` for a missing cell.
pub fn rows(puzzle: &Puzzle, position: &Position, none: char) -> Vec<String> {
    let board = puzzle.board();
    let at = |row, column| {
        board.cell_at(Point { row, column }).map_or(none, |cell| puzzle.symbol(position[cell]))
    };
    (0..board.rows())
        .map(|row| (0..board.columns()).map(|column| at(row, column)).collect())
        .collect()
}

/// A spaced picture. Blanks stand for missing cells, unless a whole row or an edge would vanish.
fn picture(puzzle: &Puzzle, position: &Position) -> String {
    let board = puzzle.board();
    let points: Vec<_> = board.cells().map(|cell| board.point(cell)).collect();
    let lacks_column = |column| points.iter().all(|point| point.column != column);
    let lacks_row = |row| points.iter().all(|point| point.row != row);
    let is_framed =
        lacks_column(0) || lacks_column(board.columns() - 1) || (0..board.rows()).any(lacks_row);
    let none = if is_framed { puzzle.setup().legend.none } else { ' ' };
    let spaced = |(row, symbols): (usize, String)| {
        let slant = if board.grid() == Grid::Hex { board.rows() - 1 - row } else { 0 };
        " ".repeat(slant)
            + symbols.chars().flat_map(|symbol| [symbol, ' ']).collect::<String>().trim_end()
    };
    let rows: Vec<_> = rows(puzzle, position, none).into_iter().enumerate().map(spaced).collect();
    if let [only] = &rows[..] {
        return format!("{{ {only} }}");
    }
    let indent = rows.iter().map(|row| row.len() - row.trim_start().len()).min().unwrap_or(0);
    let rows: Vec<_> = rows.iter().map(|row| &row[indent..]).collect();
    format!("{{\n  {}\n}}", rows.join("\n  "))
}

fn rule(puzzle: &Puzzle, rule: &Rule) -> String {
    let row = |contents: &[Term]| -> String {
        contents.iter().flat_map(|&content| [puzzle.term_symbol(content), ' ']).collect()
    };
    let form = match &rule.form {
        Form::Own { name, pattern } => {
            format!("{name} {{ {}-> {}}}", row(&pattern.before[0]), row(&pattern.after[0]))
        }
        _ => rule.name().to_owned(),
    };
    let words = direction_words(&rule.directions, puzzle.board().grid());
    words.into_iter().fold(form, |text, word| text + " " + word)
}

fn direction_words(directions: &[Direction], grid: Grid) -> Vec<&'static str> {
    if directions == grid.default_directions() {
        return Vec::new();
    }
    let (mut left, mut named) = (directions.to_vec(), Vec::new());
    for (name, set) in words::DIRECTION_SETS {
        if (grid == Grid::Square || name == "horizontal")
            && set.iter().all(|way| left.contains(way))
        {
            left.retain(|way| !set.contains(way));
            named.push(name);
        }
    }
    named.extend(left.into_iter().map(Direction::name));
    named
}

fn number(number: usize) -> String {
    let word = words::NUMBERS.get(number.wrapping_sub(1));
    word.map_or_else(|| number.to_string(), |&word| word.to_owned())
}

fn goal(puzzle: &Puzzle, goal: &Goal) -> String {
    let board = puzzle.board();
    let name = goal.kinds().kinds().next().map_or("", |kind| &puzzle.piece(kind).name);
    let plural = if name == Piece::PEG { "pegs" } else { name };
    match *goal {
        Goal::Count { count: 1, .. } => format!("one {name}"),
        Goal::Count { count, .. } => format!("{count} {plural}"),
        Goal::LastAt { ref cells, .. } => {
            format!("one {name} at {}", board.names(cells).join(" or "))
        }
        Goal::Fewest { .. } => format!("fewest {plural}"),
        Goal::Reach { ref cells } => match board.whole_row(cells) {
            Some(row) => format!("reach row {row}"),
            None => format!("reach {}", board.names(cells).join(" or ")),
        },
        Goal::Line { length, exact, .. } => {
            format!("{}{} in a line", if exact { "exactly " } else { "" }, number(length))
        }
        _ => goal.target().map(|target| picture(puzzle, &target)).unwrap_or_default(),
    }
}
