use std::fmt;
use std::io::Read;

use super::render::UNDECIDED_MARK;
use super::{Error, Fault, ReadOptions};
use crate::answer::Verdict;
use crate::bundled;
use crate::diagnostic::wording::{quote, suggest};
use crate::formats::{self, picture, tagged};
use crate::model::limits;

/// The bytes of a file, in any format and encoding, not yet read as a puzzle.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// For messages, and for its extension.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl Source {
    /// Contents that are at hand.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }

    /// Takes no more from `reader` than shows whether it is too large for a puzzle.
    ///
    /// # Errors
    ///
    /// If the reader fails.
    pub fn from_reader(name: &str, reader: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let outcome = reader.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        outcome.map(|_| Self::new(name, bytes)).map_err(|error| Error::unreadable(name, &error))
    }

    /// What a user typed in place of a file: the name of a bundled puzzle, or a level itself.
    ///
    /// # Errors
    ///
    /// If it is neither.
    pub fn from_word(word: &str) -> Result<Self, Error> {
        if let Some(text) = bundled::text(word) {
            return Ok(Self::new(word, text));
        }
        if word.contains('\n') || picture::is_argument(word) || tagged::is_stones(word) {
            let has_digits = word.contains(['0', '1', '2']);
            return Ok(Self::new(if has_digits { "<digits>" } else { "<picture>" }, word));
        }
        let message = format!("there is no file or bundled puzzle called {}", quote(word));
        let help = "`pegstone list` names the bundled puzzles";
        let help = suggest(&word.to_lowercase(), bundled::names(), help);
        Err(Error::new(Fault::NoSuchPuzzle, &message).with_help(&help))
    }

    /// The puzzles that are built in, in order of name.
    pub fn bundled() -> impl Iterator<Item = Self> {
        bundled::all().map(|(name, text)| Self::new(name, text))
    }

    /// Whether its name has the extension of a format that puzzles are read from.
    #[must_use]
    pub fn has_puzzle_extension(name: &str) -> bool {
        formats::Format::named(name.as_ref()).is_some()
    }

    /// Whether it starts as [`Answer::to_ron`](super::Answer::to_ron) does.
    #[must_use]
    pub fn is_answer(&self) -> bool {
        formats::answer::is_answer(&self.bytes)
    }

    /// Whether it is a puzzle, sound or with a few slips, and not some other file.
    #[must_use]
    pub fn is_puzzle(&self) -> bool {
        let is_part = |line: &str| line.starts_with("board ") || line.starts_with("Puzzle(");
        let has_board =
            || formats::text::decode(&self.bytes).is_ok_and(|text| text.lines().any(is_part));
        !self.is_answer() && (ReadOptions::default().load(self).is_ok() || has_board())
    }

    /// Whether it is a saved answer, a picture or a page from a search that found nothing out.
    #[must_use]
    pub fn is_undecided(&self) -> bool {
        self.bytes.ends_with(UNDECIDED_MARK.as_bytes())
            || formats::answer::read(&self.name, &self.bytes)
                .is_ok_and(|saved| saved.verdict == Verdict::Unknown)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}
