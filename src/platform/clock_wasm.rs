//! WebAssembly has no clock of its own, so the host lends one as the import `pegstone.now`.

use std::time::Duration;

#[link(wasm_import_module = "pegstone")]
unsafe extern "C" {
    /// Milliseconds since any fixed moment, as `performance.now` gives them.
    safe fn now() -> f64;
}

#[derive(Clone, Copy, Debug)]
pub struct Instant(f64);

impl Instant {
    pub fn now() -> Self {
        Self(now())
    }

    pub fn elapsed(&self) -> Duration {
        Duration::try_from_secs_f64((now() - self.0) / 1000.0).unwrap_or_default()
    }
}
