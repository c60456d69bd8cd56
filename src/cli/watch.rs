//! A search under the user's limits, with Ctrl-C and a progress line.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anstyle::AnsiColor;
use pegstone::{Effort, Limits};
use signal_hook::consts::SIGINT;

use super::console::is_dumb;
use super::{Console, Exit, Flags};

const QUIET_AT_FIRST: Duration = Duration::from_millis(700);
const ERASE: &str = "\r\x1b[K";

/// From now on Ctrl-C stops the search, and a second one the program.
pub fn search<T>(flags: &Flags, search: impl FnOnce(Limits) -> T) -> T {
    watched(flags, true, search)
}

/// For a search that prints as it goes, which a progress line would run into.
pub fn stream<T>(flags: &Flags, search: impl FnOnce(Limits) -> T) -> T {
    watched(flags, !io::stdout().is_terminal(), search)
}

fn watched<T>(flags: &Flags, has_room: bool, search: impl FnOnce(Limits) -> T) -> T {
    let mut limits = flags.limits();
    // Without a handler Ctrl-C still ends the program, so there is nothing to report.
    let _ = stop_on_ctrl_c(Arc::clone(&limits.interrupt));
    let is_drawn = Arc::<AtomicBool>::default();
    if has_room && io::stderr().is_terminal() && !is_dumb() {
        let is_drawn = Arc::clone(&is_drawn);
        limits.on_progress(move |progress| {
            if progress.elapsed > QUIET_AT_FIRST {
                is_drawn.store(true, Ordering::Relaxed);
                // With wrapping off, so that the line can always be rubbed out again.
                let line = format!("{ERASE}\x1b[?7l{progress}\x1b[?7h");
                let _ = io::stderr().write_all(line.as_bytes());
            }
        });
    }
    let result = search(limits);
    if is_drawn.load(Ordering::Relaxed) {
        let _ = io::stderr().write_all(ERASE.as_bytes());
    }
    result
}

/// The exit code of a search. One that was stopped also says why, and how to go further.
pub fn conclude(console: &mut Console, effort: &Effort, otherwise: Exit) -> Exit {
    let Some(stop) = effort.stop else { return otherwise };
    let yellow = AnsiColor::Yellow.on_default().bold();
    console.note(&format!("{yellow}stopped{yellow:#}: {effort}"));
    if let Some(help) = effort.help() {
        console.note(&format!("  help: {help}"));
    }
    stop.into()
}

fn stop_on_ctrl_c(interrupt: Arc<AtomicBool>) -> io::Result<()> {
    // Wrappers such as `timeout` pass one interrupt on twice, so a second counts only later.
    const ECHO: Duration = Duration::from_millis(125);
    let is_armed = Arc::default();
    let code = Exit::Interrupted as i32;
    signal_hook::flag::register_conditional_shutdown(SIGINT, code, Arc::clone(&is_armed))?;
    signal_hook::flag::register(SIGINT, Arc::clone(&interrupt))?;
    let arm = move || {
        while !interrupt.load(Ordering::Relaxed) {
            thread::sleep(ECHO);
        }
        thread::sleep(ECHO);
        is_armed.store(true, Ordering::Relaxed);
    };
    thread::Builder::new().spawn(arm).map(drop)
}
