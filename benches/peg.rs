//! The one-player jobs. Those that name a file use a board that is not bundled.

use crate::job::Job;

const ANYWHERE: &str = "--with=goal one peg";

pub const JOBS: &[Job] = &[
    Job::quick(
        "solve phone level",
        &["solve", "2200022220102200111000111110111111122000222200022"],
    ),
    Job::quick("solve english", &["solve", "english"]),
    Job::quick("solve english d4, anywhere", &["solve", "english", ANYWHERE]),
    Job::quick(
        "solve french c1, anywhere",
        &["solve", "french", "--with=start full except c1", ANYWHERE],
    ),
    Job::quick(
        "solve wiegleb e5, anywhere",
        &["solve", "wiegleb", "--with=start full except e5", ANYWHERE],
    ),
    Job::quick(
        "solve diamond d2, anywhere",
        &["solve", "diamond", "--with=start full except d2", ANYWHERE],
    ),
    Job::quick("solve ragged, 40 pegs", &["solve", "ragged.puzzle"]),
    Job::quick("solve conway-soldiers", &["solve", "conway-soldiers"]),
    Job::quick("solve english, dfs alone", &["solve", "english", "--strategy=dfs"]),
    Job::long(
        "refute 27 pegs, dfs alone",
        &["solve", "english", "--with=start full except b4 d2 d3 d4 d7 e4", "--strategy=dfs"],
    ),
    Job::long("solve french, dfs alone", &["solve", "french", "--strategy=dfs"]),
    Job::long("shortest camps, breadth first", &["solve", "camps.puzzle", "--shortest"]),
    Job::quick("shortest eight-puzzle", &["solve", "eight-puzzle", "--shortest"]),
    Job::long("shortest english", &["solve", "english", "--shortest"]),
    Job::long("shortest french", &["solve", "french", "--shortest"]),
    Job::long("count english", &["count", "english"]),
    Job::long(
        "count english, own rule",
        &["count", "english", "--with=move leap { o o . -> . . o }"],
    ),
    Job::long("count lens, 33 holes", &["count", "lens.puzzle"]),
    Job::quick("survey english", &["survey", "english"]),
    Job::quick("survey french", &["survey", "french"]),
    Job::long("survey diamond", &["survey", "diamond"]),
    Job::quick("survey 6x6", &["survey", "square-6"]),
    Job::long(
        "survey 9x9",
        &["survey", "english", "--with=board 9x9", "--with=start full except a1"],
    ),
    Job::quick(
        "survey triangle 8",
        &["survey", "triangle", "--with=board triangle 8", "--with=start full except a1"],
    ),
];
