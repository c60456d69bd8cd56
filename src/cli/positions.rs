//! `eval --positions`: one line out for each line in.

use std::ffi::OsStr;
use std::io::{self, Write};
use std::num::NonZero;
use std::path::Path;
use std::thread;

use super::evaluation::Evaluation;
use super::{Console, Exit, Flags, Outcome, load};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::formats::positions::{self, Lines};
use crate::formats::text;
use crate::model::Puzzle;
use crate::render::diagnostic::Document;
use crate::render::words::counted;

/// The most lines that are judged at once, and the fewest that are worth a thread.
const BATCH: usize = 4096;
const SHARE: usize = 256;

/// A line's number, and its text or why it has none.
type Line = (usize, Result<String, Diagnostic>);

struct Judge<'a> {
    puzzle: &'a Puzzle,
    file: &'a str,
    is_json: bool,
}

#[derive(Default)]
struct Judged {
    output: Vec<u8>,
    bad_lines: usize,
    first_bad: Option<Diagnostics>,
}

pub fn run(puzzle: &Puzzle, file: &OsStr, flags: &Flags, console: &mut Console) -> Outcome {
    let (name, source) = load::open(file)?;
    let judge = Judge { puzzle, file: &name, is_json: console.is_json() };
    let threads =
        flags.threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZero::get));
    let mut lines = Lines::new(source);
    let (mut count, mut bad_lines, mut first_bad) = (0, 0, None);
    loop {
        let mut batch = Vec::new();
        // A program at the other end of a pipe may send its next line only after this answer.
        while batch.is_empty() || (batch.len() < BATCH && !lines.may_wait()) {
            let line =
                lines.next_line().map_err(|error| load::unreadable(Path::new(file), &error))?;
            let Some(line) = line else { break };
            if line.as_ref().is_ok_and(|line| line.contains('\0')) {
                return Err(Diagnostics::about(&name, text::binary()).into());
            }
            count += 1;
            batch.push((count, line.map(str::to_owned)));
        }
        if batch.is_empty() {
            break;
        }
        for judged in judge.in_parallel(&batch, threads)? {
            console.write_all(&judged.output)?;
            bad_lines += judged.bad_lines;
            first_bad = first_bad.or(judged.first_bad);
        }
        console.flush()?;
    }
    let Some(first) = first_bad else { return Ok(Exit::Yes) };
    console
        .note(&format!("{} could not be judged. The first:\n{first}", counted(bad_lines, "line")));
    Ok(Exit::BadInput)
}

impl Judge<'_> {
    fn in_parallel(&self, batch: &[Line], threads: usize) -> io::Result<Vec<Judged>> {
        let mut shares = batch.chunks(batch.len().div_ceil(threads).max(SHARE));
        let own = shares.next().unwrap_or_default();
        thread::scope(|scope| {
            let others: Vec<_> = shares.map(|share| scope.spawn(|| self.judge(share))).collect();
            let others =
                others.into_iter().map(|other| other.join().expect("judging never panics"));
            std::iter::once(self.judge(own)).chain(others).collect()
        })
    }

    fn judge(&self, lines: &[Line]) -> io::Result<Judged> {
        let mut judged = Judged::default();
        let out = &mut judged.output;
        for (number, line) in lines {
            let position = line
                .as_ref()
                .map_err(Clone::clone)
                .and_then(|line| positions::read(self.puzzle, line));
            match position.map(|position| Evaluation::new(self.puzzle, &position)) {
                Ok(evaluation) if self.is_json => serde_json::to_writer(&mut *out, &evaluation)?,
                Ok(evaluation) => write!(out, "{number}: {}", summary(&evaluation))?,
                Err(error) => {
                    let text = line.as_deref().unwrap_or_default();
                    let report = Diagnostics::about_line(self.file, *number, text, error.clone());
                    if self.is_json {
                        serde_json::to_writer(&mut *out, &Document::new([&report]))?;
                    } else {
                        write!(out, "{number}: error[{}]: {}", error.code.name(), error.message)?;
                    }
                    judged.bad_lines += 1;
                    judged.first_bad.get_or_insert(report);
                }
            }
            out.push(b'\n');
        }
        Ok(judged)
    }
}

fn summary(evaluation: &Evaluation) -> String {
    let listed = |what: &str, cells: &[String]| {
        (!cells.is_empty()).then(|| format!("{what} {}", cells.join(" ")))
    };
    let parts: Vec<_> = match evaluation {
        Evaluation::OnePlayer { status, pegs_left, legal_moves } => {
            let state = format!("{status}; {pegs_left} left");
            [Some(state), listed("legal", legal_moves)].into_iter().flatten().collect()
        }
        Evaluation::TwoPlayers { status, turn, lines, winning_moves, forbidden, .. } => {
            let threats = [
                (*status == "ongoing").then(|| format!("{turn} to move")),
                listed("black wins at", &winning_moves.black),
                listed("white wins at", &winning_moves.white),
                listed("forbidden", forbidden),
            ];
            let lines = lines.iter().map(|line| listed("line", line));
            [Some((*status).to_owned())].into_iter().chain(lines).chain(threats).flatten().collect()
        }
    };
    parts.join("; ")
}
