use serde::{Serialize, Serializer};

use super::effort::answerable;
use super::{Effort, Error, Puzzle};
use crate::answer::Stop;
use crate::model;
use crate::render::describe;
use crate::render::text::style::{self, paint};
use crate::render::words::{counted, odds};
use crate::search::{self, Budget, Limits, Unanswered};

/// What [`Puzzle::count`] works out. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CountOptions {
    /// Also find the chance that random legal moves solve the puzzle.
    pub chance: bool,
    /// Also count the solutions that differ in more than the order of their single moves. Where
    /// solutions never end, this counts the shortest instead of failing.
    pub distinct: bool,
    /// What the search may use.
    pub limits: Limits,
}

/// The solutions of a one-player puzzle.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Count {
    /// How many sequences of single moves end when they first reach the goal, in decimal digits.
    pub solutions: String,
    /// The positions on some solution, up to the symmetries that keep start and goal.
    pub winning_positions: u64,
    /// The chance that random legal moves solve it, if that was asked for.
    pub chance: Option<f64>,
    /// How many differ in more than their order, in decimal digits, if that was asked for.
    pub distinct: Option<String>,
    /// Moves can be undone, so the counts are of the shortest solutions alone, and of the positions
    /// between their moves.
    pub shortest: bool,
}

/// Why there is no count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// A limit was reached.
    #[error("the count stopped at a limit")]
    Stopped(Stop),
    /// Moves can repeat a position on the way to the goal.
    #[error("a cycle of moves makes the solutions infinite")]
    Infinite,
    /// Only one-player puzzles have solutions to count.
    #[error("a two-player game has no solutions to count")]
    TwoPlayers,
}

/// A count as `pegstone count` reports it, finished or not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tally {
    /// The count, or what stopped it.
    pub count: Result<Count, Stop>,
    /// What the search took.
    pub effort: Effort,
}

impl Puzzle {
    /// Counts the solutions exactly.
    ///
    /// ```
    /// # use pegstone::{CountOptions, Puzzle};
    /// let count = Puzzle::bundled("triangle").unwrap().count(&CountOptions::default())?;
    /// assert_eq!(count.solutions, "29760");
    /// # Ok::<(), pegstone::CountError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// At a limit, for solutions without end, and for a two-player game.
    pub fn count(&self, options: &CountOptions) -> Result<Count, CountError> {
        match self.tally(options) {
            Ok(tally) => tally.count.map_err(CountError::Stopped),
            Err(_) if self.has_two_players() => Err(CountError::TwoPlayers),
            Err(_) => Err(CountError::Infinite),
        }
    }

    /// As [`Self::count`], as a report that can be printed also at a limit.
    ///
    /// # Errors
    ///
    /// For solutions without end, and for a two-player game.
    pub fn tally(&self, options: &CountOptions) -> Result<Tally, Error> {
        let model = self.one_player("`count`")?;
        let budget = Budget::start(options.limits.clone());
        let count = answerable(Count::new(model, options, &budget))?;
        let effort = Effort::new(&budget, count.as_ref().err().copied());
        let count = count.map_err(|stop| budget.cause(stop));
        Ok(Tally { count, effort })
    }
}

impl Count {
    fn new(
        puzzle: &model::Puzzle,
        options: &CountOptions,
        budget: &Budget,
    ) -> Result<Self, Unanswered> {
        let distinct = options.distinct.then(|| search::distinct(puzzle, u64::MAX, budget));
        let (distinct, shortest) =
            distinct.transpose()?.flatten().map(|found| (found.count, found.shortest)).unzip();
        let (count, shortest) = match shortest.flatten() {
            Some(count) => (count, true),
            None => (search::count(puzzle, options.chance, budget)?, false),
        };
        Ok(Self {
            solutions: count.solutions.to_string(),
            winning_positions: count.winning_positions,
            chance: count.chance,
            distinct: distinct.map(|count| count.to_string()),
            shortest,
        })
    }
}

impl Tally {
    fn styled(&self) -> String {
        let lines = match &self.count {
            Err(stop) => {
                vec![paint(style::OPEN, format!("Undecided: the count {}.", describe::stop(*stop)))]
            }
            Ok(count) if count.solutions == "0" => vec![paint(style::BAD, "0 solutions.")],
            Ok(count) => {
                let noun = if count.shortest { "shortest solution" } else { "solution" };
                let distinct = count.distinct.iter().map(|distinct| {
                    format!(
                        "{}, whatever the order of the single moves.",
                        counted(distinct, "distinct solution")
                    )
                });
                let remark = if count.shortest {
                    "Moves can be undone, so there is no end to the longer ones.".to_owned()
                } else {
                    format!(
                        "{}, up to symmetry.",
                        counted(count.winning_positions, "winning position")
                    )
                };
                let headline = paint(style::GOOD, format!("{}.", counted(&count.solutions, noun)));
                let lines = [headline].into_iter().chain(distinct).chain([remark]);
                lines.chain(count.chance.map(chance_sentence)).collect()
            }
        };
        lines.join("\n") + "\n"
    }
}

pub fn chance_sentence(chance: f64) -> String {
    format!("The chance that random play solves it is {}.", odds(chance))
}

display_styled!(Tally);

#[derive(Serialize)]
struct Document<'a> {
    count: Option<&'a str>,
    winning_positions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    distinct: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    shortest: bool,
    #[serde(flatten)]
    effort: &'a Effort,
}

impl Serialize for Tally {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let count = self.count.as_ref().ok();
        let document = Document {
            count: count.map(|count| count.solutions.as_str()),
            winning_positions: count.map(|count| count.winning_positions),
            chance: count.and_then(|count| count.chance),
            distinct: count.and_then(|count| count.distinct.as_deref()),
            shortest: count.is_some_and(|count| count.shortest),
            effort: &self.effort,
        };
        document.serialize(out)
    }
}
