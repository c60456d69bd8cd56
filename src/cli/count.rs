use clap::Args;
use pegstone::CountOptions;

use super::flags::PuzzleArgument;
use super::{Console, Exit, Flags, Outcome, load, watch};

/// Count the solutions exactly
#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  pegstone count english\n  pegstone count triangle --chance")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// Add the chance that random legal moves solve it
    #[arg(long)]
    chance: bool,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        let tally = watch::search(flags, |limits| {
            let mut options = CountOptions::default();
            (options.chance, options.limits) = (self.chance, limits);
            puzzle.tally(&options)
        })?;
        console.print(&tally)?;
        let is_solvable = tally.count.is_ok_and(|count| count.solutions != "0");
        Ok(watch::conclude(console, &tally.effort, Exit::yes_if(is_solvable)))
    }
}
