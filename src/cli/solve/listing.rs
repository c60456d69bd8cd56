//! `--all` and `--max`: solutions are printed as they are found, and none is kept.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

use super::{Arguments, Document, line};
use crate::answer::Answer;
use crate::cli::watch::{Watch, answerable};
use crate::cli::{Console, Outcome};
use crate::model::{Game, Move, Notation, Puzzle};
use crate::render::words::counted;
use crate::search::{self, Budget, Listing, Question};

const JSON_OPENING: &[u8] = b"{\"solutions\":[";

pub fn run(
    arguments: &Arguments,
    puzzle: &Puzzle,
    watch: &Watch,
    console: &mut Console,
) -> Outcome {
    let mut stream = Stream {
        puzzle,
        question: arguments.question(),
        notation: arguments.notation(),
        max: arguments.max.unwrap_or(usize::MAX),
        count: 0,
        flushed: Instant::now(),
        spellings: FxHashMap::default(),
    };
    let mut written = Ok(());
    let result = watch.search(|budget| {
        search::solve_all(puzzle, arguments.question(), budget, &mut |moves| {
            // The search goes one solution past the last, to learn whether that was all of them.
            if stream.is_full() {
                return ControlFlow::Break(());
            }
            written = stream.print(moves, budget, console);
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    written?;
    let outcome = answerable(result).and_then(|listing| {
        let stopped = |stop| Listing { answer: Answer::stopped(stop), complete: false };
        let listing = listing.unwrap_or_else(stopped);
        arguments.save(puzzle, &listing.answer).map(|()| listing)
    });
    let Listing { answer, complete } = match outcome {
        Err(failure) if console.is_json() && stream.count > 0 => {
            console.write_all(b"\n],")?;
            console.continue_json();
            return Err(failure);
        }
        outcome => outcome?,
    };
    if console.is_json() {
        console.write_all(if stream.count == 0 { JSON_OPENING } else { b"\n" })?;
        console.write_all(b"],")?;
        let mut document = Document::new(puzzle, &answer, watch.effort(answer.stop));
        document.complete = Some(complete);
        console.continue_json();
        console.json(&document)?;
    } else if stream.count == 0 {
        console.text(&arguments.text(puzzle, &answer))?;
    } else {
        console.note(&stream.summary(complete, answer.stop.is_some()));
    }
    Ok(watch.conclude(console, answer.stop, answer.verdict.into()))
}

struct Stream<'a> {
    puzzle: &'a Puzzle,
    question: Question,
    notation: Notation,
    max: usize,
    count: usize,
    flushed: Instant,
    /// The text of each move so far, with what goes before it; keyed also by whether it goes on
    /// from the last. Spelling moves afresh would take longer than finding them.
    spellings: FxHashMap<(Move, bool), String>,
}

impl Stream<'_> {
    fn is_full(&self) -> bool {
        self.count == self.max
    }

    fn print(&mut self, moves: &[Move], budget: &Budget, console: &mut Console) -> io::Result<()> {
        if console.is_json() {
            if self.count == 0 {
                console.write_all(JSON_OPENING)?;
            }
            console.write_all(if self.count == 0 { b"\n[" } else { b",\n[" })?;
            self.print_moves(moves, console)?;
            console.write_all(b"]")?;
        } else if let Game::Line(game) = self.puzzle.game() {
            console
                .text(&(line::listed(self.puzzle, game, self.question, budget, moves) + "\n"))?;
        } else {
            self.print_moves(moves, console)?;
            console.write_all(b"\n")?;
        }
        self.count += 1;
        // A flood is written in blocks, and a trickle at once.
        if self.count < 100 || self.is_full() || self.flushed.elapsed() > Duration::from_millis(20)
        {
            self.flushed = Instant::now();
            console.flush()?;
        }
        Ok(())
    }

    fn print_moves(&mut self, moves: &[Move], console: &mut Console) -> io::Result<()> {
        let (puzzle, notation, is_json) = (self.puzzle, self.notation, console.is_json());
        let spell = |turn: &[Move]| match *turn {
            [.., last] if is_json => {
                format!(",{}", serde_json::Value::from(puzzle.move_text(last, Notation::Cells)))
            }
            [only] => format!(" {}", puzzle.move_text(only, notation)),
            _ => puzzle
                .turn_text(turn, notation)
                .split_off(puzzle.move_text(turn[0], notation).len()),
        };
        let mut is_first = true;
        for turn in puzzle.turns(moves) {
            for index in 0..turn.len() {
                let entry = self.spellings.entry((turn[index], index > 0));
                let text = entry.or_insert_with(|| spell(&turn[index.saturating_sub(1)..=index]));
                let drops_separator = is_first || text.starts_with(" [");
                console.write_all(&text.as_bytes()[usize::from(drops_separator)..])?;
                is_first = false;
            }
        }
        Ok(())
    }

    fn summary(&self, complete: bool, was_stopped: bool) -> String {
        let is_line = matches!(self.puzzle.game(), Game::Line(_));
        let found = counted(self.count, if is_line { "winning first move" } else { "solution" });
        match (complete, was_stopped || !self.is_full()) {
            (true, _) => format!("{found} in all."),
            (false, true) => format!("{found} so far; there may be more."),
            (false, false) => format!("{found} shown; there are more."),
        }
    }
}
