//! Shares a list of jobs among the threads of a budget.

use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use super::Budget;
use crate::answer::Stop;
use crate::platform;

/// Does `work` on every job, in order if there is one thread. The first stop ends the rest.
pub fn for_each<J: Send>(
    budget: &Budget,
    jobs: impl Iterator<Item = J> + Send,
    work: impl Fn(J) -> Result<(), Stop> + Sync,
) -> Result<(), Stop> {
    let threads = budget.threads().min(jobs.size_hint().1.unwrap_or(usize::MAX));
    let jobs = Mutex::new(jobs);
    let stop = OnceLock::new();
    on_threads(threads, &|| {
        while stop.get().is_none() {
            let Some(job) = lock(&jobs).next() else { break };
            if let Err(reason) = work(job) {
                stop.get_or_init(|| reason);
            }
        }
    });
    stop.into_inner().map_or(Ok(()), Err)
}

fn on_threads(threads: usize, worker: &(dyn Fn() + Sync)) {
    // If the system refuses a thread, the others do its share.
    platform::alongside(worker, std::iter::repeat_n(worker, threads.saturating_sub(1)));
}

/// A panic in another thread reaches the caller when it is joined, so poison adds nothing.
pub fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn unlock<T>(mutex: Mutex<T>) -> T {
    mutex.into_inner().unwrap_or_else(PoisonError::into_inner)
}
