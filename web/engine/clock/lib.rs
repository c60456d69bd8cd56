//! As much of `Instant` as the library and its linear solver use.

use std::time::Duration;

#[link(wasm_import_module = "pegstone")]
unsafe extern "C" {
    /// Milliseconds since any fixed moment, as `performance.now` gives them.
    safe fn now() -> f64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::try_from_secs_f64(now() / 1000.0).unwrap_or_default())
    }

    pub fn elapsed(&self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }

    pub fn checked_add(&self, time: Duration) -> Option<Self> {
        self.0.checked_add(time).map(Self)
    }
}
