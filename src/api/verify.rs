use std::io::Read;

use serde::{Serialize, Serializer};

use super::{Aside, Effort, Error, Puzzle};
use crate::answer::{SavedAnswer, Stop};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::formats;
use crate::render::describe;
use crate::render::text::style::{self, paint};
use crate::render::words::printable;
use crate::search::{Budget, Limits, Reservation};
use crate::verify::{self, Finding};

pub(super) const MAX_ANSWER_BYTES: usize = 256 << 20;

/// An answer that takes less memory than this is read under any limit.
const ALWAYS_READ: usize = 8 << 20;

/// Whether an answer holds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verification {
    /// `None` if the answer carries nothing that could be checked, or a limit was reached.
    pub valid: Option<bool>,
    /// Its certificate shows that no solution has fewer moves or leaves a better number of pieces,
    /// or that no win is quicker.
    pub optimal: bool,
    /// Why, in words.
    pub reason: String,
    stopped: Aside<Option<Effort>>,
}

impl Puzzle {
    /// Rechecks a saved answer with the plain interpreter, trusting nothing in it.
    ///
    /// ```
    /// # use pegstone::{Puzzle, SolveOptions};
    /// let french = Puzzle::bundled("french-centre").unwrap();
    /// let proof = french.solve(&SolveOptions::default()).to_ron();
    /// assert_eq!(french.verify(&proof)?.valid, Some(true));
    /// assert_eq!(Puzzle::bundled("english").unwrap().verify(&proof)?.valid, Some(false));
    /// # Ok::<(), pegstone::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is no answer, or one from a later version.
    pub fn verify(&self, answer: &str) -> Result<Verification, Error> {
        let limits = Limits { time: None, memory: Some(usize::MAX), ..Limits::default() };
        self.verify_file("answer", &mut answer.as_bytes(), &limits)
    }

    /// As [`Self::verify`], from a file and within limits. `name` is for messages.
    ///
    /// # Errors
    ///
    /// Also if the reader fails.
    pub fn verify_file(
        &self,
        name: &str,
        reader: &mut dyn Read,
        limits: &Limits,
    ) -> Result<Verification, Error> {
        let budget = Budget::start(limits.clone());
        Ok(match self.recheck(name, reader, &budget)? {
            Ok((_, Finding::Stopped(stop))) | Err(stop) => Verification::stopped(&budget, stop),
            Ok((_, finding)) => Verification::new(finding),
        })
    }

    pub(super) fn recheck(
        &self,
        name: &str,
        reader: &mut dyn Read,
        budget: &Budget,
    ) -> Result<Result<(SavedAnswer, Finding), Stop>, Error> {
        let mut memory = budget.nothing_reserved();
        let saved = match read_within(name, reader, &mut memory)? {
            Ok(bytes) => formats::answer::read(name, &bytes).map_err(Error::all)?,
            Err(stop) => return Ok(Err(stop)),
        };
        let finding =
            budget.lend(|allowance| verify::answer_within(&self.model, &saved, allowance));
        Ok(Ok((saved, finding)))
    }

    /// Whether these moves reach the goal or, for two players, win for the side to move.
    ///
    /// # Errors
    ///
    /// If some text is no move at all. An illegal move is a finding, not an error.
    pub fn verify_moves(&self, moves: &str) -> Result<Verification, Error> {
        let moves = moves.replace('\r', "\n");
        verify::moves(&self.model, &moves).map(Verification::new).map_err(|bad| {
            let mut diagnostics = Diagnostics::default();
            let span = diagnostics.add_source("--moves", &moves).part(bad.span);
            let error = Diagnostic::new(Code::UnreadableMove, bad.reason)
                .at(span, format!("move {}", bad.number))
                .help("`pegstone eval` and `pegstone show` name the moves and the cells");
            diagnostics.push(error);
            Error::all(diagnostics)
        })
    }
}

/// The bytes of an answer, with the memory set aside that it takes once parsed.
fn read_within(
    name: &str,
    reader: &mut dyn Read,
    memory: &mut Reservation,
) -> Result<Result<Vec<u8>, Stop>, Error> {
    const CHUNK: u64 = 1 << 16;
    let (mut bytes, mut needed) = (Vec::new(), 0usize);
    loop {
        let old = bytes.len();
        let count = reader.take(CHUNK).read_to_end(&mut bytes);
        if count.map_err(|error| Error::unreadable(name, &error))? == 0 {
            return Ok(Ok(bytes));
        }
        if bytes.len() > MAX_ANSWER_BYTES {
            let message = format!("an answer has at most {} MiB", MAX_ANSWER_BYTES >> 20);
            let error =
                Diagnostic::new(Code::Limit, message).help("`pegstone solve --save` writes one");
            return Err(Error::all(Diagnostics::about(name, error)));
        }
        needed = needed.saturating_add(formats::answer::footprint(&bytes[old..]));
        if let Some(beyond) = needed.checked_sub(ALWAYS_READ)
            && let Err(stop) = memory.resize(beyond).and_then(|()| memory.budget().spend(0))
        {
            return Ok(Err(stop));
        }
    }
}

impl Verification {
    fn new(finding: Finding) -> Self {
        let optimal = matches!(finding, Finding::Optimal(_));
        let (valid, reason) = match finding {
            Finding::Valid(reason) | Finding::Optimal(reason) => (Some(true), reason),
            Finding::Invalid(reason) => (Some(false), reason),
            Finding::Unproved(reason) => (None, reason),
            Finding::Stopped(stop) => (None, format!("the check {}", describe::stop(stop))),
        };
        Self { valid, optimal, reason, stopped: Aside(None) }
    }

    fn stopped(budget: &Budget, stop: Stop) -> Self {
        let stopped = Aside(Some(Effort::new(budget, Some(stop))));
        Self { stopped, ..Self::new(Finding::Stopped(stop)) }
    }

    /// What the check took, if it was stopped early.
    #[must_use]
    pub fn effort(&self) -> Option<&Effort> {
        self.stopped.as_ref()
    }

    fn styled(&self) -> String {
        let word = match self.valid {
            Some(true) => paint(style::GOOD, "Valid"),
            Some(false) => paint(style::BAD, "Invalid"),
            None => paint(style::OPEN, "Not checked"),
        };
        format!("{word}: {}.\n", printable(&self.reason))
    }
}

display_styled!(Verification);

#[derive(Serialize)]
struct Document<'a> {
    valid: bool,
    optimal: bool,
    reason: &'a str,
    #[serde(flatten)]
    effort: Option<&'a Effort>,
}

impl Serialize for Verification {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let valid = self.valid == Some(true);
        Document { valid, optimal: self.optimal, reason: &self.reason, effort: self.effort() }
            .serialize(out)
    }
}
