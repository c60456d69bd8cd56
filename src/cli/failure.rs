//! Why a command could not do its job.

use std::io;

use pegstone::{Error, Fault};

use super::console::is_closed_pipe;
use super::{Console, Exit};

#[derive(Debug)]
pub enum Failure {
    Input(Error),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl Failure {
    /// Bad input that has no place in a file.
    pub fn new(fault: Fault, message: &str, help: &str) -> Self {
        Self::Input(Error::new(fault, message).with_help(help))
    }

    pub fn usage(message: &str, help: &str) -> Self {
        Self::new(Fault::Usage, message, help)
    }

    pub fn report(self, console: &mut Console) -> Exit {
        match self {
            Self::Input(error) if console.is_json() => {
                let _ = console.json(&error);
            }
            Self::Input(error) => console.diagnostics(&error.diagnostics()),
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

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}
