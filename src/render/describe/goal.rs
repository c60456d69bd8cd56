use super::{names, piece_noun};
use crate::model::{Board, Cell, Contents, End, Goal, Puzzle, Side, Term};
use crate::render::words::{capitalised, counted, list, plural};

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
            let is_one_piece = !every || cells.len() == 1 || is_alone(puzzle, *kinds);
            let is_block = kinds.meets(puzzle.blocks().kinds()) && !name.ends_with("block");
            let name = if is_block { format!("{name} block") } else { name };
            match (puzzle.has_two_players(), is_one_piece) {
                (true, true) => format!("{} {result} on reaching {place}.", capitalised(&name)),
                (true, false) => format!("{} {result} on holding {place}.", capitalised(&name)),
                (_, false) if kinds.meets(puzzle.blocks().kinds()) => {
                    format!("Cover {place} with {}.", plural(&name))
                }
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
        Goal::LastMove => format!("A side with no move {}.", if loses { "wins" } else { "loses" }),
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

/// The cells on which one player must put certain pieces, whatever else is on the board.
pub fn goal_cells(puzzle: &Puzzle) -> &[Cell] {
    match puzzle.goal() {
        Goal::At { cells, .. } if !puzzle.has_two_players() => cells,
        _ => &[],
    }
}
