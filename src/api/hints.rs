use std::sync::Arc;

use serde::Serialize;

use super::answer::by_name;
use super::{Aside, Effort, Error, Evaluation, Puzzle};
use crate::answer::{self, Verdict};
use crate::model::{self};
use crate::notation::Notation;
use crate::render::text;
use crate::search::{self, Budget, Limits};

/// The value of each legal move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Hints {
    #[serde(flatten)]
    evaluation: Evaluation,
    /// One for each legal move.
    #[serde(rename = "hints")]
    pub moves: Vec<Hint>,
    /// What the search took.
    #[serde(flatten)]
    pub effort: Effort,
    #[serde(skip)]
    found: Aside<(Arc<model::Puzzle>, Vec<answer::Hint>)>,
}

/// What a move leads to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The move, as [`Puzzle::play`] takes it.
    #[serde(rename = "move")]
    pub name: String,
    /// Whether the puzzle can still be solved after it.
    #[serde(serialize_with = "by_name")]
    pub verdict: Verdict,
}

impl Puzzle {
    /// Searches after each legal move.
    ///
    /// ```
    /// # use pegstone::{Limits, Puzzle, Verdict};
    /// let puzzle = Puzzle::parse("board { . o o . o }\nmove jump-capture\ngoal one peg")?;
    /// let hints = puzzle.hints(&Limits::default())?.moves;
    /// let good = hints.iter().find(|hint| hint.verdict == Verdict::Solved).unwrap();
    /// assert_eq!((good.name.as_str(), hints.len()), ("b1-d1", 2));
    /// # Ok::<(), pegstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// For a two-player game.
    pub fn hints(&self, limits: &Limits) -> Result<Hints, Error> {
        let model = self.one_player("--hints")?;
        let budget = Budget::start(limits.clone());
        let (found, stop) = search::hints(model, &budget);
        let named = |hint: &answer::Hint| Hint {
            name: model.move_text(hint.first, Notation::Cells),
            verdict: hint.verdict,
        };
        Ok(Hints {
            evaluation: self.evaluate(),
            moves: found.iter().map(named).collect(),
            effort: Effort::new(&budget, stop),
            found: Aside((Arc::clone(model), found)),
        })
    }
}

impl Hints {
    fn styled(&self) -> String {
        let (model, hints) = &*self.found;
        text::solitaire::hints(model, hints)
    }
}

display_styled!(Hints);
