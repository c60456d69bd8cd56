use clap::{Args, ValueEnum};
use pegstone::Format;

use super::flags::PuzzleArgument;
use super::{Console, Exit, Flags, Outcome, load};

/// Print a puzzle in another format, unless something would be lost
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  pegstone convert game.sgf --to puzzle\n  pegstone convert english --to ron > english.ron"
)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// The format to print
    #[arg(long, value_enum, value_name = "FORMAT", ignore_case = true)]
    to: Target,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Target {
    Puzzle,
    Ron,
    Json,
    Digits,
    Sgf,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        let format = match self.to {
            Target::Puzzle => Format::Puzzle,
            Target::Ron => Format::Ron,
            Target::Json => Format::Json,
            Target::Digits => Format::Digits,
            Target::Sgf => Format::Sgf,
        };
        let conversion = puzzle.convert(format)?;
        for note in &conversion.notes {
            console.note(&format!("note: {note}"));
        }
        console.print(&conversion)?;
        Ok(Exit::Yes)
    }
}
