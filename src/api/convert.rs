use std::fmt;

use serde::Serialize;

use super::{Answer, Effort, Error, Puzzle};
use crate::answer::Verdict;
use crate::diagnostic::wording::list;
use crate::formats;
use crate::search::{Budget, Limits};

/// A format that a puzzle can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The puzzle language.
    Puzzle,
    /// The same, with an explanation above each kind of statement.
    Commented,
    /// A RON puzzle.
    Ron,
    /// A level as JSON: its rows, rules and goal as data.
    Json,
    /// A peg level as rows of digits.
    Digits,
    /// A game record.
    Sgf,
}

/// A puzzle in another format. It displays as its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Conversion {
    /// The whole file.
    pub text: String,
    /// What was left out, though it does not change the puzzle.
    #[serde(skip)]
    pub notes: Vec<String>,
}

impl Puzzle {
    /// Writes the puzzle, with its played moves.
    ///
    /// ```
    /// # use pegstone::{Format, Puzzle};
    /// let puzzle = Puzzle::bundled("english").unwrap();
    /// assert_eq!(Puzzle::parse(&puzzle.convert(Format::Ron)?.text)?, puzzle);
    /// assert!(puzzle.convert(Format::Sgf).is_err());
    /// # Ok::<(), pegstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the format cannot hold the rules or the position.
    pub fn convert(&self, format: Format) -> Result<Conversion, Error> {
        let write = |format| formats::convert(&self.model, format).map_err(Error::one);
        let text = match format {
            Format::Puzzle => write(formats::Format::Puzzle)?,
            Format::Commented => formats::commented::write(&self.model),
            Format::Ron => write(formats::Format::Ron)?,
            Format::Json => write(formats::Format::Json)?,
            Format::Digits => write(formats::Format::Digits)?,
            Format::Sgf => write(formats::Format::Sgf)?,
        };
        let mut notes = Vec::new();
        if format == Format::Digits && self.title().is_some() {
            notes.push("the title is left out, so that other programs can read the digits".into());
        }
        if format == Format::Ron && formats::loses_expectations(&self.model) {
            notes.push(
                "version 1 has no room for the `expect` lines; `--to json` keeps them".into(),
            );
        }
        if !self.extras.is_empty() {
            notes.push(format!("left out of the record: its {}", list(&*self.extras, "and")));
        }
        Ok(Conversion { text, notes })
    }
}

impl Answer {
    /// Writes the game as SGF, with the strategy of a win or a loss as variations. The inner error
    /// is the limit that was reached, here or in finding the answer.
    ///
    /// ```
    /// # use pegstone::{Limits, Puzzle, SolveOptions};
    /// let mut game = Puzzle::bundled("gomoku").unwrap();
    /// game.play("h8 a1 i8 a3 j8 a5 k8")?;
    /// let sgf = game.solve(&SolveOptions::default()).to_sgf(&Limits::default())?.unwrap();
    /// assert_eq!(Puzzle::parse(&sgf.text)?.evaluate().headline(), "Black wins.");
    /// # Ok::<(), pegstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If SGF cannot hold the game, or the answer has no strategy or a huge one.
    pub fn to_sgf(&self, limits: &Limits) -> Result<Result<Conversion, Effort>, Error> {
        if self.verdict == Verdict::Unknown && self.stop.is_some() {
            return Ok(Err(self.effort().clone()));
        }
        let budget = Budget::start(limits.clone());
        let text = formats::with_strategy(&self.model, &self.found, &|| budget.spend(1));
        let conversion =
            text.map_err(Error::one)?.map(|text| Conversion { text, notes: Vec::new() });
        Ok(conversion.map_err(|stop| Effort::new(&budget, Some(stop))))
    }
}

impl fmt::Display for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
