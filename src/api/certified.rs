//! An answer's file, with the certificate for what rests on a complete search.

use super::verify::MAX_ANSWER_BYTES;
use super::{Answer, Effort};
use crate::answer::SavedAnswer;
use crate::formats::answer::write;
use crate::search::{self, Budget, Limits};
use crate::verify::Failure;

/// What `pegstone solve --save` writes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Saved {
    /// What [`Puzzle::verify`](super::Puzzle::verify) reads.
    pub text: String,
    /// Which part of the proof it lacks and why, in words.
    pub omission: Option<String>,
}

impl Answer {
    /// The answer with its proof, as `pegstone solve --save` writes it and
    /// [`Puzzle::verify`](super::Puzzle::verify) reads it. It is the text of [`Self::save`], within
    /// the limits of the search.
    #[must_use]
    pub fn to_ron(&self) -> String {
        self.save(&self.asked.limits).text
    }

    /// The answer with its proof. A draw, the fewest moves and whatever else rests on a complete
    /// search get a certificate, unless [`verdict_only`](super::SolveOptions::verdict_only) was set.
    /// That takes a further search, for which the time limit is what the first one left of it.
    ///
    /// ```
    /// # use pegstone::{Puzzle, SolveOptions};
    /// let (triangle, mut options) = (Puzzle::bundled("triangle").unwrap(), SolveOptions::default());
    /// options.shortest = true;
    /// let saved = triangle.solve(&options).save(&options.limits);
    /// assert_eq!(saved.omission, None);
    /// assert!(triangle.verify(&saved.text)?.optimal);
    /// # Ok::<(), pegstone::Error>(())
    /// ```
    #[must_use]
    pub fn save(&self, limits: &Limits) -> Saved {
        let saved = SavedAnswer::new(&self.model, &self.found);
        let text = write(&saved);
        let omission = if self.lacks_strategy() {
            let why = if self.stop.is_some() { "was not finished" } else { "is too large" };
            Some(format!("the strategy {why}, so only the verdict and the main line are saved"))
        } else if self.asked.question.verdict_only || self.stop.is_some() {
            None
        } else if limits.time.is_some()
            && search::is_slow_to_certify(&self.model, &self.found, self.asked.question)
        {
            Some("a certificate that no win is quicker would take very long, so the answer is saved without it; --time-limit none writes it".to_owned())
        } else {
            match self.certified(saved, MAX_ANSWER_BYTES.saturating_sub(text.len()), limits) {
                Ok(Some(text)) => return Saved { text, omission: None },
                Ok(None) => None,
                Err(omission) => Some(omission),
            }
        };
        Saved { text, omission }
    }

    fn certified(
        &self,
        saved: SavedAnswer,
        room: usize,
        limits: &Limits,
    ) -> Result<Option<String>, String> {
        let budget = Budget::start(limits.clone()).shortened(self.effort().elapsed);
        let found = search::certify(&self.model, &self.found, self.asked.question, room, &budget);
        let (why, more) = match found.map(|found| found.map(|own| write(&saved.with(own)))) {
            Ok(text) if text.as_ref().is_none_or(|text| text.len() <= MAX_ANSWER_BYTES) => {
                return Ok(text);
            }
            Ok(_) | Err(Failure::TooLarge) => ("would pass the size limit", String::new()),
            Err(Failure::Stopped(stop)) => {
                let effort = Effort::new(&budget, Some(stop));
                let help = effort.help().map(|help| format!("; {help}")).unwrap_or_default();
                ("was not finished", format!(": {effort}{help}"))
            }
            Err(Failure::Refuted(why)) => ("could not be written", format!(": {why}")),
        };
        Err(format!("the certificate {why}, so the answer is saved without it{more}"))
    }
}
