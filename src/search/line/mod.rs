//! The accelerator for games in which two players place stones anywhere to make a line.
//!
//! `field` keeps the position. `vcf` and `dfpn` prove claims about it, `maker_breaker` shows
//! draws, and `maker_maker` decides small boards. `schedule` shares out the work, and `strategy`
//! writes a proof out.

mod analyst;
mod blocker;
mod claim;
mod dfpn;
mod field;
mod listing;
mod maker_breaker;
mod maker_maker;
mod schedule;
mod solver;
mod strategy;
#[cfg(test)]
pub mod tests;
mod transposition;
mod vcf;
mod worker;

pub use analyst::Analyst;
pub use blocker::Blocker;
pub use listing::solve_all;
