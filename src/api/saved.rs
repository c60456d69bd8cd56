use std::io::Read;

use super::{Answer, Error, Fault, Puzzle, SolveOptions};
use crate::answer::{self, Verdict};
use crate::render::describe;
use crate::search::{self, Budget, Limits, Question};
use crate::verify::Finding;

impl Puzzle {
    /// Reads what [`Answer::to_ron`] wrote, and makes sure that it answers this puzzle: by its
    /// proof or, if it has none, by a new search. At a limit the verdict is unknown. It is
    /// optimal only if a certificate shows that.
    ///
    /// ```
    /// # use pegstone::{Limits, Puzzle, SolveOptions};
    /// let (cross, plus) = (Puzzle::bundled("cross").unwrap(), Puzzle::bundled("plus").unwrap());
    /// let saved = cross.solve(&SolveOptions::default()).to_ron();
    /// let answer = cross.read_answer("cross.ron", &mut saved.as_bytes(), &Limits::default())?;
    /// assert_eq!(answer.moves.len(), 5);
    /// assert!(plus.read_answer("cross.ron", &mut saved.as_bytes(), &Limits::default()).is_err());
    /// # Ok::<(), pegstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file is no answer, or not one to this puzzle. `name` is for messages.
    pub fn read_answer(
        &self,
        name: &str,
        reader: &mut dyn Read,
        limits: &Limits,
    ) -> Result<Answer, Error> {
        let (model, budget) = (&self.model, Budget::start(limits.clone()));
        let refusal = |why: &str| {
            Error::new(Fault::Usage, &format!("{name} is no answer to this puzzle: {why}"))
                .with_help("name the puzzle as it was solved, with the same --with and --after")
        };
        let mut options = SolveOptions { verdict_only: true, ..SolveOptions::default() };
        let found = match self.recheck(name, reader, &budget)? {
            Ok((_, Finding::Stopped(stop))) | Err(stop) => answer::Answer::stopped(stop),
            Ok((_, Finding::Invalid(why))) => return Err(refusal(&why)),
            Ok((saved, finding)) => {
                options.shortest = matches!(finding, Finding::Optimal(_))
                    && saved.certificate.as_ref().is_some_and(|own| own.shortest.is_some());
                let found = saved.restore(model);
                let found = found.ok_or_else(|| refusal("its moves cannot be played"))?;
                let claims_nothing = matches!(found.verdict, Verdict::Unknown | Verdict::NoWin);
                if matches!(finding, Finding::Optimal(_)) {
                    answer::Answer { optimal: true, ..found }
                } else if claims_nothing || matches!(finding, Finding::Valid(_)) {
                    found
                } else {
                    let question = Question { verdict_only: true, ..Question::default() };
                    match search::solve(model, question, &budget) {
                        again if again.verdict == Verdict::Unknown => again,
                        again if again.verdict == found.verdict => found,
                        again => {
                            let truth = describe::answer(model, &again);
                            return Err(refusal(&format!("a new search says \"{truth}\"")));
                        }
                    }
                }
            }
        };
        Ok(Answer::new(model, found, &options, &budget))
    }
}
