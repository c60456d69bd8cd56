//! End-to-end tests, which drive the binary. They are one crate, so that it is linked once.

mod run;

mod line;
mod peg;
mod position;
mod render;
mod solve;
mod tally;
mod usage;
