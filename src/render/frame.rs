//! What every kind of picture needs to know about moves and positions.

use crate::model::{Cell, Game, Move, Position, Puzzle, Step};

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
            turn.iter().try_for_each(|&played| puzzle.play(position, played)).ok()?;
            Some(Self { turn, before, after: position.clone() })
        })
    }

    /// The position that legal moves lead to from the puzzle's.
    pub fn end(puzzle: &Puzzle, moves: &[Move]) -> Position {
        let mut position = puzzle.position().clone();
        let played = moves.iter().try_for_each(|&played| puzzle.play(&mut position, played));
        debug_assert_eq!(played, Ok(()));
        position
    }
}

/// The cells where a move picks a piece up and puts it down. A rule may be written from either
/// end, and one that moves nothing, such as a swap, runs from its first cell to its last.
pub fn travel(puzzle: &Puzzle, played: Move) -> (Cell, Cell) {
    match (played, puzzle.game()) {
        (Move::Step(step), Game::Solitaire(game)) => {
            let rule = &game.rules()[step.rule];
            let lands_on_first = rule.before[0].is_none() && rule.after[0].is_some();
            if lands_on_first { (step.to, step.from) } else { (step.from, step.to) }
        }
        (Move::Stone(cell) | Move::Step(Step { to: cell, .. }), _) => (cell, cell),
    }
}
