use clap::{Args, ValueEnum};
use serde::Serialize;

use super::flags::PuzzleArgument;
use super::watch::{Effort, Watch, answerable};
use super::{Console, Exit, Failure, Flags, Outcome, load, one_player, quantity};
use crate::diagnostic::Code;
use crate::formats;
use crate::model::{Puzzle, Setup};
use crate::render::describe;
use crate::render::words::{counted, odds};
use crate::search::bitboard::{self, Difficulty, Level};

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

#[derive(Serialize)]
struct Document<'a> {
    puzzle: Option<&'a str>,
    seed: u64,
    chance: Option<f64>,
    #[serde(flatten)]
    effort: Effort,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        let game = one_player(&puzzle, "`generate`")?;
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000_000));
        let watch = Watch::start(flags);
        let result = answerable(watch.search(|budget| {
            bitboard::generate(&puzzle, game, self.pegs, seed, self.difficulty().0, budget)
        }))?;
        let (stop, level) = (result.as_ref().err().copied(), result.ok().flatten());
        let file = level.as_ref().map(|level| self.file(&puzzle, level, seed)).transpose()?;
        let chance = level.and_then(|level| level.chance);
        let document =
            || Document { puzzle: file.as_deref(), seed, chance, effort: watch.effort(stop) };
        console.either(document, || file.clone().unwrap_or_default())?;
        if file.is_none() {
            let pegs = counted(self.pegs, "peg");
            console.note(&match stop {
                Some(stop) => {
                    format!("No level of {pegs} yet: the search {}.", describe::stop(stop))
                }
                None => format!("No start with {pegs} reaches the goal on this board."),
            });
        }
        Ok(watch.conclude(console, stop, Exit::yes_if(file.is_some())))
    }

    fn difficulty(&self) -> (Difficulty, &'static str) {
        match self.difficulty {
            DifficultyName::Easy => (Difficulty::Easy, "easy"),
            DifficultyName::Normal => (Difficulty::Normal, "normal"),
            DifficultyName::Hard => (Difficulty::Hard, "hard"),
        }
    }

    fn file(&self, puzzle: &Puzzle, level: &Level, seed: u64) -> Result<String, Failure> {
        let (pegs, difficulty) = (self.pegs, self.difficulty().1);
        let setup = Setup {
            title: Some(format!("Level {seed}: {}, {difficulty}", counted(pegs, "peg"))),
            start: level.start.clone(),
            played: Vec::new(),
            ..puzzle.setup().clone()
        };
        let generated = Puzzle::new(setup).map_err(|invalid| {
            Failure::new(Code::UnsuitablePuzzle, invalid.to_string(), "try another --pegs")
        })?;
        let chance = level.chance.map(odds);
        let chance =
            chance.map(|odds| format!("# The chance that random play solves it is {odds}.\n"));
        Ok(format!(
            "# Generated with --pegs {pegs} --difficulty {difficulty} --seed {seed}\n{}{}",
            chance.unwrap_or_default(),
            formats::puzzle::write(&generated),
        ))
    }
}
