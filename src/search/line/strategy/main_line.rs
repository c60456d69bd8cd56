//! Plays a strategy out to the end of the game.

use crate::answer::Strategy;
use crate::model::{Cell, Side};
use crate::search::line::field::{Few, Field};

/// Both sides' stones when the defender always takes the first reply that is listed.
pub fn main_line(field: &mut Field, strategy: &Strategy, winner: Side, turn: Side) -> Vec<Cell> {
    let (loser, depth) = (winner.opponent(), field.depth());
    let mut line = Vec::new();
    let mut node = &strategy.nodes[0];
    let (mut run, mut turn) = (node.play.iter(), turn);
    loop {
        let fives = field.winning_cells(winner);
        let cell = if turn == winner {
            if let Some(five) = fives.first() {
                line.push(five);
                break;
            }
            run.next().copied()
        } else if fives != Few::None {
            last_stand(field, loser, fives)
        } else if let Some(&(reply, next)) = node.replies.first() {
            node = &strategy.nodes[next];
            run = node.play.iter();
            Some(reply)
        } else {
            run = node.threat.iter();
            last_stand(field, loser, Few::None)
        };
        let cell = cell.expect("a strategy has a move until it has won");
        line.push(cell);
        field.place(cell, turn);
        turn = turn.opponent();
    }
    field.rewind(depth);
    line
}

/// A block if one is allowed, or else the allowed cell that is nearest in reading order.
fn last_stand(field: &mut Field, side: Side, fives: Few) -> Option<Cell> {
    let near = fives.first().or(field.recent(0)).unwrap_or(Cell::new(0));
    if field.is_vacant(near) && !field.is_forbidden(near, side) {
        return Some(near);
    }
    let mut cells: Vec<_> = field.vacant_cells().collect();
    cells.sort_by_key(|&cell| {
        (!field.wins_at(cell, side.opponent()), cell.index().abs_diff(near.index()))
    });
    cells.into_iter().find(|&cell| !field.is_forbidden(cell, side))
}
