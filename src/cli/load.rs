//! From a `PUZZLE` argument to a puzzle.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::flags::PuzzleArgument;
use super::{Console, Failure, Flags};
use crate::bundled;
use crate::diagnostic::wording::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::formats::{self, Input, Loaded, digits};
use crate::model::{Puzzle, limits};
use crate::render::diagnostic;

/// What an argument stands for, not yet read as a puzzle.
pub struct Contents {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// The puzzle with the flags' changes. Its warnings are printed.
pub fn puzzle(
    argument: &PuzzleArgument,
    flags: &Flags,
    console: &mut Console,
) -> Result<Puzzle, Failure> {
    resolve(&argument.puzzle)?.puzzle(flags, console)
}

/// The same, and how many of its played moves are its own and not those of `--after`.
pub fn puzzle_and_played(
    argument: &PuzzleArgument,
    flags: &Flags,
    console: &mut Console,
) -> Result<(Puzzle, usize), Failure> {
    let contents = resolve(&argument.puzzle)?;
    let puzzle = contents.puzzle(flags, console)?;
    let own = formats::read(Input { after: None, ..contents.input(flags) })?;
    Ok((puzzle, own.puzzle.setup().played.len()))
}

impl Contents {
    pub fn input<'a>(&'a self, flags: &'a Flags) -> Input<'a> {
        Input {
            name: &self.name,
            bytes: &self.bytes,
            with: &flags.with,
            after: flags.after.as_deref(),
        }
    }

    pub fn puzzle(&self, flags: &Flags, console: &mut Console) -> Result<Puzzle, Failure> {
        let Loaded { puzzle, warnings, .. } = formats::read(self.input(flags))?;
        if !warnings.is_empty() {
            console.note(&diagnostic::text(&warnings));
        }
        Ok(puzzle)
    }
}

/// A file, standard input, a bundled puzzle or a level of digits, in that order.
pub fn resolve(argument: &OsStr) -> Result<Contents, Diagnostics> {
    let word = argument.to_string_lossy();
    let path = Path::new(argument);
    let bundled = bundled::text(&word);
    // One byte more than the limit shows that a file is too large.
    let most = limits::FILE_BYTES as u64 + 1;
    if word == "-" || (path.exists() && !(path.is_dir() && bundled.is_some())) {
        return read(argument, most);
    }
    let is_path = word.contains(['/', '\\'])
        || path
            .extension()
            .is_some_and(|end| end.to_string_lossy().starts_with(char::is_alphabetic));
    let (name, text) = match bundled {
        Some(text) => (&*word, text),
        None if word.contains('\n') || (!is_path && digits::is_row(&word)) => ("<digits>", &*word),
        None if is_path => return read(argument, most),
        None => {
            let help = "`pegstone list` names the bundled puzzles";
            let message = format!("there is no file or bundled puzzle called {}", quote(&word));
            let help = near_file(path)
                .unwrap_or_else(|| wording::suggest(&word.to_lowercase(), bundled::names(), help));
            return Err(Diagnostic::new(Code::NoSuchPuzzle, message).help(help).into());
        }
    };
    Ok(Contents { name: name.to_owned(), bytes: text.as_bytes().to_vec() })
}

/// At `most` that many bytes of a file, or of standard input for `-`.
pub fn read(argument: &OsStr, most: u64) -> Result<Contents, Diagnostics> {
    let (name, source) = open(argument)?;
    let mut bytes = Vec::new();
    match source.take(most).read_to_end(&mut bytes) {
        Ok(_) => Ok(Contents { name, bytes }),
        Err(error) => Err(unreadable(Path::new(argument), &error)),
    }
}

/// A file, or standard input for `-`, with its name for messages.
pub fn open(argument: &OsStr) -> Result<(String, Box<dyn Read>), Diagnostics> {
    if argument == "-" {
        return Ok(("<stdin>".to_owned(), Box::new(io::stdin().lock())));
    }
    let path = Path::new(argument);
    let file =
        if path.is_dir() { Err(io::ErrorKind::IsADirectory.into()) } else { File::open(path) };
    let file = file.map_err(|error| unreadable(path, &error))?;
    Ok((path.to_string_lossy().into_owned(), Box::new(file)))
}

pub fn unreadable(path: &Path, error: &io::Error) -> Diagnostics {
    let (cause, help) = match error.kind() {
        io::ErrorKind::IsADirectory => {
            ("it is a folder".to_owned(), "name a file in it".to_owned())
        }
        io::ErrorKind::NotFound => {
            let stem = path
                .file_stem()
                .and_then(OsStr::to_str)
                .filter(|stem| bundled::text(stem).is_some());
            let bundled = stem.map(|stem| format!("did you mean the bundled puzzle `{stem}`?"));
            let help = near_file(path).or(bundled);
            (
                "there is no such file".to_owned(),
                help.unwrap_or("check its name and its folder".to_owned()),
            )
        }
        kind => (kind.to_string(), "check the file and its permissions".to_owned()),
    };
    let name = wording::clip(&path.to_string_lossy(), 200);
    let error = Diagnostic::new(Code::CannotRead, format!("cannot read {name}: {cause}"));
    Diagnostics::about(&name, error.help(help))
}

/// "did you mean …?" for a file whose extension was left out.
fn near_file(path: &Path) -> Option<String> {
    let near = path.with_added_extension("puzzle");
    near.is_file().then(|| format!("did you mean `{}`?", near.display()))
}
