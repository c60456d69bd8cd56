//! The one door to the clock, threads and the operating system. WebAssembly has its own clock,
//! one thread and a plain heap.

#[cfg_attr(target_family = "wasm", path = "memory_wasm.rs")]
mod memory;
mod threads;

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;
#[cfg(target_family = "wasm")]
pub use web_time::Instant;

pub use memory::{Pages, available_memory};
pub use threads::{alongside, cores};
