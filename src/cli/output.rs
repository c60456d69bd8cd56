//! The file of `--save` or `-o`, which never takes the place of something worth more.

use std::fs::{self, File};
use std::path::Path;

use pegstone::{Answer, Source, Verdict};

use super::console::shown;
use super::flags::PuzzleArgument;
use super::{Console, Failure, file};

pub struct Output<'a> {
    path: &'a Path,
}

impl<'a> Output<'a> {
    /// Fails now if writing would fail later, so that no long search is wasted, or if it would
    /// destroy a puzzle or this run's own output.
    pub fn claim(path: &'a Path, source: &PuzzleArgument) -> Result<Self, Failure> {
        if path == "-" {
            return Err(Failure::usage("`-` is not a file to write", "name a file"));
        }
        let output = Self { path };
        let file = fs::canonicalize(path).ok().filter(|file| file.is_file());
        let is = |other: &Path| file.is_some() && file == fs::canonicalize(other).ok();
        // An answer is RON too.
        let is_ron = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"));
        let cause = if is(Path::new(&source.puzzle)) {
            "it is the puzzle itself"
        } else if is(Path::new("/dev/stdout")) {
            "standard output goes there"
        } else if output.present().is_some_and(|present| present.is_puzzle()) {
            "it holds a puzzle"
        } else if Source::has_puzzle_extension(&path.to_string_lossy()) && !is_ron {
            "its extension is that of a puzzle"
        } else {
            return file::check_writable(path).map(|()| output);
        };
        Err(file::refusal(path, cause, "choose another name"))
    }

    pub fn write(&self, contents: &str) -> Result<(), Failure> {
        file::replace(self.path, contents)
    }

    /// Writes what was made of an answer, and says whether it did. A run that left its question
    /// open replaces only a file that says nothing.
    pub fn write_answer(
        &self,
        answer: &Answer,
        contents: &str,
        console: &mut Console,
    ) -> Result<bool, Failure> {
        let is_open = answer.stop.is_some() || answer.verdict == Verdict::Unknown;
        if is_open && self.present().is_some_and(|present| !present.is_undecided()) {
            let name = shown(self.path);
            console.note(&format!(
                "note: {name} is kept as it was, since this run is undecided; remove it to replace it"
            ));
            return Ok(false);
        }
        self.write(contents).map(|()| true)
    }

    /// What the file holds now, if anything. One that cannot be read is taken to hold something.
    fn present(&self) -> Option<Source> {
        fs::metadata(self.path).ok().filter(|file| file.is_file() && file.len() > 0)?;
        let name = self.path.to_string_lossy();
        let read =
            File::open(self.path).ok().and_then(|file| Source::from_reader(&name, file).ok());
        Some(read.unwrap_or_else(|| Source::new(name, [])))
    }
}
