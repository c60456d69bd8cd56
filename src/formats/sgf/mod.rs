//! Game records in the Smart Game Format.

mod read;
mod tree;

pub(super) use read::{decode_legacy, read, split};

use super::puzzle::is_rectangle;
use super::record::Variant;
use crate::model::{Cell, Origin, Point, Puzzle, Side};

/// The names of the columns from the left, and of the rows from the top.
fn letters() -> impl Iterator<Item = char> {
    ('a'..='z').chain('A'..='Z')
}

/// The record, or what it has no room for.
pub fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let (board, setup) = (puzzle.board(), puzzle.setup());
    if !puzzle.has_two_players() {
        return Err("a one-player puzzle");
    }
    let variant = Variant::all().find(|(variant, _)| puzzle.line_race() == Some(&variant.game()));
    let (_, rule) = variant.ok_or("rules other than those of gomoku, renju and caro")?;
    let (columns, rows) = (board.columns(), board.rows());
    if !is_rectangle(board) || columns.max(rows) > letters().count() {
        return Err("a board other than a rectangle of up to 52 cells a side");
    }
    if board.origin() != Origin::BottomLeft {
        return Err("an `origin`");
    }
    let value = |cell: Cell| {
        let Point { row, column } = board.point(cell);
        format!(
            "[{}]",
            [column, row].into_iter().filter_map(|index| letters().nth(index)).collect::<String>()
        )
    };
    let initial = |side| if side == Side::Black { "B" } else { "W" };
    let size = if columns == rows { rows.to_string() } else { format!("{columns}:{rows}") };
    let mut parts = vec![format!("(;FF[4]GM[4]CA[UTF-8]SZ[{size}]RU[{rule}]")];
    parts.extend(
        puzzle
            .title()
            .map(|title| format!("GN[{}]", title.replace('\\', "\\\\").replace(']', "\\]"))),
    );
    for side in Side::BOTH.into_iter().filter(|side| setup.start.count(side.stone()) > 0) {
        let stones = setup.start.cells_of(side.stone());
        parts.push(format!("A{}{}", initial(side), stones.map(value).collect::<String>()));
    }
    let first = setup.start.turn;
    if setup.start.piece_count() > 0 || first == Side::White {
        parts.push(format!("PL[{}]", initial(first)));
    }
    let node = |&played| {
        let action = puzzle.action(played);
        let place = if action.is_pass() { "[]".to_owned() } else { value(played.cell) };
        format!(";{}{place}", initial(action.side))
    };
    let passes = [first, first.opponent()].map(|side| format!(";{}[]", initial(side)));
    let passes = passes.into_iter().filter(|_| setup.start.passes > 1);
    let moves: Vec<_> = passes.chain(setup.played.iter().map(node)).collect();
    parts.extend(moves.chunks(12).map(<[String]>::concat));
    Ok(parts.join("\n") + ")\n")
}
