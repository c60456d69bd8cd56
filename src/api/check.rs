use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::{Diagnostic, Effort, ReadOptions, Source};
use crate::answer::Stop;
use crate::diagnostic::{self, Code};
use crate::formats::Loaded;
use crate::render::words::counted;
use crate::search::{Budget, Limits};
use crate::warnings::{self, expectations};

/// Every error and warning in some files. It displays as a line that counts them.
///
/// ```
/// # use pegstone::{Check, ReadOptions, Source};
/// let mut check = Check::default();
/// check.add(&Source::from_word("french-centre")?, &ReadOptions::default());
/// assert_eq!(check.diagnostics[0].code, "pegstone::parity");
/// assert_eq!(check.to_string(), "Checked 1 file: 1 warning.\n");
/// # Ok::<(), pegstone::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// File by file, in reading order.
    pub diagnostics: Vec<Diagnostic>,
    /// How many `expect` lines were proved.
    #[serde(skip_serializing_if = "is_zero")]
    pub proved: usize,
    /// The last search that left an `expect` line undecided, or was interrupted.
    #[serde(flatten)]
    pub stopped: Option<Effort>,
    #[serde(skip)]
    files: usize,
    /// The first file of the pack with each fingerprint.
    #[serde(skip)]
    pack: HashMap<u64, String>,
}

/// How [`Check::prove`] takes a file. Start from the default and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The changes to make to it.
    pub read: ReadOptions,
    /// It is one of a pack, in which no two levels should be the same up to symmetry.
    pub in_pack: bool,
    /// What the proofs of this file may use.
    pub limits: Limits,
}

impl Check {
    /// Checks one more file, also for the slips that take some work to see, but with no search.
    pub fn add(&mut self, source: &Source, options: &ReadOptions) {
        if let Some(loaded) = self.load(source, options) {
            self.diagnostics.extend(Diagnostic::each(&loaded.warnings));
        }
    }

    /// As [`Self::add`], and proves the file's `expect` lines.
    ///
    /// ```
    /// # use pegstone::{Check, CheckOptions, Source};
    /// let text = "board { o o . o }\nmove jump-capture\ngoal one peg\nexpect 3 moves";
    /// let mut check = Check::default();
    /// check.prove(&Source::new("mine", text), &CheckOptions::default());
    /// assert!(check.diagnostics[0].message.ends_with("the shortest solution takes 2 moves"));
    /// ```
    pub fn prove(&mut self, source: &Source, options: &CheckOptions) {
        let Some(Loaded { puzzle, warnings: mut found, spans, .. }) =
            self.load(source, &options.read)
        else {
            return;
        };
        let budget = Budget::start(options.limits.clone());
        let findings = expectations::prove(&puzzle, &budget);
        for ((finding, claim), &span) in
            findings.iter().zip(puzzle.expectations()).zip(&spans.expectations)
        {
            match *finding {
                expectations::Finding::Proved => self.proved += 1,
                expectations::Finding::Undecided(stop) => {
                    self.stopped = Some(Effort::new(&budget, Some(stop)));
                }
                expectations::Finding::False(..) => {}
            }
            found.extend(finding.diagnostic(claim, span));
        }
        if budget.spend(0) == Err(Stop::Interrupted) {
            self.stopped = Some(Effort::new(&budget, Some(Stop::Interrupted)));
        }
        if options.in_pack {
            let first =
                self.pack.entry(puzzle.fingerprint()).or_insert_with(|| source.name.clone());
            // One level in two formats is an export, and no slip.
            if Path::new(first).with_extension("") != Path::new(&source.name).with_extension("") {
                let message = format!("this level is the same as {first}, up to symmetry");
                let warning = diagnostic::Diagnostic::new(Code::SameLevel, message);
                found.push(warning.at(spans.start, "").help("change one of them, or remove it"));
            }
        }
        self.diagnostics.extend(Diagnostic::each(&found));
    }

    /// With all its warnings. Errors are added at once.
    fn load(&mut self, source: &Source, options: &ReadOptions) -> Option<Loaded> {
        self.files += 1;
        let loaded = options.load(source);
        let mut loaded =
            loaded.map_err(|error| self.diagnostics.extend(error.diagnostics())).ok()?;
        loaded.warnings.extend(warnings::find(&loaded.puzzle, &loaded.spans));
        Some(loaded)
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let warnings = self.diagnostics.iter().filter(|found| found.is_warning).count();
        let findings = match (self.diagnostics.len() - warnings, warnings) {
            (0, 0) => "no errors".to_owned(),
            (0, _) => counted(warnings, "warning"),
            (errors, 0) => counted(errors, "error"),
            (errors, _) => {
                format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"))
            }
        };
        writeln!(f, "Checked {}: {findings}.", counted(self.files, "file"))?;
        match self.proved {
            0 => Ok(()),
            proved => writeln!(f, "Proved {}.", counted(proved, "expectation")),
        }
    }
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_zero(count: &usize) -> bool {
    *count == 0
}
