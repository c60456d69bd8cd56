//! Sliding tiles and lights. The starts come from seeded random moves.

use crate::job::Job;

const SWAPPED: &str = "--with=start {\n1 2 3 4\n5 6 7 8\n9 A B C\nD F E .\n}";

pub const JOBS: &[Job] = &[
    Job::quick("solve fifteen", &["solve", "fifteen.puzzle"]),
    Job::quick("solve twenty-four", &["solve", "twenty-four.puzzle"]),
    Job::quick("solve fifteen, two swapped", &["solve", "fifteen.puzzle", SWAPPED]),
    Job::quick("shortest fifteen", &["solve", "fifteen.puzzle", "--shortest"]),
    Job::quick("shortest tiles 3x5, a wall", &["solve", "walled-tiles.puzzle", "--shortest"]),
    Job::quick("shortest tiles 3x4, hex", &["solve", "hex-tiles.puzzle", "--shortest"]),
    Job::quick("shortest lights 5x5", &["solve", "lights-5.puzzle", "--shortest"]),
    Job::quick("shortest lights 19x19", &["solve", "lights-19.puzzle", "--shortest"]),
    Job::quick("shortest lights 20x20", &["solve", "lights-20.puzzle", "--shortest"]),
];
