use clap::Args;

use super::flags::PuzzleArgument;
use super::{Console, Exit, Flags, Outcome, load};

/// Draw the position and say the rules in words
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  pegstone show english --after \"d2-d4 f3-d3\"")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        console.print(&puzzle.describe())?;
        Ok(Exit::Yes)
    }
}
