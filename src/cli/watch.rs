//! A search under the user's limits, with Ctrl-C and a progress line.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use serde::Serialize;

use super::quantity::{bytes_text, time_text};
use super::{Console, Exit, Failure, Flags};
use crate::answer::Stop;
use crate::diagnostic::Code;
use crate::render::text::style::{self, paint};
use crate::render::words::counted;
use crate::search::{Budget, Limits, Unanswered};

pub struct Watch {
    budget: Budget,
    time_limit: Option<Duration>,
    shows_progress: bool,
}

/// The fields that close the JSON document of every search.
#[derive(Debug, Serialize)]
pub struct Effort {
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<&'static str>,
    stats: Stats,
}

#[derive(Debug, Serialize)]
struct Stats {
    positions: u64,
    seconds: f64,
}

pub fn limits(flags: &Flags) -> Limits {
    Limits {
        time: flags.time_limit.0,
        memory: flags.memory_limit,
        threads: flags.threads,
        interrupt: Arc::default(),
    }
}

impl Watch {
    /// Starts the clock. From now on Ctrl-C stops the search, and a second one the program.
    pub fn start(flags: &Flags) -> Self {
        let limits = limits(flags);
        stop_on_ctrl_c(Arc::clone(&limits.interrupt));
        let is_dumb = || std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let shows_progress = io::stderr().is_terminal() && !is_dumb();
        Self { time_limit: limits.time, budget: Budget::start(limits), shows_progress }
    }

    /// For a search that prints as it goes, which a progress line would run into.
    pub fn streaming(self) -> Self {
        let is_on_screen = io::stdout().is_terminal();
        Self { shows_progress: self.shows_progress && !is_on_screen, ..self }
    }

    pub fn search<T>(&self, search: impl FnOnce(&Budget) -> T) -> T {
        if !self.shows_progress {
            return search(&self.budget);
        }
        std::thread::scope(|scope| {
            let (_running, finished) = mpsc::channel::<()>();
            scope.spawn(move || self.show_progress(&finished));
            search(&self.budget)
        })
    }

    pub fn effort(&self, stop: Option<Stop>) -> Effort {
        let stopped = stop.map(|stop| match stop {
            Stop::Time => "time-limit",
            Stop::Memory => "memory-limit",
            Stop::Interrupted => "interrupted",
        });
        let (positions, seconds) = (self.budget.positions(), self.budget.elapsed().as_secs_f64());
        Effort { stopped, stats: Stats { positions, seconds } }
    }

    /// The exit code of a search. One that was stopped also says why, and how to go further.
    pub fn conclude(&self, console: &mut Console, stop: Option<Stop>, otherwise: Exit) -> Exit {
        let Some(stop) = stop else { return otherwise };
        let searched = counted(self.budget.positions(), "position");
        let (what, advice) = match stop {
            Stop::Time => {
                let limit = self.time_limit.unwrap_or_default();
                let more = time_text((limit * 10).max(Duration::from_secs(10)));
                (
                    format!("the time limit of {} was reached", time_text(limit)),
                    format!("raise it with --time-limit {more}, or lift it with --time-limit none"),
                )
            }
            Stop::Memory => {
                let limit = self.budget.memory_limit();
                let more = bytes_text(limit.saturating_mul(2).max(256 << 20));
                (
                    format!("the memory limit of {} was reached", bytes_text(limit)),
                    format!("raise it with --memory-limit {more}"),
                )
            }
            Stop::Interrupted => ("interrupted".to_owned(), String::new()),
        };
        console.note(&format!("{}: {what} after {searched}", paint(style::OPEN, "stopped")));
        if !advice.is_empty() {
            console.note(&format!("  help: {advice}"));
        }
        stop.into()
    }

    fn show_progress(&self, finished: &mpsc::Receiver<()>) {
        const QUIET_AT_FIRST: Duration = Duration::from_millis(700);
        const REFRESH: Duration = Duration::from_millis(200);
        // The line is drawn with wrapping off, so that it can always be rubbed out again.
        const ERASE: &str = "\r\x1b[K";
        let mut pause = QUIET_AT_FIRST;
        while finished.recv_timeout(pause) == Err(mpsc::RecvTimeoutError::Timeout) {
            let stage = Some(self.budget.stage()).filter(|stage| !stage.is_empty());
            let limit = self.time_limit.map(|limit| format!(" of {}", time_text(limit)));
            let line = format!(
                "{ERASE}\x1b[?7l{}s{}, {}: {}\x1b[?7h",
                self.budget.elapsed().as_secs(),
                limit.unwrap_or_default(),
                counted(self.budget.positions(), "position"),
                stage.as_deref().unwrap_or("searching"),
            );
            let _ = io::stderr().write_all(line.as_bytes());
            pause = REFRESH;
        }
        if pause == REFRESH {
            let _ = io::stderr().write_all(ERASE.as_bytes());
        }
    }
}

/// Separates a search that was stopped from a question that has no answer at all.
pub fn answerable<T>(result: Result<T, Unanswered>) -> Result<Result<T, Stop>, Failure> {
    match result {
        Ok(found) => Ok(Ok(found)),
        Err(Unanswered::Stopped(stop)) => Ok(Err(stop)),
        Err(Unanswered::Infinite) => Err(Failure::new(
            Code::InfiniteSolutions,
            "there are infinitely many solutions: moves can repeat a position on the way to the goal",
            "`pegstone solve --shortest` finds the best of them",
        )),
        Err(Unanswered::Unsuitable(reason)) => Err(Failure::new(
            Code::UnsuitablePuzzle,
            reason,
            "`pegstone show` says what the rules are, and --with changes one",
        )),
    }
}

fn stop_on_ctrl_c(interrupt: Arc<AtomicBool>) {
    // Wrappers such as `timeout` pass one interrupt on twice.
    const ECHO: Duration = Duration::from_millis(250);
    let mut first = None;
    // Without a handler Ctrl-C still ends the program, so there is nothing to report.
    let _ = ctrlc::set_handler(move || {
        interrupt.store(true, Ordering::Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            std::process::exit(Exit::Interrupted as i32);
        }
    });
}
