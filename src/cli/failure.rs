//! Why a command could not do its job.

use std::io;

use super::console::is_closed_pipe;
use super::{Console, Exit};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::render::diagnostic;

#[derive(Debug)]
pub enum Failure {
    Input(Diagnostics),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl Failure {
    /// Bad input that has no place in a file.
    pub fn new(code: Code, message: impl AsRef<str>, help: impl AsRef<str>) -> Self {
        Self::Input(Diagnostic::new(code, message).help(help).into())
    }

    pub fn usage(message: impl AsRef<str>, help: impl AsRef<str>) -> Self {
        Self::new(Code::Usage, message, help)
    }

    pub fn report(self, console: &mut Console) -> Exit {
        match self {
            Self::Input(diagnostics) if console.is_json() => {
                let _ = console.json(&diagnostic::Document::new([&diagnostics]));
            }
            Self::Input(diagnostics) => console.note(&diagnostic::text(&diagnostics)),
            Self::Output(error) if is_closed_pipe(&error) => return Exit::Yes,
            Self::Output(error) => {
                console.note(&format!("error: cannot write the output: {}", error.kind()));
            }
        }
        Exit::BadInput
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        Self::Input(diagnostics)
    }
}
