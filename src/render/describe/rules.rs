use super::{name, piece_noun, side};
use crate::model::{
    Ban, Board, Cell, Content, Direction, Game, Goal, Grid, LineGame, Puzzle, Rule, Side, Solitaire,
};
use crate::render::text::symbol;
use crate::render::words::{counted, list, plural, printable};

/// Sentences, each with its topic, or with none if it goes on from the last.
pub fn rules(puzzle: &Puzzle) -> Vec<(&'static str, String)> {
    let board = puzzle.board();
    let grid = if board.grid() == Grid::Hex { "hexagonal" } else { "square" };
    let cells = counted(board.cell_count(), "cell");
    let key =
        puzzle.kinds().map(|kind| format!("{} {}", symbol(puzzle, Some(kind)), name(puzzle, kind)));
    let key: Vec<_> = key.chain([format!("{} empty", symbol(puzzle, None))]).collect();
    let mut sentences = vec![("Board", format!("{cells} on a {grid} grid: {}.", key.join(", ")))];
    match puzzle.game() {
        Game::Solitaire(game) => {
            let topics = std::iter::once("Moves").chain(std::iter::repeat(""));
            sentences.extend(topics.zip(game.rules().iter().map(|rule| movement(puzzle, rule))));
            sentences.push(("Goal", goal(puzzle)));
        }
        Game::Line(game) => {
            let turns = "Black and white take turns to put a stone on an empty cell.";
            sentences.extend([("Moves", turns.to_owned()), ("Goal", goal(puzzle))]);
            sentences.extend(Side::BOTH.into_iter().filter_map(|s| Some(("Bans", bans(game, s)?))));
        }
    }
    sentences
}

pub fn goal(puzzle: &Puzzle) -> String {
    match puzzle.game() {
        Game::Solitaire(game) => solitaire_goal(puzzle, game),
        Game::Line(LineGame { length, exact: true, .. }) => {
            format!("Make a line of exactly {length}. A longer one does not win.")
        }
        Game::Line(game) => format!("Make a line of {} or more.", game.length),
    }
}

fn solitaire_goal(puzzle: &Puzzle, game: &Solitaire) -> String {
    let board = puzzle.board();
    match game.goal() {
        Goal::Count { kind, count } => {
            let alone = if puzzle.pieces().len() > 1 { " and nothing else" } else { "" };
            format!("Leave {}{alone}, anywhere.", counted(count, &name(puzzle, *kind)))
        }
        Goal::LastAt { kind, cells } => {
            format!("Leave 1 {}, on {}.", name(puzzle, *kind), any_of(board, cells))
        }
        Goal::Fewest { kind } => {
            format!("Leave as few {} as possible.", plural(&name(puzzle, *kind)))
        }
        Goal::Reach { cells } => {
            format!("Bring any {} to {}.", piece_noun(puzzle), any_of(board, cells))
        }
        Goal::Exact(_) => "Reach the position shown as the goal.".to_owned(),
    }
}

fn any_of(board: &Board, cells: &[Cell]) -> String {
    board
        .whole_row(cells)
        .map_or_else(|| list(board.names(cells), "or"), |row| format!("row {row}"))
}

fn movement(puzzle: &Puzzle, rule: &Rule) -> String {
    let ways = directions(puzzle.board().grid(), &rule.directions);
    let Some(name) = &rule.name else {
        return format!(
            "A peg jumps over a neighbour into the empty cell behind it, {ways}. \
             The jumped peg is removed."
        );
    };
    let row = |cells: &[Content]| {
        cells.iter().map(|&content| symbol(puzzle, content)).collect::<Vec<_>>().join(" ")
    };
    let (before, after) = (row(&rule.before), row(&rule.after));
    format!("{}: [{before}] becomes [{after}], read {ways}.", printable(name))
}

fn directions(grid: Grid, directions: &[Direction]) -> String {
    if Direction::ALL.iter().all(|way| way.offset(grid).is_none() || directions.contains(way)) {
        return format!("in any of the {} directions", directions.len());
    }
    let usual_order = [5, 1, 4, 0, 6, 7, 3, 2].map(|index| Direction::ALL[index]);
    let present = usual_order.into_iter().filter(|way| directions.contains(way));
    list(present.map(Direction::name), "or")
}

fn bans(game: &LineGame, banned: Side) -> Option<String> {
    let bans = game.bans[banned.index()].iter();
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
