//! What every kind of picture needs to know about moves and positions.

use crate::model::{Cell, Contents, Move, Position, Puzzle, Write};

/// One move of a solution as players count them, with the positions around it.
#[derive(Clone, Debug)]
pub struct Frame<'a> {
    pub turn: &'a [Move],
    pub before: Position,
    pub after: Position,
}

impl<'a> Frame<'a> {
    /// The frames of legal moves from the puzzle's position.
    pub fn each(puzzle: &'a Puzzle, moves: &'a [Move]) -> impl Iterator<Item = Self> {
        puzzle.turns(moves).scan(puzzle.position().clone(), |position, turn| {
            let before = position.clone();
            puzzle.play_turn(position, turn).ok()?;
            Some(Self { turn, before, after: position.clone() })
        })
    }

    /// The position that legal moves lead to from the puzzle's.
    pub fn end(puzzle: &Puzzle, moves: &[Move]) -> Position {
        let mut position = puzzle.position().clone();
        let played = puzzle.turns(moves).try_for_each(|turn| puzzle.play_turn(&mut position, turn));
        debug_assert_eq!(played, Ok(()));
        position
    }
}

/// The cells where a move picks a piece up and puts it down. A rule may be written from either
/// end, and one that moves nothing, such as a swap, runs from its first cell to its last.
pub fn travel(puzzle: &Puzzle, played: Move) -> (Cell, Cell) {
    let [first, last] = puzzle.ends(played);
    let is_filled = |cell| {
        let mut effects = puzzle.effects(played);
        effects.any(|effect| {
            effect.at == cell && effect.needs == Contents::EMPTY && effect.write != Write::Keep
        })
    };
    let is_block = puzzle.rule(played).form.is_slide_block();
    if is_filled(first) && !is_block { (last, first) } else { (first, last) }
}
