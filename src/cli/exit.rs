use std::process::ExitCode;

use pegstone::{Stop, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Yes = 0,
    No = 1,
    BadInput = 2,
    Undecided = 3,
    Interrupted = 130,
}

impl Exit {
    pub fn yes_if(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

impl From<Stop> for Exit {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Interrupted => Self::Interrupted,
            _ => Self::Undecided,
        }
    }
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Solved | Verdict::Win => Self::Yes,
            Verdict::Unsolvable | Verdict::Loss | Verdict::Draw | Verdict::NoWin => Self::No,
            _ => Self::Undecided,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
