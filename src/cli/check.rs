use std::ffi::OsString;

use clap::{Args, ValueHint};
use pegstone::{Check, Source};

use super::{Console, Exit, Flags, Outcome, folder};

/// Report every mistake in puzzle files, and warn of likely slips
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  pegstone check mine.puzzle\n  pegstone check --strict levels/"
)]
pub struct Arguments {
    /// Puzzles, or folders to search for .puzzle, .ron, .psq, .sgf, .pgn, .xsb and .sok files
    #[arg(required = true, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    files: Vec<OsString>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let (options, mut check, mut all_were_read) =
            (flags.read_options()?, Check::default(), true);
        let is_named = |source: &Source| Source::has_puzzle_extension(&source.name);
        for source in self.files.iter().flat_map(|argument| folder::sources(argument, is_named)) {
            match source {
                Ok(source) => check.add(&source, &options),
                Err(error) => {
                    all_were_read = false;
                    check.diagnostics.extend(error.diagnostics());
                }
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
