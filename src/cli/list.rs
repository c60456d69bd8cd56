use anstyle::Style;
use clap::Args;
use pegstone::{Error, Puzzle, ReadOptions, Source};
use serde::Serialize;

use super::{Console, Exit, Flags, Outcome};

/// Name the bundled puzzles
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  pegstone list && pegstone show hoppers")]
pub struct Arguments {}

#[derive(Serialize)]
struct Document<'a> {
    puzzles: &'a [Entry],
}

#[derive(Serialize)]
struct Entry {
    name: String,
    title: String,
}

impl Arguments {
    #[expect(clippy::unused_self, reason = "every command is run alike")]
    pub fn run(&self, _flags: &Flags, console: &mut Console) -> Outcome {
        let entries = Source::bundled().map(|source| {
            let puzzle = Puzzle::read(&source, &ReadOptions::default())?;
            Ok(Entry {
                title: puzzle.title().unwrap_or(&source.name).to_owned(),
                name: source.name,
            })
        });
        let puzzles = entries.collect::<Result<Vec<_>, Error>>()?;
        let width = puzzles.iter().map(|entry| entry.name.len()).max().unwrap_or(0);
        let bold = Style::new().bold();
        let row = |Entry { name, title }: &Entry| format!("{bold}{name:width$}{bold:#}  {title}\n");
        console.either(|| Document { puzzles: &puzzles }, || puzzles.iter().map(row).collect())?;
        Ok(Exit::Yes)
    }
}
