use super::{names, piece_noun, side};
use crate::model::{
    Ban, Board, Cell, Contents, Counting, Direction, End, Form, Goal, Grid, Letter, Owner, Puzzle,
    Rule, Side, StandsFor, Term,
};
use crate::render::text::symbol;
use crate::render::words::{counted, list, plural, printable};

/// Sentences, each with its topic, or with none if it goes on from the last.
pub fn rules(puzzle: &Puzzle) -> Vec<(&'static str, String)> {
    let board = puzzle.board();
    let grid = if board.grid() == Grid::Hex { "hexagonal" } else { "square" };
    let cells = counted(board.cell_count(), "cell");
    let key = puzzle.pieces().chunk_by(|one, next| one.name == next.name).map(|family| {
        let symbols: String = family.iter().map(|piece| piece.symbol).collect();
        printable(&format!("{symbols} {}", family[0].name))
    });
    let key: Vec<_> = key.chain([format!("{} empty", symbol(puzzle, None))]).collect();
    let mut sentences = vec![("Board", format!("{cells} on a {grid} grid: {}.", key.join(", ")))];
    let moves = puzzle.rules().iter().map(|rule| movement(puzzle, rule));
    let letters = puzzle.setup().letters.iter().map(|own| letter(puzzle, own));
    let topics = std::iter::once("Moves").chain(std::iter::repeat(""));
    sentences.extend(topics.zip(moves.chain(letters)));
    sentences.push(("Goal", goal(puzzle)));
    sentences.extend(Side::BOTH.into_iter().filter_map(|side| Some(("Bans", bans(puzzle, side)?))));
    sentences
}

pub fn goal(puzzle: &Puzzle) -> String {
    let sentences: Vec<_> = puzzle.setup().goals.iter().map(|own| end(puzzle, own)).collect();
    sentences.join(" ")
}

fn end(puzzle: &Puzzle, &End { ref goal, loses }: &End) -> String {
    let (board, name) = (puzzle.board(), names(puzzle, goal.kinds()));
    let result = if loses { "loses" } else { "wins" };
    match goal {
        Goal::Count { kinds, count } => {
            let is_all = *kinds | Contents::EMPTY == puzzle.setup().contents();
            let alone = if is_all { "" } else { " and nothing else" };
            format!("Leave {}{alone}, anywhere.", counted(count, &name))
        }
        Goal::LastAt { cells, .. } => format!("Leave 1 {name}, on {}.", any_of(board, cells)),
        Goal::Fewest { .. } => format!("Leave as few {} as possible.", plural(&name)),
        Goal::Most { .. } => {
            format!("End with no legal move, and as many {} as possible.", plural(&name))
        }
        Goal::Reach { cells } => {
            format!("Bring any {} to {}.", piece_noun(puzzle), any_of(board, cells))
        }
        Goal::At { kinds, cells, every } => {
            let place = if *every { list(board.names(cells), "and") } else { any_of(board, cells) };
            let is_one_piece = !every || cells.len() == 1 || kinds.meets(puzzle.blocks().kinds());
            match (puzzle.has_two_players(), is_one_piece) {
                (true, _) => format!("On reaching {place}, {name} {result}."),
                (_, true) if is_alone(puzzle, *kinds) => format!("Bring the {name} to {place}."),
                (_, true) => format!("Bring any {name} to {place}."),
                (_, false) => format!("Bring {} to {place}.", plural(&name)),
            }
        }
        Goal::Gone(Contents::EMPTY) => "Leave no cell empty.".to_owned(),
        Goal::Gone(_) => format!("Leave no {}.", plural(&name)),
        Goal::Picture(terms) if terms.contains(&Term::Anything) => {
            "Reach the position shown as the goal, where ? may be anything.".to_owned()
        }
        Goal::Picture(_) => "Reach the position shown as the goal.".to_owned(),
        &Goal::Line { length, exact, unblocked } => line(puzzle, length, exact, unblocked, loses),
        Goal::LastMove => format!("Whoever makes the last move {result}."),
    }
}

fn is_alone(puzzle: &Puzzle, kinds: Contents) -> bool {
    kinds
        .only()
        .flatten()
        .is_some_and(|kind| puzzle.piece(kind).is_block || puzzle.setup().start.count(kind) == 1)
}

fn line(puzzle: &Puzzle, length: usize, exact: bool, unblocked: bool, loses: bool) -> String {
    let overline = |side: &Side| puzzle.setup().bans[side.index()].overline;
    let banned: Vec<_> = Side::BOTH.into_iter().filter(overline).collect();
    let size = match banned[..] {
        [only] if !exact => {
            let (strict, free) = (only.name(), only.opponent().name());
            format!("exactly {length} as {strict}, or of {length} or more as {free}")
        }
        [] if !exact => format!("{length} or more"),
        _ => format!("exactly {length}"),
    };
    let (mut text, verb) = if loses {
        (format!("Whoever makes a line of {size} loses."), "count")
    } else {
        (format!("Make a line of {size}."), "win")
    };
    if exact {
        text.extend([" A longer one does not ", verb, "."]);
    }
    if unblocked {
        text =
            format!("{text} A line of just {length} does not {verb} between two opposing stones.");
    }
    text
}

fn any_of(board: &Board, cells: &[Cell]) -> String {
    board
        .whole_row(cells)
        .map_or_else(|| list(board.names(cells), "or"), |row| format!("row {row}"))
}

fn movement(puzzle: &Puzzle, rule: &Rule) -> String {
    let ways = directions(puzzle.board().grid(), rule);
    let what = match &rule.form {
        Form::PlaceStone => {
            return "Black and white take turns to put a stone on an empty cell.".to_owned();
        }
        Form::DropStone => {
            return "Black and white take turns to drop a stone into a column.".to_owned();
        }
        Form::JumpCapture(_) => {
            return format!(
                "A peg jumps over a neighbour into the empty cell behind it, {ways}. \
                 The jumped peg is removed."
            );
        }
        Form::SlideBlock { lengthwise: true } => {
            format!("A block slides by one cell along its length, {ways}.")
        }
        Form::SlideBlock { .. } => format!("A block slides by one cell, {ways}."),
        Form::Own { name, pattern } => {
            let drawn = |rows: &[Vec<Term>]| {
                let row = |terms: &Vec<Term>| {
                    terms.iter().map(|&own| term(puzzle, own)).collect::<Vec<_>>().join(" ")
                };
                rows.iter().map(row).collect::<Vec<_>>().join(" / ")
            };
            let (before, after) = (drawn(&pattern.before), drawn(&pattern.after));
            let verb = if pattern.before.len() == 1 { "read" } else { "facing" };
            let mirrored = if rule.mirrored { ", or mirrored" } else { "" };
            format!("{}: [{before}] becomes [{after}], {verb} {ways}{mirrored}.", printable(name))
        }
    };
    let whose = match rule.owner {
        None => String::new(),
        Some(Owner::Side(side)) => format!(" It is {}'s move.", side.name()),
        Some(Owner::Both) => {
            " That is for black, and white does the same the other way round.".to_owned()
        }
    };
    let count = match rule.counting {
        Counting::Free => " It is not counted.",
        Counting::Chain => " Several in a row by one piece are one move.",
        Counting::StraightChain => " Several in a straight line by one piece are one move.",
        Counting::Single => "",
    };
    format!("{what}{whose}{count}")
}

/// The symbol of a term, as the file has it.
pub fn term(puzzle: &Puzzle, term: Term) -> String {
    printable(&puzzle.term_symbol(term).to_string())
}

fn letter(puzzle: &Puzzle, Letter { symbol: own, stands_for }: &Letter) -> String {
    let meaning = match stands_for {
        StandsFor::Any(contents) => {
            let missing = contents.allows_missing().then(|| "no cell".to_owned());
            let held = contents.iter().map(|content| symbol(puzzle, content));
            format!("is any of [{}]", held.chain(missing).collect::<Vec<_>>().join(" "))
        }
        StandsFor::Run(repeated) => format!("is none or more of [{}]", term(puzzle, *repeated)),
        StandsFor::Cycle(order) => {
            let order: Vec<_> = order.iter().map(|&content| symbol(puzzle, content)).collect();
            format!(
                "turns each of [{}] into the next, and the last into the first",
                order.join(" ")
            )
        }
    };
    format!("{} {meaning}.", printable(&own.to_string()))
}

fn directions(grid: Grid, Rule { directions, leaps, .. }: &Rule) -> String {
    let is_every_way =
        Direction::ALL.iter().all(|way| way.offset(grid).is_none() || directions.contains(way));
    let usual_order = [5, 1, 4, 0, 6, 7, 3, 2].map(|index| Direction::ALL[index]);
    let ways: Vec<_> = if is_every_way {
        vec![format!("in any of the {} directions", directions.len())]
    } else {
        usual_order
            .into_iter()
            .filter(|way| directions.contains(way))
            .map(|way| way.name().to_owned())
            .collect()
    };
    let leaps = leaps.iter().map(|(short, long)| format!("in leaps of {short} by {long}"));
    list(ways.into_iter().chain(leaps), "or")
}

fn bans(puzzle: &Puzzle, banned: Side) -> Option<String> {
    let bans = puzzle.setup().bans[banned.index()].iter();
    let bans: Vec<_> = bans
        .map(|ban| match ban {
            Ban::Overline => "six or more in a line (overline)",
            Ban::DoubleFour => "two fours (double-four)",
            Ban::DoubleThree => "two threes (double-three)",
        })
        .collect();
    let (banned, what) = (side(banned), list(&bans, "or"));
    (!bans.is_empty()).then(|| {
        format!("{banned} loses by a stone that makes {what}, unless it makes exactly five.")
    })
}
