//! A file in any format, parted into its levels.

use super::{Format, Level, Read, json, picture, psq, ron, sgf, sokoban, tagged, text};
use crate::compile::Key;
use crate::diagnostic::wording::{clip, counted};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Spanned};
use crate::syntax::{self, Body, Statement};

pub struct File {
    format: Format,
    text: Spanned<String>,
    /// At least one.
    pub levels: Vec<Level>,
    /// Digits that are several levels are also one tall board.
    pub whole: Option<Level>,
}

impl File {
    /// Adds the file's text to `diagnostics`, for messages to point into.
    pub fn open(
        name: &str,
        bytes: &[u8],
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Diagnostics> {
        let about = |fault| Diagnostics::about(name, fault);
        let text = text::decode_puzzle(bytes).map_err(about)?;
        let format = Format::of(name, &text);
        if format != Format::Sgf && tagged::is_stones(&text) {
            return Err(about(bare_stones(&text)));
        }
        let text =
            (format == Format::Sgf).then(|| sgf::decode_legacy(bytes)).flatten().unwrap_or(text);
        let text = diagnostics.add_source(name, &text).holding(text);
        Ok(Self { format, text, levels: Vec::new(), whole: None })
    }

    /// Finds the levels. `key` has the symbols that a picture may use beside the usual ones.
    #[must_use]
    pub fn split(mut self, key: &Key) -> Self {
        let file = self.text.as_str();
        self.levels = match self.format {
            Format::Sgf => sgf::split(&file),
            Format::Tagged => tagged::split(&file),
            Format::Sokoban => sokoban::split(&file),
            Format::Digits => {
                let pictures = picture::split(&file, &|symbol| key.knows(symbol));
                (self.text.value, self.whole) = (pictures.cells, pictures.whole);
                pictures.levels
            }
            Format::Puzzle | Format::Ron | Format::Json | Format::Psq => Vec::new(),
        };
        if self.levels.is_empty() {
            self.levels.push(Level { title: None, span: self.text.span });
        }
        self
    }

    /// A file with no statements may be a picture in any symbols, if it is some puzzle's start.
    #[must_use]
    pub fn for_start(mut self) -> Self {
        if self.format == Format::Puzzle && !super::format::has_statements(&self.text.value) {
            self.format = Format::Digits;
        }
        self
    }

    /// `with` will replace the level's statements of the same keywords. With a `key`, a picture is
    /// the position of that key's puzzle.
    pub fn read(
        &self,
        level: &Level,
        with: &[Statement],
        key: Option<&Key>,
        diagnostics: &mut Diagnostics,
    ) -> Option<Read> {
        let text = self.text.as_str().part(level.span.start..level.span.end);
        let changed: Vec<_> = with.iter().map(|statement| statement.keyword).collect();
        let mut read = match (self.format, key) {
            (Format::Puzzle, _) => syntax::parse(&text, &changed, diagnostics).into(),
            (Format::Ron, _) => diagnostics.keep(ron::read(&text))?.into(),
            (Format::Json, _) => diagnostics.keep(json::read(&text))?.into(),
            (Format::Digits, None) => picture::read(&text, with, diagnostics)?,
            (Format::Digits, Some(key)) => picture::read_start(&text, key, diagnostics)?,
            (Format::Sokoban, _) => {
                let level = sokoban::read(&text, diagnostics);
                diagnostics.keep(level)?
            }
            (format, _) => {
                let record = match format {
                    Format::Psq => psq::read(&text),
                    Format::Tagged => tagged::read(&text),
                    _ => sgf::read(&text, diagnostics),
                };
                diagnostics.keep(record)?.read(&changed, key.is_some(), diagnostics)
            }
        };
        let title = level.title.clone().map(Body::Title);
        read.statements.extend(title.map(|title| Statement::new(level.span, title)));
        Some(read)
    }

    pub fn has_statements(&self) -> bool {
        self.format == Format::Puzzle
    }

    /// A Sokoban level's targets are part of its position.
    pub fn has_targets(&self) -> bool {
        self.format == Format::Sokoban
    }

    /// The warning that only one of several levels is read, or all of them as one.
    pub fn several(&self, is_whole: bool) -> Option<Diagnostic> {
        let (second, count) = (self.levels.get(1)?, self.levels.len());
        let (code, noun) = match self.format {
            Format::Sgf | Format::Tagged => (Code::SeveralGames, "game"),
            _ if is_whole => (Code::AmbiguousDigits, "level"),
            _ => (Code::SeveralLevels, "level"),
        };
        let message = if is_whole {
            format!("these lines are read as the rows of one board, but may be {count} levels")
        } else {
            format!("only the first of the {} in this file is read", counted(count, noun))
        };
        let first_line =
            self.text.as_str().part(second.span.start..second.span.end).lines().next()?;
        let warning = Diagnostic::new(code, message).at(first_line.span, "another starts here");
        Some(
            warning.help(format!("--level 2 picks that {noun}, and `solve --each` takes them all")),
        )
    }
}

fn bare_stones(text: &str) -> Diagnostic {
    let moves = text.split_whitespace().collect::<Vec<_>>().join(" ");
    Diagnostic::new(Code::NoSuchPuzzle, "these are stones, with no board or rules").help(format!(
        "play them: pegstone eval gomoku --after \"{}\"; `renju` has the bans",
        clip(&moves, 2000)
    ))
}
