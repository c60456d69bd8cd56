use std::sync::Arc;

use serde::Serialize;

use super::answer::by_name;
use super::effort::answerable;
use super::{Aside, Effort, Error, Puzzle};
use crate::answer::{self, Verdict};
use crate::model;
use crate::render::text::survey;
use crate::search::{self, Budget, Limits};

/// From which single vacancy one can finish on which single cell.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Survey {
    /// Once for each symmetry, and without those that parity rules out.
    pub problems: Vec<Problem>,
    /// What the search took.
    #[serde(flatten)]
    pub effort: Effort,
    #[serde(skip)]
    found: Aside<(Arc<model::Puzzle>, Vec<answer::Problem>)>,
}

/// From a full board less one peg, to one peg.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// The cell that starts empty.
    pub vacancy: String,
    /// The cell of the last peg.
    pub finish: String,
    /// Whether it can be done.
    #[serde(serialize_with = "by_name")]
    pub verdict: Verdict,
    /// How, in single moves.
    pub moves: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[expect(
        clippy::option_option,
        reason = "JSON has it only if it was asked for, and then even if null"
    )]
    move_count: Option<Option<usize>>,
}

impl Problem {
    /// The fewest moves, if [`Puzzle::survey_shortest`] proved them.
    #[must_use]
    pub fn move_count(&self) -> Option<usize> {
        self.move_count.flatten()
    }
}

impl Puzzle {
    /// Decides every single-vacancy problem of this board and these moves.
    ///
    /// ```
    /// # use pegstone::{Limits, Puzzle, Verdict};
    /// let survey = Puzzle::bundled("triangle").unwrap().survey(&Limits::default())?;
    /// let solvable = survey.problems.iter().filter(|problem| problem.verdict == Verdict::Solved);
    /// assert_eq!((solvable.count(), survey.problems.len()), (12, 17));
    /// # Ok::<(), pegstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// For two players, and for several kinds of piece.
    pub fn survey(&self, limits: &Limits) -> Result<Survey, Error> {
        self.surveyed(false, limits)
    }

    /// As [`Self::survey`], and solves each problem in the fewest moves.
    ///
    /// ```
    /// # use pegstone::{Limits, Problem, Puzzle};
    /// let survey = Puzzle::bundled("triangle").unwrap().survey_shortest(&Limits::default())?;
    /// assert_eq!(survey.problems.iter().filter_map(Problem::move_count).min(), Some(9));
    /// # Ok::<(), pegstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// For two players, and for several kinds of piece.
    pub fn survey_shortest(&self, limits: &Limits) -> Result<Survey, Error> {
        self.surveyed(true, limits)
    }

    fn surveyed(&self, shortest: bool, limits: &Limits) -> Result<Survey, Error> {
        let model = self.one_player("`survey`")?;
        let budget = Budget::start(limits.clone());
        let result = answerable(search::survey(model, shortest, &budget))?;
        let (found, stop) = result.unwrap_or_else(|stop| (Vec::new(), Some(stop)));
        let named = |problem: &answer::Problem| Problem {
            vacancy: model.board().name(problem.vacancy),
            finish: model.board().name(problem.finish),
            verdict: problem.verdict,
            moves: model.move_texts(&problem.moves),
            move_count: shortest.then(|| problem.optimal.then(|| model.move_count(&problem.moves))),
        };
        Ok(Survey {
            problems: found.iter().map(named).collect(),
            effort: Effort::new(&budget, stop),
            found: Aside((Arc::clone(model), found)),
        })
    }
}

impl Survey {
    fn styled(&self) -> String {
        let (model, problems) = &*self.found;
        survey::text(model, problems, self.effort.stop)
    }
}

display_styled!(Survey);
