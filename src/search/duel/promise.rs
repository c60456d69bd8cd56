//! A guess at how good each turn is. It orders moves, and decides no verdict.

use std::cmp::Reverse;

use crate::model::{Cell, Line, Move, Position, Puzzle, Side, Test};

/// The turns of a position, the most promising first.
pub fn ranked(puzzle: &Puzzle, position: &Position) -> Vec<Vec<Move>> {
    let line = puzzle.endings().iter().find_map(|ending| match &ending.test {
        Test::Line(line) if !ending.loses => Some(line),
        _ => None,
    });
    let mut turns = puzzle.playable(position);
    turns.sort_by_cached_key(|turn| {
        let landing = puzzle.ends(turn[turn.len() - 1])[1];
        (
            Reverse(line.map(|line| lines_through(puzzle, position, line, landing))),
            off_centre(puzzle, landing),
        )
    });
    turns
}

/// Counts the stretches through `cell` that could still be a line, each stone multiplying its
/// stretch's worth. One's own count for more, since one is to move.
fn lines_through(puzzle: &Puzzle, position: &Position, line: &Line, cell: Cell) -> u64 {
    let board = puzzle.board();
    let worth = |side: Side, axis| {
        let is_open = |next: &Cell| position[*next].is_none_or(|kind| kind == side.stone());
        let reach = |way| board.ray(cell, way).skip(1).take(line.length - 1).take_while(is_open);
        let mut cells: Vec<_> = reach(axis).collect();
        cells.reverse();
        cells.extend([cell].into_iter().chain(reach(axis.opposite())));
        let stretches = cells.windows(line.length).map(|stretch| {
            let lacking = stretch.iter().filter(|&&next| position[next].is_none()).count();
            6u64.pow(8u32.saturating_sub(lacking.try_into().unwrap_or(u32::MAX)))
        });
        stretches.sum::<u64>()
    };
    let axes = board.grid().axes().iter();
    axes.map(|&axis| 5 * worth(position.turn, axis) + 4 * worth(position.turn.opponent(), axis))
        .sum()
}

fn off_centre(puzzle: &Puzzle, cell: Cell) -> usize {
    let (board, point) = (puzzle.board(), puzzle.board().point(cell));
    (2 * point.row + 1).abs_diff(board.rows()) + (2 * point.column + 1).abs_diff(board.columns())
}
