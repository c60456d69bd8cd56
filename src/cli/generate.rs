use clap::{Args, ValueEnum};
use pegstone::{Difficulty, GenerateOptions};

use super::flags::PuzzleArgument;
use super::{Console, Exit, Flags, Outcome, load, quantity, watch};

/// Print a new solvable level with this board, moves and goal
#[derive(Debug, Args)]
#[command(after_help = "\
Example:
  pegstone generate english --pegs 10 --difficulty hard > level.puzzle")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// How many pegs the level starts with
    #[arg(long, value_name = "N", value_parser = quantity::positive, allow_negative_numbers = true)]
    pegs: usize,
    /// The same seed gives the same level [default: a new one]
    #[arg(long, value_name = "S", value_parser = quantity::seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Judged by the chance that random play solves the level
    #[arg(long, value_enum, default_value = "normal")]
    difficulty: DifficultyName,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum DifficultyName {
    Easy,
    Normal,
    Hard,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        let mut options = GenerateOptions::default();
        options.pegs = Some(self.pegs);
        options.seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
        options.difficulty = match self.difficulty {
            DifficultyName::Easy => Difficulty::Easy,
            DifficultyName::Normal => Difficulty::Normal,
            DifficultyName::Hard => Difficulty::Hard,
        };
        let level = watch::search(flags, |limits| {
            options.limits = limits;
            puzzle.generate(&options)
        })?;
        console.print(&level)?;
        if let Some(why_not) = &level.why_not {
            console.note(why_not);
        }
        Ok(watch::conclude(console, &level.effort, Exit::yes_if(level.puzzle.is_some())))
    }
}
