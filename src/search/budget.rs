//! The time, memory and threads that a search may use.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use crate::answer::Stop;

/// What a search may use. Start from the default and set fields.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// One minute by default. `None` lifts it.
    pub time: Option<Duration>,
    /// In bytes. `None` is half of what is available.
    pub memory: Option<usize>,
    /// `None` is all cores.
    pub threads: Option<usize>,
    /// Stops the search once it is set, from any thread.
    pub interrupt: Arc<AtomicBool>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Some(Duration::from_mins(1)),
            memory: None,
            threads: None,
            interrupt: Arc::default(),
        }
    }
}

/// Limits whose clock is running. Clones share the clock, the memory and the counters.
#[derive(Clone, Debug)]
pub struct Budget {
    shared: Arc<Shared>,
    threads: usize,
}

#[derive(Debug)]
struct Shared {
    limits: Limits,
    started: Instant,
    default_memory: OnceLock<usize>,
    reserved: AtomicUsize,
    positions: AtomicU64,
    stage: Mutex<String>,
}

impl Budget {
    /// Below this, a search with no limit of its own need not ask the system what is available.
    const ALWAYS_AVAILABLE: usize = 16 << 20;

    const MOST_THREADS: usize = 256;

    pub fn start(limits: Limits) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let threads = limits.threads.unwrap_or_else(cores).clamp(1, Self::MOST_THREADS);
        let shared = Shared {
            limits,
            started: Instant::now(),
            default_memory: OnceLock::new(),
            reserved: AtomicUsize::new(0),
            positions: AtomicU64::new(0),
            stage: Mutex::default(),
        };
        Self { shared: Arc::new(shared), threads }
    }

    pub fn threads(&self) -> usize {
        self.threads
    }

    /// The same budget, for a job that runs beside others.
    pub fn on_one_thread(&self) -> Self {
        Self { threads: 1, ..self.clone() }
    }

    /// Counts searched positions and says whether to go on. It reads the clock, so call it
    /// once in some thousands of positions.
    pub fn spend(&self, positions: u64) -> Result<(), Stop> {
        self.shared.positions.fetch_add(positions, Relaxed);
        if self.shared.limits.interrupt.load(Relaxed) {
            Err(Stop::Interrupted)
        } else if self.shared.limits.time.is_some_and(|limit| self.elapsed() >= limit) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    pub fn positions(&self) -> u64 {
        self.shared.positions.load(Relaxed)
    }

    pub fn elapsed(&self) -> Duration {
        self.shared.started.elapsed()
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.shared.limits.time.map(|limit| limit.saturating_sub(self.elapsed()))
    }

    pub fn memory_limit(&self) -> usize {
        let half_of_available =
            || *self.shared.default_memory.get_or_init(|| available_memory() / 2);
        self.shared.limits.memory.unwrap_or_else(half_of_available)
    }

    pub fn can_spare(&self, bytes: usize) -> bool {
        self.allows(self.shared.reserved.load(Relaxed).saturating_add(bytes))
    }

    /// Sets memory aside, before it is allocated, until the reservation is dropped.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation, Stop> {
        let mut reservation = self.nothing_reserved();
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    pub fn nothing_reserved(&self) -> Reservation {
        Reservation { budget: self.clone(), bytes: 0 }
    }

    /// Says what the search is doing, for a progress line.
    pub fn set_stage(&self, stage: impl Into<String>) {
        *self.shared.stage.lock().unwrap_or_else(PoisonError::into_inner) = stage.into();
    }

    pub fn stage(&self) -> String {
        self.shared.stage.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn allows(&self, bytes: usize) -> bool {
        (self.shared.limits.memory.is_none() && bytes <= Self::ALWAYS_AVAILABLE)
            || bytes <= self.memory_limit()
    }
}

#[derive(Debug)]
pub struct Reservation {
    budget: Budget,
    bytes: usize,
}

impl Reservation {
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        let update = |reserved: usize| {
            let total = (reserved - self.bytes).checked_add(bytes)?;
            (bytes <= self.bytes || self.budget.allows(total)).then_some(total)
        };
        self.budget
            .shared
            .reserved
            .fetch_update(Relaxed, Relaxed, update)
            .map_err(|_| Stop::Memory)?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.shared.reserved.fetch_sub(self.bytes, Relaxed);
    }
}

fn available_memory() -> usize {
    const WHEN_UNKNOWN: u64 = 2 << 30;
    let available = sysinfo::System::new().ok().map(|mut system| {
        system.refresh_memory();
        let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
        system.available_memory().min(container)
    });
    let available = available.filter(|&bytes| bytes > 0).unwrap_or(WHEN_UNKNOWN);
    usize::try_from(available).unwrap_or(usize::MAX)
}
