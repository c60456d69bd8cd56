//! Times whole runs of the release binary. `cargo bench -- count` picks the jobs with that word.

mod algebra;
mod games;
mod job;
mod line;
mod packed;
mod peg;

use job::Job;

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |job: &&Job| words.iter().all(|word| job.name.contains(word.as_str()));
    println!(
        "{:<34} {:>13} {:>10} {:>7} {:>9}  answer",
        "job", "positions", "ms", "ns each", "2 threads"
    );
    for job in [peg::JOBS, packed::JOBS, algebra::JOBS, line::JOBS, games::JOBS]
        .into_iter()
        .flatten()
        .filter(wanted)
    {
        let alone = job.median_run(1);
        let gain = job.also_on_two_threads.then(|| alone.seconds / job.median_run(2).seconds);
        println!(
            "{:<34} {:>13} {:>10.1} {:>7.1} {:>9}  {}",
            job.name,
            alone.positions,
            alone.seconds * 1e3,
            alone.search_seconds * 1e9 / alone.positions.max(1.0),
            gain.map_or_else(String::new, |gain| format!("{gain:.2}x")),
            alone.answer,
        );
    }
}
