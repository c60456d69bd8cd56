use clap::Args;
use pegstone::{CountOptions, Effort, Error, Limits, Puzzle, Tally};

use super::each::{Each, Row};
use super::flags::PuzzleArgument;
use super::{Console, Exit, Flags, Outcome, load, watch};

/// Count the solutions exactly
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  pegstone count english\n  pegstone count triangle --chance --distinct"
)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    #[command(flatten)]
    each: Each,
    /// Add the chance that random legal moves solve it
    #[arg(long)]
    chance: bool,
    /// Add how many differ in more than the order of their moves. Where moves can be undone, count
    /// the shortest solutions
    #[arg(long)]
    distinct: bool,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        if self.each.each {
            return self.each.run(&self.puzzle, flags, console, |puzzle, limits| {
                Ok(self.tally(puzzle, limits)?)
            });
        }
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        let tally = watch::search(flags, |limits| self.tally(&puzzle, limits))?;
        console.print(&tally)?;
        Ok(watch::conclude(console, &tally.effort, tally.exit()))
    }

    fn tally(&self, puzzle: &Puzzle, limits: Limits) -> Result<Tally, Error> {
        let mut options = CountOptions::default();
        (options.chance, options.distinct, options.limits) = (self.chance, self.distinct, limits);
        puzzle.tally(&options)
    }
}

impl Row for Tally {
    const FIGURE: &str = "solutions";

    fn verdict(&self) -> &'static str {
        match (&self.count, self.exit()) {
            (Err(_), _) => "unknown",
            (_, Exit::Yes) => "solved",
            _ => "unsolvable",
        }
    }

    fn figure(&self) -> Option<String> {
        self.count
            .as_ref()
            .ok()
            .map(|count| count.distinct.as_ref().unwrap_or(&count.solutions).clone())
    }

    fn effort(&self) -> &Effort {
        &self.effort
    }

    fn exit(&self) -> Exit {
        Exit::yes_if(self.count.as_ref().is_ok_and(|count| count.solutions != "0"))
    }
}
