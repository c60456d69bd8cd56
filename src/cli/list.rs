use clap::Args;
use serde::Serialize;

use super::{Console, Exit, Failure, Flags, Outcome};
use crate::render::text::style::{self, paint};
use crate::render::text::table;
use crate::{bundled, formats};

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
    name: &'static str,
    title: String,
}

impl Arguments {
    #[expect(clippy::unused_self, reason = "every command is run alike")]
    pub fn run(&self, _flags: &Flags, console: &mut Console) -> Outcome {
        let entries = bundled::all().map(|(name, text)| {
            Ok(Entry { name, title: formats::read_str(text)?.title().unwrap_or(name).to_owned() })
        });
        let puzzles = entries.collect::<Result<Vec<_>, Failure>>()?;
        let row = |entry: &Entry| vec![paint(style::STRONG, entry.name), entry.title.clone()];
        console.either(
            || Document { puzzles: &puzzles },
            || table(&puzzles.iter().map(row).collect::<Vec<_>>()) + "\n",
        )?;
        Ok(Exit::Yes)
    }
}
