use std::fmt;

use serde::Serialize;

use super::count::chance_sentence;
use super::effort::answerable;
use super::{Effort, Error, Puzzle};
use crate::diagnostic::{Code, Diagnostic};
use crate::formats;
use crate::model::{self, Setup};
use crate::render::describe;
use crate::render::words::counted;
use crate::search::{self, Budget, Limits};

/// The level that [`Puzzle::generate`] makes. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GenerateOptions {
    /// How many pegs it starts with. `None` is as many as the puzzle has.
    pub pegs: Option<usize>,
    /// The same seed gives the same level.
    pub seed: u64,
    /// How hard it is.
    pub difficulty: Difficulty,
    /// What the search may use.
    pub limits: Limits,
}

/// Which of its candidates a search picks, by the chance that random play solves them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Difficulty {
    /// A high chance.
    Easy,
    /// A middling one.
    #[default]
    Normal,
    /// A low one.
    Hard,
}

/// A new level. It displays as its file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Level {
    /// The text of a `.puzzle` file, if one was found.
    pub puzzle: Option<String>,
    /// The seed that repeats it.
    pub seed: u64,
    /// The chance that random play solves it, if it is small enough to count.
    pub chance: Option<f64>,
    /// Why there is none, in a sentence.
    #[serde(skip)]
    pub why_not: Option<String>,
    /// What the search took.
    #[serde(flatten)]
    pub effort: Effort,
}

impl Puzzle {
    /// Makes a solvable level with this board, these moves and this goal.
    ///
    /// ```
    /// # use pegstone::{GenerateOptions, Puzzle, SolveOptions, Verdict};
    /// let mut options = GenerateOptions::default();
    /// (options.pegs, options.seed) = (Some(6), 7);
    /// let level = Puzzle::bundled("english").unwrap().generate(&options)?;
    /// let puzzle = Puzzle::parse(&level.puzzle.unwrap())?;
    /// assert_eq!(puzzle.solve(&SolveOptions::default()).verdict, Verdict::Solved);
    /// # Ok::<(), pegstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// For rules that levels cannot be made for.
    pub fn generate(&self, options: &GenerateOptions) -> Result<Level, Error> {
        let model = self.one_player("`generate`")?;
        let pegs = options.pegs.unwrap_or_else(|| self.model.position().piece_count());
        let (seed, budget) = (options.seed, Budget::start(options.limits.clone()));
        let (difficulty, grade) = match options.difficulty {
            Difficulty::Easy => (search::Difficulty::Easy, "easy"),
            Difficulty::Normal => (search::Difficulty::Normal, "normal"),
            Difficulty::Hard => (search::Difficulty::Hard, "hard"),
        };
        let found = search::generate(model, pegs, seed, difficulty, &budget);
        let found = answerable(found)?;
        let effort = Effort::new(&budget, found.as_ref().err().copied());
        let size = counted(pegs, "peg");
        let Ok(Some(search::Level { start, chance })) = found else {
            let why_not = Some(match effort.stop.map(describe::stop) {
                Some(stopped) => format!("No level of {size} yet: the search {stopped}."),
                None => format!("No start with {size} reaches the goal on this board."),
            });
            return Ok(Level { puzzle: None, seed, chance: None, why_not, effort });
        };
        let title = Some(format!("Level {seed}: {size}, {grade}"));
        let setup = Setup { title, start, played: Vec::new(), ..self.model.setup().clone() };
        let level = model::Puzzle::new(setup).map_err(|invalid| {
            let error = Diagnostic::new(Code::UnsuitablePuzzle, invalid.to_string());
            Error::one(error.help("try another --pegs"))
        })?;
        let file = format!(
            "# Generated with --pegs {pegs} --difficulty {grade} --seed {seed}\n{}{}",
            chance.map(|chance| format!("# {}\n", chance_sentence(chance))).unwrap_or_default(),
            formats::puzzle::write(&level),
        );
        Ok(Level { puzzle: Some(file), seed, chance, why_not: None, effort })
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.puzzle.as_deref().unwrap_or_default())
    }
}
