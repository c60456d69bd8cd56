//! A game in progress: the moves made, the piece in hand, and what is known of each position.

use std::collections::HashMap;

use pegstone::{Answer, Board, Description, Evaluation, Move, Position, Puzzle, Status, Verdict};

/// An index into the board's cells.
pub type Cell = usize;

/// How far along a solution its advice is kept. Beyond that, a new search gives it.
const MAX_ADVISED: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    pub verdict: Verdict,
    pub best: Option<String>,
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
    start: Puzzle,
    board: Board,
    description: Description,
    now: Standing,
    moves: Vec<Move>,
    undone: Vec<Move>,
    advice: HashMap<Position, Advice>,
    pub cursor: Cell,
    pub intent: Intent,
}

/// What the screen asks of a position many times a second.
struct Standing {
    puzzle: Puzzle,
    position: Position,
    evaluation: Evaluation,
    legal_moves: Vec<Move>,
    turns: Vec<String>,
}

impl Standing {
    fn after(start: &Puzzle, moves: &[Move]) -> Option<Self> {
        let moves = moves.iter().map(|played| &*played.name).collect::<Vec<_>>().join(" ");
        let mut puzzle = start.clone();
        puzzle.play(&moves).ok()?;
        Some(Self { turns: start.turns(&moves).ok()?, ..Self::of(puzzle) })
    }

    fn of(puzzle: Puzzle) -> Self {
        let (position, evaluation) = (puzzle.position(), puzzle.evaluate());
        Self { position, evaluation, legal_moves: puzzle.legal_moves(), turns: Vec::new(), puzzle }
    }
}

impl Session {
    pub fn new(start: Puzzle) -> Self {
        let (board, description) = (start.board(), start.describe());
        let (now, cursor) = (Standing::of(start.clone()), board.cells.len() / 2);
        let (moves, undone, advice) = Default::default();
        Self {
            start,
            board,
            description,
            now,
            moves,
            undone,
            advice,
            cursor,
            intent: Intent::Nothing,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.now.puzzle
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    pub fn description(&self) -> &Description {
        &self.description
    }

    pub fn position(&self) -> &Position {
        &self.now.position
    }

    pub fn evaluation(&self) -> &Evaluation {
        &self.now.evaluation
    }

    /// The moves of this session, as players count them.
    pub fn turns(&self) -> &[String] {
        &self.now.turns
    }

    pub fn name(&self, cell: Cell) -> &str {
        &self.board.cells[cell].name
    }

    pub fn cell(&self, name: &str) -> Option<Cell> {
        self.board.cells.iter().position(|cell| cell.name == name)
    }

    pub fn is_over(&self) -> bool {
        self.evaluation().status != Status::Ongoing
    }

    pub fn advice(&self) -> Option<&Advice> {
        self.advice.get(self.position())
    }

    pub fn best_move(&self) -> Option<&Move> {
        let best = self.advice()?.best.as_ref()?;
        self.now.legal_moves.iter().find(|legal| legal.name == *best)
    }

    pub fn needs_advice(&self) -> bool {
        self.advice().is_none() && !self.is_over()
    }

    /// Takes in the answer for a position, which also speaks of each position on its line.
    pub fn learn(&mut self, solved: &Puzzle, answer: &Answer) {
        let pieces_left = answer.pegs_left.filter(|_| answer.optimal);
        let (mut puzzle, mut verdict) = (solved.clone(), answer.verdict);
        self.advice.insert(puzzle.position(), Advice { verdict, best: None, pieces_left });
        for best in answer.moves.iter().take(MAX_ADVISED) {
            let advice = Advice { verdict, best: Some(best.clone()), pieces_left };
            self.advice.insert(puzzle.position(), advice);
            verdict = match verdict {
                Verdict::Win => Verdict::Loss,
                Verdict::Loss => Verdict::Win,
                same => same,
            };
            if puzzle.play(best).is_err() {
                break;
            }
        }
        if self.intent == Intent::BestMove {
            self.make_best_move();
        }
    }

    /// The legal moves that start on this cell.
    pub fn moves_from(&self, cell: Cell) -> Vec<Move> {
        self.moves_where(|legal| legal.from == self.name(cell))
    }

    /// A click or Enter: picks a piece up, puts it down, or places a stone.
    pub fn pick(&mut self, cell: Cell) {
        self.cursor = cell;
        let held = match self.intent {
            Intent::Holding(held) => Some(held),
            _ => None,
        };
        let (origin, name) = (held.map(|held| self.name(held)), self.name(cell));
        let onward = self.moves_from(cell);
        let mut fitting =
            self.moves_where(|legal| Some(&*legal.from) == origin && legal.to == name);
        if fitting.is_empty() && held == Some(cell) {
            self.intent = Intent::Nothing;
            return;
        }
        if fitting.is_empty() && onward.iter().any(|next| next.to != name) {
            self.intent = Intent::Holding(cell);
            return;
        }
        if fitting.is_empty() && (held.is_none() || !onward.is_empty()) {
            fitting = self.moves_where(|legal| legal.to == name);
        }
        match &fitting[..] {
            [] => self.intent = Intent::Refused(self.refusal(held, cell)),
            [only] => self.play(only.clone()),
            _ => self.intent = Intent::Choosing(fitting),
        }
    }

    pub fn choose(&mut self, index: usize) {
        if let Intent::Choosing(moves) = &self.intent
            && let Some(chosen) = moves.get(index)
        {
            self.play(chosen.clone());
        }
    }

    pub fn make_best_move(&mut self) {
        match self.best_move() {
            Some(best) => self.play(best.clone()),
            None if self.needs_advice() => self.intent = Intent::BestMove,
            None => self.intent = Intent::Hint,
        }
    }

    pub fn undo(&mut self) {
        match self.moves.len().checked_sub(1) {
            Some(kept) => self.go_back(kept),
            None => self.intent = Intent::Refused("There is no move to undo.".to_owned()),
        }
    }

    pub fn redo(&mut self) {
        match self.undone.last() {
            Some(next) => self.play(next.clone()),
            None => self.intent = Intent::Refused("There is no move to redo.".to_owned()),
        }
    }

    /// Undoes every move, so that a slip of the finger can be redone.
    pub fn restart(&mut self) {
        self.go_back(0);
    }

    fn go_back(&mut self, kept: usize) {
        self.undone.extend(self.moves.drain(kept..).rev());
        self.replay();
    }

    fn play(&mut self, next: Move) {
        if self.undone.pop().as_ref() != Some(&next) {
            self.undone.clear();
        }
        self.cursor = self.cell(&next.to).unwrap_or(self.cursor);
        self.moves.push(next);
        self.replay();
    }

    fn replay(&mut self) {
        self.now = Standing::after(&self.start, &self.moves).expect("each move was a legal one");
        self.intent = Intent::Nothing;
    }

    fn moves_where(&self, fits: impl Fn(&Move) -> bool) -> Vec<Move> {
        self.now.legal_moves.iter().filter(|legal| fits(legal)).cloned().collect()
    }

    fn refusal(&self, held: Option<Cell>, cell: Cell) -> String {
        let name = self.name(cell);
        let only_places = self.now.legal_moves.iter().all(|legal| legal.from == legal.to);
        match held {
            _ if self.is_over() => "The game is over: u undoes a move, n starts anew.".to_owned(),
            Some(held) => format!("No move goes from {} to {name}.", self.name(held)),
            None if only_places && self.position().pieces[cell].is_some() => {
                format!("{name} already holds a stone.")
            }
            None => format!("No move starts or ends on {name}."),
        }
    }
}
