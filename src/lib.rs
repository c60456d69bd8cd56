//! Describe a board puzzle in a text file and get a solution, or a proof that there is none.
#![allow(dead_code, unused_imports)]

mod answer;
mod model;
mod search;
mod verify;
