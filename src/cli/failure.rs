//! Why a command could not do its job.

use std::io;

use super::console::is_closed_pipe;
use super::{Console, Exit};

#[derive(Debug)]
pub enum Failure {
    /// Bad input that has no place in a file.
    Input { code: &'static str, message: String, help: String },
    /// Standard output cannot be written.
    Output(io::Error),
}

impl Failure {
    pub fn new(code: &'static str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::Input { code, message: message.into(), help: help.into() }
    }

    pub fn usage(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new("usage", message, help)
    }

    pub fn report(self, console: &mut Console) -> Exit {
        match self {
            Self::Input { code, message, help } if console.is_json() => {
                let _ = console.json(&serde_json::json!({ "diagnostics": [{
                    "file": null, "severity": "error", "code": format!("pegstone::{code}"),
                    "message": message, "line": null, "column": null, "help": help,
                }] }));
            }
            Self::Input { code, message, help } => {
                console.note(&format!("error[pegstone::{code}]: {message}\n  help: {help}"));
            }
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
