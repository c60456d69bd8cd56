//! `eval --positions`: one line out for each line in.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;

use super::evaluation::Evaluation;
use super::{Console, Exit, Outcome, load};
use crate::diagnostic::Diagnostics;
use crate::formats::positions::{self, Lines};
use crate::formats::text;
use crate::model::Puzzle;
use crate::render::diagnostic::Document;
use crate::render::words::counted;

pub fn run(puzzle: &Puzzle, file: &OsStr, console: &mut Console) -> Outcome {
    let (name, source) = load::open(file)?;
    let mut lines = Lines::new(source);
    let (mut bad_lines, mut first_bad) = (0, None);
    for number in 1.. {
        // A program at the other end of a pipe may send its next line only after this answer.
        if lines.may_wait() {
            console.flush()?;
        }
        let line = lines.next_line().map_err(|error| load::unreadable(Path::new(file), &error))?;
        let Some(line) = line else { break };
        let text = *line.as_ref().unwrap_or(&"");
        match line.and_then(|line| positions::read(puzzle, line)) {
            Ok(position) if console.is_json() => {
                console.json(&Evaluation::new(puzzle, &position))?;
            }
            Ok(position) => {
                writeln!(console, "{number}: {}", summary(&Evaluation::new(puzzle, &position)))?;
            }
            Err(_) if text.contains('\0') => {
                return Err(Diagnostics::about(&name, text::binary()).into());
            }
            Err(error) => {
                let report = Diagnostics::about_line(&name, number, text, error.clone());
                if console.is_json() {
                    console.json(&Document::new([&report]))?;
                } else {
                    writeln!(console, "{number}: error[{}]: {}", error.code.name(), error.message)?;
                }
                bad_lines += 1_u64;
                first_bad.get_or_insert(report);
            }
        }
    }
    let Some(first) = first_bad else { return Ok(Exit::Yes) };
    console
        .note(&format!("{} could not be judged. The first:\n{first}", counted(bad_lines, "line")));
    Ok(Exit::BadInput)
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
