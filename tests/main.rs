//! End-to-end tests, which drive the binary. They are one crate, so that it is linked once.

#[allow(dead_code)]
mod run;

mod usage;
