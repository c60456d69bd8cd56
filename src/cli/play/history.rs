//! The moves of a game from its very start, those that were undone, and the position now.

use pegstone::{Error, Evaluation, Move, Position, Puzzle};

pub struct History {
    start: Puzzle,
    /// The moves that the puzzle came with.
    given: Vec<String>,
    /// The latest is last.
    undone: Vec<String>,
    pub now: Standing,
}

/// What the screen asks of a position many times a second.
pub struct Standing {
    pub puzzle: Puzzle,
    pub position: Position,
    pub evaluation: Evaluation,
    pub legal_moves: Vec<Move>,
    /// Single moves for one player, and turns for two.
    pub moves: Vec<String>,
    /// The same, as players count them.
    pub turns: Vec<String>,
}

impl Standing {
    fn new(start: &Puzzle, puzzle: Puzzle) -> Self {
        let moves = puzzle.played();
        Self {
            position: puzzle.position(),
            evaluation: puzzle.evaluate(),
            legal_moves: puzzle.legal_moves(),
            turns: start.turns(&moves.join(" ")).expect("played moves can be played"),
            moves,
            puzzle,
        }
    }
}

impl History {
    pub fn new(puzzle: Puzzle) -> Self {
        let start = puzzle.at_start();
        let now = Standing::new(&start, puzzle);
        Self { start, given: now.moves.clone(), undone: Vec::new(), now }
    }

    pub fn play(&mut self, text: &str) -> Result<(), Error> {
        let mut puzzle = self.now.puzzle.clone();
        puzzle.play(text)?;
        let known = self.now.moves.len();
        self.now = Standing::new(&self.start, puzzle);
        for played in &self.now.moves[known..] {
            if self.undone.pop().as_ref() != Some(played) {
                self.undone.clear();
            }
        }
        Ok(())
    }

    /// The move that would be redone.
    pub fn next(&self) -> Option<String> {
        self.undone.last().cloned()
    }

    /// Whether there were that many moves to undo.
    pub fn undo(&mut self, count: usize) -> bool {
        let Some(kept) = self.now.moves.len().checked_sub(count) else { return false };
        self.undone.extend(self.now.moves.drain(kept..).rev());
        self.go_to(&self.now.moves.join(" "));
        true
    }

    /// Goes to the position that the puzzle came with. Later moves can be redone.
    pub fn restart(&mut self) {
        self.undone.extend(self.now.moves.drain(..).rev());
        self.go_to("");
        self.play(&self.given.join(" ")).expect("played moves can be played");
    }

    fn go_to(&mut self, moves: &str) {
        let mut puzzle = self.start.clone();
        puzzle.play(moves).expect("played moves can be played");
        self.now = Standing::new(&self.start, puzzle);
    }
}
