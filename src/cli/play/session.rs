//! A game in progress: the moves made, the piece in hand, and what is known of each position.

use std::collections::HashMap;

use crate::answer::{Answer, Verdict};
use crate::model::{Cell, Game, Move, Position, Puzzle, Status};
use crate::render::{Frame, travel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    pub verdict: Verdict,
    pub best: Option<Move>,
    /// The pieces that best play leaves, for one player.
    pub pieces_left: Option<usize>,
}

/// What the player has begun, or asked for, since the last move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Intent {
    Nothing,
    Holding(Cell),
    /// Several moves have the two ends that were picked.
    Choosing(Vec<Move>),
    Hint,
    /// The best move is to be made as soon as it is known.
    BestMove,
    Refused(String),
}

pub struct Session {
    puzzle: Puzzle,
    earlier: Vec<Puzzle>,
    undone: Vec<Move>,
    advice: HashMap<Position, Advice>,
    pub cursor: Cell,
    pub intent: Intent,
}

impl Session {
    pub fn new(puzzle: Puzzle) -> Self {
        let cursor = Cell::new(puzzle.board().cell_count() / 2);
        let (earlier, undone, advice) = Default::default();
        Self { puzzle, earlier, undone, advice, cursor, intent: Intent::Nothing }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn position(&self) -> &Position {
        self.puzzle.position()
    }

    /// The moves of this session.
    pub fn moves(&self) -> &[Move] {
        let played = &self.puzzle.setup().played;
        &played[played.len() - self.earlier.len()..]
    }

    pub fn is_over(&self) -> bool {
        self.puzzle.status(self.position()) != Status::Ongoing
    }

    pub fn advice(&self) -> Option<Advice> {
        self.advice.get(self.position()).copied()
    }

    pub fn needs_advice(&self) -> bool {
        self.advice().is_none() && !self.is_over()
    }

    /// Takes in the answer for a position, which also speaks of each position on its line.
    pub fn learn(&mut self, solved: &Puzzle, answer: &Answer) {
        let pieces_left = match solved.game() {
            Game::Solitaire(game) if answer.optimal => {
                Some(game.goal().pegs_left(&Frame::end(solved, &answer.moves)))
            }
            _ => None,
        };
        let mut advice = Advice { verdict: answer.verdict, best: None, pieces_left };
        let mut position = solved.position().clone();
        self.advice.insert(position.clone(), advice);
        for &best in &answer.moves {
            self.advice.insert(position.clone(), Advice { best: Some(best), ..advice });
            advice.verdict = match advice.verdict {
                Verdict::Win => Verdict::Loss,
                Verdict::Loss => Verdict::Win,
                same => same,
            };
            if solved.play(&mut position, best).is_err() {
                break;
            }
        }
        if self.intent == Intent::BestMove {
            self.make_best_move();
        }
    }

    /// The legal moves that start on this cell.
    pub fn moves_from(&self, cell: Cell) -> Vec<Move> {
        self.moves_where(|from, _| from == cell)
    }

    /// A click or Enter: picks a piece up, puts it down, or places a stone.
    pub fn pick(&mut self, cell: Cell) {
        self.cursor = cell;
        let held = match self.intent {
            Intent::Holding(held) => Some(held),
            _ => None,
        };
        let onward = self.moves_from(cell);
        let mut fitting = self.moves_where(|from, to| Some(from) == held && to == cell);
        if fitting.is_empty() && held == Some(cell) {
            self.intent = Intent::Nothing;
            return;
        }
        if fitting.is_empty() && onward.iter().any(|&next| travel(&self.puzzle, next).1 != cell) {
            self.intent = Intent::Holding(cell);
            return;
        }
        if fitting.is_empty() && (held.is_none() || !onward.is_empty()) {
            fitting = self.moves_where(|_, to| to == cell);
        }
        match fitting[..] {
            [] => self.intent = Intent::Refused(self.refusal(held, cell)),
            [only] => self.play(only),
            _ => self.intent = Intent::Choosing(fitting),
        }
    }

    pub fn choose(&mut self, index: usize) {
        if let Intent::Choosing(moves) = &self.intent
            && let Some(&chosen) = moves.get(index)
        {
            self.play(chosen);
        }
    }

    pub fn make_best_move(&mut self) {
        match self.advice() {
            Some(Advice { best: Some(best), .. }) => self.play(best),
            None if !self.is_over() => self.intent = Intent::BestMove,
            _ => self.intent = Intent::Hint,
        }
    }

    pub fn undo(&mut self) {
        self.intent = Intent::Nothing;
        self.undone.extend(self.moves().last().copied());
        match self.earlier.pop() {
            Some(puzzle) => self.puzzle = puzzle,
            None => self.intent = Intent::Refused("There is no move to undo.".to_owned()),
        }
    }

    pub fn redo(&mut self) {
        match self.undone.last() {
            Some(&next) => self.play(next),
            None => self.intent = Intent::Refused("There is no move to redo.".to_owned()),
        }
    }

    /// Undoes every move, so that a slip of the finger can be redone.
    pub fn restart(&mut self) {
        while !self.earlier.is_empty() {
            self.undo();
        }
    }

    fn play(&mut self, next: Move) {
        let before = self.puzzle.clone();
        if self.puzzle.advance(next).is_ok() {
            self.earlier.push(before);
            if self.undone.pop() != Some(next) {
                self.undone.clear();
            }
            self.cursor = travel(&self.puzzle, next).1;
            self.intent = Intent::Nothing;
        }
    }

    fn moves_where(&self, fits: impl Fn(Cell, Cell) -> bool) -> Vec<Move> {
        let mut moves = self.puzzle.legal_moves(self.position());
        moves.retain(|&legal| {
            let (from, to) = travel(&self.puzzle, legal);
            fits(from, to)
        });
        moves
    }

    fn refusal(&self, held: Option<Cell>, cell: Cell) -> String {
        let name = |cell| self.puzzle.board().name(cell);
        match (self.puzzle.game(), held) {
            _ if self.is_over() => "The game is over: u undoes a move, n starts anew.".to_owned(),
            (Game::Line(_), _) => format!("{} already holds a stone.", name(cell)),
            (_, Some(held)) => format!("No move goes from {} to {}.", name(held), name(cell)),
            (_, None) => format!("No move starts or ends on {}.", name(cell)),
        }
    }
}
