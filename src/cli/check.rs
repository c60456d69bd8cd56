use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use pegstone::{Check, Error, Fault, Source};

use super::{Console, Exit, Flags, Outcome, load};

/// Report every mistake in puzzle files, and warn of likely slips
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  pegstone check mine.puzzle\n  pegstone check --strict levels/"
)]
pub struct Arguments {
    /// Puzzles, or folders to search for .puzzle, .ron, .psq and .sgf files
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    files: Vec<OsString>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let (options, mut check, mut all_were_read) =
            (flags.read_options(), Check::default(), true);
        let mut take = |source: Result<Source, Error>| match source {
            Ok(source) => check.add(&source, &options),
            Err(error) => {
                all_were_read = false;
                check.diagnostics.extend(error.diagnostics());
            }
        };
        for argument in &self.files {
            let path = Path::new(argument);
            if !path.is_dir() {
                take(load::resolve(argument));
            } else if puzzles_in(path).map(&mut take).count() == 0 {
                take(Err(empty_folder(path)));
            }
        }
        if !console.is_json() && !check.diagnostics.is_empty() {
            console.diagnostics(&check.diagnostics);
            console.note("");
        }
        console.print(&check)?;
        let passes = check.diagnostics.iter().all(|found| found.is_warning && !self.strict);
        Ok(if all_were_read { Exit::yes_if(passes) } else { Exit::BadInput })
    }
}

/// In order of name. It passes over hidden files, saved answers and links to folders, which
/// could loop.
fn puzzles_in(folder: &Path) -> impl Iterator<Item = Result<Source, Error>> {
    let mut waiting = vec![folder.to_owned()];
    std::iter::from_fn(move || {
        loop {
            let path = waiting.pop()?;
            if path.is_dir() {
                match entries(&path) {
                    Ok(entries) => waiting.extend(entries.into_iter().rev()),
                    Err(error) => return Some(Err(load::unreadable(&path, &error))),
                }
            } else if path.is_file() && Source::has_puzzle_extension(&path.to_string_lossy()) {
                let source = load::resolve(path.as_os_str());
                if !source.as_ref().is_ok_and(Source::is_answer) {
                    return Some(source);
                }
            }
        }
    })
}

fn entries(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<std::io::Result<Vec<_>>>()?;
    paths.retain(|path| {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !(is_hidden || (path.is_symlink() && path.is_dir()))
    });
    paths.sort();
    Ok(paths)
}

fn empty_folder(folder: &Path) -> Error {
    Error::new(Fault::NoSuchPuzzle, "there is no puzzle in this folder")
        .with_help(
            "files in a folder are known by .puzzle, .ron, .psq or .sgf; name others one by one",
        )
        .in_file(&folder.to_string_lossy())
}
