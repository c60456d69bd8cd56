//! Searches the position on the screen in the background, so that play never waits for it.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::Duration;

use pegstone::{Answer, Hints, Limits, Puzzle, SolveOptions, Stop};

use super::Session;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// A move, soon.
    Glance,
    /// The verdict, under the full limits.
    Study,
    /// The value of each move.
    Hints,
}

pub struct Adviser {
    limits: Limits,
    /// The time for a task that someone is waiting for.
    glance: Option<Duration>,
    /// There is never more than one, so that the memory limit holds.
    job: Option<Job>,
}

struct Job {
    puzzle: Puzzle,
    task: Task,
    interrupt: Arc<AtomicBool>,
    thread: JoinHandle<Finding>,
}

enum Finding {
    Answer(Box<Answer>),
    Hints(Box<Hints>),
}

impl Adviser {
    pub fn start(limits: Limits, glance: Option<Duration>) -> Self {
        Self { limits, glance, job: None }
    }

    /// Hands over a finished search, drops one that play has overtaken, starts the next.
    pub fn attend(&mut self, session: &mut Session) -> io::Result<()> {
        if let Some(job) = self.job.take_if(|job| job.thread.is_finished()) {
            match job.thread.join().map_err(|_| io::Error::other("the search failed"))? {
                Finding::Answer(answer) if answer.stop != Some(Stop::Interrupted) => {
                    let was_longest = job.task == Task::Study || self.glance == self.limits.time;
                    session.knowledge.learn(&job.puzzle, &answer, was_longest);
                }
                Finding::Hints(hints) if !job.interrupt.load(Ordering::Relaxed) => {
                    session.knowledge.learn_hints(&job.puzzle, *hints);
                }
                _ => {}
            }
        }
        session.proceed();
        match (&self.job, session.task()) {
            (Some(job), task) => {
                if Some(job.task) != task || job.puzzle.position() != session.now().position {
                    job.interrupt.store(true, Ordering::Relaxed);
                }
            }
            (None, Some(task)) => self.job = Some(self.think(&session.now().puzzle, task)?),
            (None, None) => {}
        }
        Ok(())
    }

    fn think(&self, puzzle: &Puzzle, task: Task) -> io::Result<Job> {
        let (mut options, interrupt) = (SolveOptions::default(), Arc::default());
        options.verdict_only = true;
        options.limits = self.limits.clone();
        options.limits.interrupt = Arc::clone(&interrupt);
        if task != Task::Study {
            options.limits.time = self.glance;
        }
        let copy = puzzle.clone();
        let thread = std::thread::Builder::new().spawn(move || match task {
            Task::Hints => Finding::Hints(Box::new(copy.hints(&options.limits))),
            Task::Glance | Task::Study => Finding::Answer(Box::new(copy.solve(&options))),
        })?;
        Ok(Job { puzzle: puzzle.clone(), task, interrupt, thread })
    }
}
