use std::fmt;

use serde::Serialize;

use super::{Diagnostic, ReadOptions, Source};
use crate::formats::Loaded;
use crate::render::words::counted;
use crate::warnings;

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
    #[serde(skip)]
    files: usize,
}

impl Check {
    /// Checks one more file, also for the slips that take some work to see.
    pub fn add(&mut self, source: &Source, options: &ReadOptions) {
        self.files += 1;
        self.diagnostics.extend(match options.load(source) {
            Ok(Loaded { puzzle, warnings: mut found, spans, .. }) => {
                for warning in warnings::find(&puzzle, &spans) {
                    found.push(warning);
                }
                Diagnostic::each(&found)
            }
            Err(error) => error.diagnostics(),
        });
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
        writeln!(f, "Checked {}: {findings}.", counted(self.files, "file"))
    }
}
