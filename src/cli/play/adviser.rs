//! Solves the position on the screen in the background, so that play never waits for it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use pegstone::{Answer, Limits, Puzzle, SolveOptions, Stop};

use super::Session;

pub struct Adviser {
    limits: Limits,
    /// There is never more than one, so that the memory limit holds.
    job: Option<Job>,
}

struct Job {
    puzzle: Puzzle,
    interrupt: Arc<AtomicBool>,
    thread: JoinHandle<Answer>,
}

impl Adviser {
    pub fn start(limits: Limits) -> Self {
        Self { limits, job: None }
    }

    /// Hands over a finished answer, drops a search that play has overtaken, starts the next.
    pub fn attend(&mut self, session: &mut Session) -> io::Result<()> {
        if let Some(job) = self.job.take_if(|job| job.thread.is_finished()) {
            let answer = job.thread.join().map_err(|_| io::Error::other("the search failed"))?;
            if answer.stop != Some(Stop::Interrupted) {
                session.learn(&job.puzzle, &answer);
            }
        }
        match &self.job {
            Some(job) if job.puzzle.position() != *session.position() => {
                job.interrupt.store(true, Ordering::Relaxed);
            }
            None if session.needs_advice() => self.job = Some(self.think(session.puzzle())),
            _ => {}
        }
        Ok(())
    }

    fn think(&self, puzzle: &Puzzle) -> Job {
        let (mut options, interrupt) = (SolveOptions::default(), Arc::default());
        options.limits = self.limits.clone();
        options.limits.interrupt = Arc::clone(&interrupt);
        let copy = puzzle.clone();
        let thread = std::thread::spawn(move || copy.solve(&options));
        Job { puzzle: puzzle.clone(), interrupt, thread }
    }
}
