use std::fmt;

use crate::diagnostic::Diagnostics;

/// What is wrong with a text. It displays as one line for each fault, with its help.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(pub(super) Diagnostics);

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// A stable name such as `pegstone::no-such-cell`.
    pub code: &'static str,
    /// Whether the text can be used all the same.
    pub is_warning: bool,
    /// What is wrong.
    pub message: String,
    /// What to write instead.
    pub help: Option<String>,
    /// The line and the column, counting characters from 1.
    pub location: Option<(usize, usize)>,
}

impl Error {
    /// Every error and warning, in reading order.
    #[must_use]
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        listed(&self.0)
    }
}

pub(super) fn listed(diagnostics: &Diagnostics) -> Vec<Diagnostic> {
    let listed = diagnostics.iter().map(|diagnostic| Diagnostic {
        code: diagnostic.code.name(),
        is_warning: diagnostic.severity() == crate::diagnostic::Severity::Warning,
        message: diagnostic.message.clone(),
        help: diagnostic.help.clone(),
        location: diagnostics.place(diagnostic).map(|(_, place)| (place.line, place.column)),
    });
    listed.collect()
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Error {}
