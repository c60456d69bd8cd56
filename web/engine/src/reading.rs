//! From a text, or the bytes of a file, to a puzzle.

use pegstone::{Check, Error, Format, Medium, Puzzle, ReadOptions, Source};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize, PartialEq)]
pub struct File {
    name: String,
    text: String,
    /// In place of the text, for a file that is not UTF-8.
    bytes: Option<Vec<u8>>,
    /// Which level of a collection, from 1.
    level: usize,
}

pub fn examples() -> Value {
    let example = |Source { name, bytes, .. }| json!({ "name": name, "text": String::from_utf8_lossy(&bytes) });
    Source::bundled().map(example).collect()
}

impl File {
    /// One line may be what the command line takes in place of a file.
    fn source(&self) -> Source {
        if let Some(bytes) = &self.bytes {
            return Source::new(&self.name, &bytes[..]);
        }
        let word = Some(self.text.trim()).filter(|word| !word.contains('\n'));
        word.and_then(|word| Source::from_word(word).ok())
            .unwrap_or_else(|| Source::new(&self.name, &*self.text))
    }

    fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.level = Some(self.level).filter(|&level| level > 0);
        options
    }

    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        Puzzle::read(&self.source(), &self.options())
    }

    pub fn read(&self) -> Value {
        let entries = Puzzle::read_each(&self.source(), &ReadOptions::default());
        let levels: Vec<_> = entries.map(|entry| entry.title).collect();
        match self.puzzle() {
            Ok(puzzle) => json!({
                "levels": levels,
                "diagnostics": puzzle.warnings(),
                "puzzle": {
                    "data": puzzle.at_start().render(Medium::PageData),
                    "played": puzzle.played(),
                    "text": puzzle.convert(Format::Puzzle).ok().map(|converted| converted.text),
                    "note": puzzle.note(),
                },
            }),
            Err(error) => json!({ "levels": levels, "diagnostics": error.diagnostics() }),
        }
    }

    pub fn check(&self) -> Value {
        let mut check = Check::default();
        check.add(&self.source(), &self.options());
        json!(check.diagnostics)
    }
}
