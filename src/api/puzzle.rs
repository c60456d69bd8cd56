use std::str::FromStr;
use std::sync::Arc;

use super::{Diagnostic, Error, Fault, Source};
use crate::bundled;
use crate::formats::{self, Input, Loaded};
use crate::model;

/// A board with its rules, its goal and its current position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// Shared with the results, which are drawn on it.
    pub(super) model: Arc<model::Puzzle>,
    warnings: Vec<Diagnostic>,
}

/// The changes to make to a puzzle as it is read. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// Statements that replace the puzzle's own of the same keywords.
    pub with: Vec<String>,
    /// Moves to play after the puzzle's own.
    pub after: Option<String>,
}

impl ReadOptions {
    pub(super) fn load(&self, source: &Source) -> Result<Loaded, Error> {
        let (name, bytes) = (&source.name, &source.bytes);
        formats::read(Input { name, bytes, with: &self.with, after: self.after.as_deref() })
            .map_err(Error::all)
    }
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
        Self::read(&Source::new("puzzle", text), &ReadOptions::default())
    }

    /// As [`Self::parse`], from a file's bytes and with changes.
    ///
    /// ```
    /// # use pegstone::{Puzzle, ReadOptions, Source};
    /// let mut options = ReadOptions::default();
    /// options.with.push("goal one peg at d1".to_owned());
    /// options.after = Some("d2-d4".to_owned());
    /// let puzzle = Puzzle::read(&Source::from_word("english")?, &options)?;
    /// assert_eq!(puzzle.describe().goal, "Leave 1 peg, on d1.");
    /// assert_eq!(puzzle.played(), ["d2-d4"]);
    /// # Ok::<(), pegstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Every fault in the file and in the changes.
    pub fn read(source: &Source, options: &ReadOptions) -> Result<Self, Error> {
        let Loaded { puzzle, warnings, .. } = options.load(source)?;
        Ok(Self { model: Arc::new(puzzle), warnings: Diagnostic::each(&warnings) })
    }

    /// One of the puzzles that `pegstone list` shows, such as `english` or `renju`.
    #[must_use]
    pub fn bundled(name: &str) -> Option<Self> {
        Self::parse(bundled::text(name)?).ok()
    }

    /// What looked like a slip when the puzzle was read. [`Check`](super::Check) finds more.
    #[must_use]
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Its title, if it has one.
    #[must_use]
    pub fn title(&self) -> Option<&str> {
        self.model.title()
    }

    /// Whether it is a game for two, and not a puzzle for one.
    #[must_use]
    pub fn has_two_players(&self) -> bool {
        self.model.has_two_players()
    }

    /// The rules of a one-player puzzle, for a `job` that takes no other kind.
    pub(super) fn one_player(&self, job: &str) -> Result<&Arc<model::Puzzle>, Error> {
        if self.has_two_players() {
            let message = format!("{job} is for one-player puzzles, and this game is for two");
            let help = "`pegstone solve --all` lists the winning moves of a two-player game";
            Err(Error::new(Fault::Usage, &message).with_help(help))
        } else {
            Ok(&self.model)
        }
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text)
    }
}
