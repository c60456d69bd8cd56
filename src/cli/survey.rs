use clap::Args;

use super::flags::PuzzleArgument;
use super::{Console, Exit, Flags, Outcome, load, watch};

/// Decide every single-vacancy problem of a peg board
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  pegstone survey english
  pegstone survey triangle --shortest
  pegstone survey triangle --with \"board triangle 6\"")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// Add the fewest moves of each problem
    #[arg(long)]
    shortest: bool,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        let survey = watch::search(flags, |limits| {
            if self.shortest { puzzle.survey_shortest(&limits) } else { puzzle.survey(&limits) }
        })?;
        console.print(&survey)?;
        Ok(watch::conclude(console, &survey.effort, Exit::Yes))
    }
}
