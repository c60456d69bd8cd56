use std::fmt;

use super::Answer;
use super::render::UNDECIDED_MARK;
use crate::answer::Verdict;
use crate::render::handout::{Exercise, Handout};

/// Levels to print in black and white, with their answers on a page of their own. It displays as
/// one HTML file.
///
/// ```
/// # use pegstone::{Puzzle, Sheet, SolveOptions};
/// let mut sheet = Sheet::new("Two to try");
/// for name in ["cross", "hoppers"] {
///     sheet.add(name, &Puzzle::bundled(name).unwrap().solve(&SolveOptions::default()));
/// }
/// assert_eq!(sheet.to_string().matches("<figure").count(), 2);
/// ```
#[derive(Clone, Debug)]
pub struct Sheet {
    title: String,
    exercises: Vec<Exercise>,
    is_undecided: bool,
}

impl Sheet {
    /// With this heading and no level.
    #[must_use]
    pub fn new(title: &str) -> Self {
        Self { title: title.to_owned(), exercises: Vec::new(), is_undecided: false }
    }

    /// Adds the level that this answers. It goes by `name` if it has no title.
    pub fn add(&mut self, name: &str, answer: &Answer) {
        self.is_undecided |= answer.verdict == Verdict::Unknown;
        self.exercises.push(Exercise::new(
            self.exercises.len() + 1,
            name,
            &answer.model,
            &answer.found,
        ));
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Handout { title: &self.title, exercises: &self.exercises }.fmt(f)?;
        f.write_str(if self.is_undecided { UNDECIDED_MARK } else { "" })
    }
}
