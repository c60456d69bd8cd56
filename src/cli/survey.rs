use clap::Args;

use super::flags::PuzzleArgument;
use super::{Console, Exit, Flags, Outcome, load, watch};

/// From which single vacancy can one finish on which single cell?
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  pegstone survey english
  pegstone survey triangle --with \"board triangle 6\"")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        let survey = watch::search(flags, |limits| puzzle.survey(&limits))?;
        console.print(&survey)?;
        Ok(watch::conclude(console, &survey.effort, Exit::Yes))
    }
}
