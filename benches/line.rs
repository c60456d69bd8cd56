//! The two-player jobs. The positions after scattered stones come from seeded random play.

use crate::job::Job;

const THREATS: &str = "--by=threats";
const FOUR: &str = "--with=goal four in a line";

pub const JOBS: &[Job] = &[
    Job::quick("renju, by fours", &["solve", "renju-fours", "--by=fours"]),
    Job::quick("renju, by threats", &["solve", "renju-threes", THREATS]),
    Job::quick("renju, forbidden block", &["solve", "renju-trap"]),
    Job::long(
        "renju, 8 scattered stones",
        &["solve", "renju", THREATS, "--after=f8 h7 k6 g5 h10 j6 j7 i6"],
    ),
    Job::long(
        "renju, 10 scattered stones",
        &["solve", "renju", THREATS, "--after=f6 i6 j11 i10 i7 h9 h6 e7 f10 g8"],
    ),
    Job::quick("empty 5x5, four in a line", &["solve", "gomoku", "--with=board 5x5", FOUR]),
    Job::quick("empty 6x5, four in a line", &["solve", "gomoku", "--with=board 6x5", FOUR]),
    Job::quick("empty 7x4, four in a line", &["solve", "gomoku", "--with=board 7x4", FOUR]),
    Job::long("empty 8x4, four in a line", &["solve", "gomoku", "--with=board 8x4", FOUR]),
    Job::quick("empty 6x6, five in a line", &["solve", "gomoku", "--with=board 6x6"]),
    Job::quick("empty 7x7, five in a line", &["solve", "gomoku", "--with=board 7x7"]),
];
