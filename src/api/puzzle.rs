use std::str::FromStr;

use super::{
    Answer, Count, CountError, CountOptions, Diagnostic, Error, Evaluation, SolveOptions,
    Verification, error,
};
use crate::diagnostic::{self, Code};
use crate::formats::{self, Input};
use crate::model::{self, Game};
use crate::search::{self, Budget, Question};
use crate::{bundled, verify};

/// A board with its rules, its goal and its current position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    model: model::Puzzle,
    warnings: Vec<Diagnostic>,
}

impl Puzzle {
    /// Reads the puzzle language, a level written as digits, a RON puzzle or a game record.
    ///
    /// ```
    /// # use pegstone::Puzzle;
    /// let error = Puzzle::parse("board { o o . }\nmove jump-capture\ngoal one peg at d1").unwrap_err();
    /// assert_eq!(error.diagnostics()[0].code, "pegstone::no-such-cell");
    /// assert_eq!(error.diagnostics()[0].location, Some((3, 17)));
    /// ```
    ///
    /// # Errors
    ///
    /// Every fault in the text.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let input = Input { name: "puzzle", bytes: text.as_bytes(), ..Input::default() };
        let loaded = formats::read(input).map_err(Error)?;
        Ok(Self { model: loaded.puzzle, warnings: error::listed(&loaded.warnings) })
    }

    /// One of the puzzles that `pegstone list` shows, such as `english` or `renju`.
    #[must_use]
    pub fn bundled(name: &str) -> Option<Self> {
        Self::parse(bundled::text(name)?).ok()
    }

    /// What looked like a slip when the puzzle was read.
    #[must_use]
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Plays a list of moves, such as `d2-d4 f3-d3` or `h8 i9`.
    ///
    /// ```
    /// # use pegstone::{Puzzle, Side, Status};
    /// let mut game = Puzzle::bundled("tic-tac-toe").unwrap();
    /// assert!(game.play("a1 a1").is_err());
    /// game.play("a1 b1 a2 b2 a3")?;
    /// assert_eq!(game.evaluate().status, Status::Won(Side::Black));
    /// assert_eq!(game.evaluate().lines, [["a3", "a2", "a1"]]);
    /// # Ok::<(), pegstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first move that cannot be played. Then none is.
    pub fn play(&mut self, moves: &str) -> Result<(), Error> {
        self.model.advance_by_text(moves).map_err(|bad| {
            let code = if bad.unreadable { Code::UnreadableMove } else { Code::IllegalMove };
            let message = format!("move {} cannot be played: {}", bad.number, bad.reason);
            Error(diagnostic::Diagnostic::new(code, message).into())
        })
    }

    /// Judges the current position without a search.
    #[must_use]
    pub fn evaluate(&self) -> Evaluation {
        Evaluation::of(&self.model)
    }

    /// Searches from the current position.
    ///
    /// ```
    /// # use pegstone::{Puzzle, SolveOptions, Verdict};
    /// let mut options = SolveOptions::default();
    /// options.shortest = true;
    /// options.limits.threads = Some(1);
    /// let answer = Puzzle::bundled("triangle").unwrap().solve(&options);
    /// assert_eq!((answer.verdict, answer.move_count, answer.optimal), (Verdict::Solved, 10, true));
    /// ```
    #[must_use]
    pub fn solve(&self, options: &SolveOptions) -> Answer {
        let SolveOptions { shortest, by, within, ref limits } = *options;
        let question = Question { shortest, by, within, dfs_only: false };
        Answer::new(
            &self.model,
            &search::solve(&self.model, question, &Budget::start(limits.clone())),
        )
    }

    /// Counts the solutions exactly.
    ///
    /// ```
    /// # use pegstone::{CountOptions, Puzzle};
    /// let count = Puzzle::bundled("triangle").unwrap().count(&CountOptions::default())?;
    /// assert_eq!(count.solutions, "29760");
    /// # Ok::<(), pegstone::CountError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// At a limit, for solutions without end, and for a two-player game.
    pub fn count(&self, options: &CountOptions) -> Result<Count, CountError> {
        let Game::Solitaire(game) = self.model.game() else { return Err(CountError::TwoPlayers) };
        let budget = Budget::start(options.limits.clone());
        let count = search::bitboard::count(&self.model, game, options.chance, &budget)
            .map_err(|why| CountError::new(&why))?;
        Ok(Count {
            solutions: count.solutions.to_string(),
            winning_positions: count.winning_positions,
            chance: count.chance,
        })
    }

    /// Rechecks a saved answer with the plain interpreter, trusting nothing in it.
    ///
    /// ```
    /// # use pegstone::{Puzzle, SolveOptions};
    /// let french = Puzzle::bundled("french-centre").unwrap();
    /// let proof = french.solve(&SolveOptions::default()).to_ron();
    /// assert_eq!(french.verify(&proof)?.valid, Some(true));
    /// assert_eq!(Puzzle::bundled("english").unwrap().verify(&proof)?.valid, Some(false));
    /// # Ok::<(), pegstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no answer, or one from a later version.
    pub fn verify(&self, answer: &str) -> Result<Verification, Error> {
        let saved = formats::answer::read("answer", answer.as_bytes()).map_err(Error)?;
        Ok(Verification::new(verify::answer(&self.model, &saved)))
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text)
    }
}
