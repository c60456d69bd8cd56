use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::{Console, Exit, Flags, Outcome, load};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Severity};
use crate::formats::{self, Format, Loaded};
use crate::render::diagnostic::{self, Document};
use crate::render::words::counted;
use crate::warnings;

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
        let mut reports = Vec::new();
        for argument in &self.files {
            let path = Path::new(argument);
            if !path.is_dir() {
                reports.push(load::resolve(argument).map(|contents| check(&contents, flags)));
                continue;
            }
            let before = reports.len();
            check_folder(path, flags, &mut reports);
            if reports.len() == before {
                reports.push(Err(empty_folder(path)));
            }
        }
        let checked = reports.iter().flatten().count();
        let all_were_read = checked == reports.len();
        let reports: Vec<_> =
            reports.into_iter().map(|report| report.unwrap_or_else(|error| error)).collect();
        let count = |severity| reports.iter().map(|report| report.count(severity)).sum::<usize>();
        let (errors, warnings) = (count(Severity::Error), count(Severity::Warning));
        if console.is_json() {
            console.json(&Document::new(&reports))?;
        } else {
            for report in reports.iter().filter(|report| !report.is_empty()) {
                console.note(&(diagnostic::text(report) + "\n"));
            }
            console.text(&summary(checked, errors, warnings))?;
        }
        let passes = errors == 0 && (warnings == 0 || !self.strict);
        Ok(if all_were_read { Exit::yes_if(passes) } else { Exit::BadInput })
    }
}

fn check(contents: &load::Contents, flags: &Flags) -> Diagnostics {
    match formats::read(contents.input(flags)) {
        Ok(Loaded { puzzle, warnings: mut found, spans }) => {
            for warning in warnings::find(&puzzle, &spans) {
                found.push(warning);
            }
            found
        }
        Err(errors) => errors,
    }
}

/// Passes over hidden files, saved answers and links to folders, which could loop.
fn check_folder(folder: &Path, flags: &Flags, reports: &mut Vec<Result<Diagnostics, Diagnostics>>) {
    let listing =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = match listing {
        Ok(paths) => paths,
        Err(error) => return reports.push(Err(load::unreadable(folder, &error))),
    };
    paths.retain(|path| {
        !path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    });
    paths.sort();
    for path in paths {
        if path.is_dir() && !path.is_symlink() {
            check_folder(&path, flags, reports);
        } else if path.is_file() && Format::named(&path).is_some() {
            let contents = load::resolve(path.as_os_str());
            if !contents.as_ref().is_ok_and(|contents| formats::answer::is_answer(&contents.bytes))
            {
                reports.push(contents.map(|contents| check(&contents, flags)));
            }
        }
    }
}

fn empty_folder(folder: &Path) -> Diagnostics {
    let error = Diagnostic::new(Code::NoSuchPuzzle, "there is no puzzle in this folder");
    let help = "files in a folder are known by .puzzle, .ron, .psq or .sgf; name others one by one";
    Diagnostics::about(&folder.to_string_lossy(), error.help(help))
}

fn summary(files: usize, errors: usize, warnings: usize) -> String {
    let findings = match (errors, warnings) {
        (0, 0) => "no errors".to_owned(),
        (0, _) => counted(warnings, "warning"),
        (_, 0) => counted(errors, "error"),
        _ => format!("{}, {}", counted(errors, "error"), counted(warnings, "warning")),
    };
    format!("Checked {}: {findings}.\n", counted(files, "file"))
}
