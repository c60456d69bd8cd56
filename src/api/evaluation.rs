use crate::model::{Game, Puzzle, Side, Status};

/// What can be said of a position without a search. Cells are in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// Whether the game goes on, and if not, how it ended.
    pub status: Status,
    /// The side to move, if there are two players.
    pub turn: Option<Side>,
    /// Each single jump, or each stone, that can be played. A forbidden stone can, and loses.
    pub legal_moves: Vec<String>,
    /// The cells of each winning line.
    pub lines: Vec<Vec<String>>,
    /// The cells forbidden to the side that has bans; if both have, to the side to move.
    pub forbidden: Vec<String>,
}

impl Evaluation {
    pub(super) fn of(puzzle: &Puzzle) -> Self {
        let (board, position) = (puzzle.board(), puzzle.position());
        let forbidden = puzzle.forbidden_cells(position).into_iter();
        Self {
            status: puzzle.status(position),
            turn: matches!(puzzle.game(), Game::Line(_)).then_some(position.turn),
            legal_moves: puzzle.move_texts(&puzzle.legal_moves(position)),
            lines: puzzle.lines(position).iter().map(|line| board.names(line)).collect(),
            forbidden: forbidden.map(|(cell, _)| board.name(cell)).collect(),
        }
    }
}
