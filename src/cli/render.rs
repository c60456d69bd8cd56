use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::flags::PuzzleArgument;
use super::watch::{self, Effort, Watch};
use super::{Console, Exit, Failure, Flags, Outcome, file, load};
use crate::answer::Answer;
use crate::model::Puzzle;
use crate::render::words::printable;
use crate::render::{describe, page, svg};
use crate::search::{self, Budget, Limits, Question};

/// Without --solve, how long a page waits for a solution to step through.
const GLANCE: Duration = Duration::from_secs(1);

/// Write a picture, or a page that steps through the solution and can be played on
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  pegstone render english -o english.html --solve
  pegstone render french-centre -o why.svg --solve")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// The file to write: FILE.svg or FILE.html
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Show the solution, or the proof that there is none. Without it, a page has a solution
    /// only if one is found within a second
    #[arg(long)]
    solve: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Medium {
    Picture,
    Page,
}

#[derive(Serialize)]
struct Document {
    file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<&'static str>,
    #[serde(flatten)]
    effort: Option<Effort>,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let medium = medium(&self.output)?;
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        file::check_writable(&self.output, &self.puzzle)?;
        let watch = self.solve.then(|| Watch::start(flags));
        let answer = watch.as_ref().map(|watch| watch.search(|budget| solve(&puzzle, budget)));
        let stop = answer.as_ref().and_then(|answer| answer.stop);
        let effort = watch.as_ref().map(|watch| watch.effort(stop));

        let title = puzzle.title().unwrap_or("Puzzle");
        let contents = match (medium, &answer) {
            (Medium::Picture, _) => svg::picture(&puzzle, title, answer.as_ref()),
            (Medium::Page, Some(answer)) => page::page(&puzzle, title, Some(answer)),
            (Medium::Page, None) => page::page(&puzzle, title, glance(&puzzle, flags).as_ref()),
        };
        file::replace(&self.output, &contents)?;

        let file = self.output.to_string_lossy();
        let verdict = answer.as_ref().map(|answer| answer.verdict.name());
        let headline = answer.as_ref().map(|answer| describe::answer(&puzzle, answer) + "\n");
        console.either(
            || Document { file: file.to_string(), verdict, effort },
            || format!("{}Wrote {}\n", headline.unwrap_or_default(), printable(&file)),
        )?;
        Ok(watch.map_or(Exit::Yes, |watch| watch.conclude(console, stop, Exit::Yes)))
    }
}

fn medium(path: &Path) -> Result<Medium, Failure> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("svg") => Ok(Medium::Picture),
        Some("html" | "htm") => Ok(Medium::Page),
        _ => Err(Failure::usage(
            format!("{} is neither an .svg nor an .html file", printable(&path.to_string_lossy())),
            "-o FILE.svg writes a picture, and -o FILE.html a page",
        )),
    }
}

fn solve(puzzle: &Puzzle, budget: &Budget) -> Answer {
    search::solve(puzzle, Question::default(), budget)
}

/// A solution, if a short search finds one.
fn glance(puzzle: &Puzzle, flags: &Flags) -> Option<Answer> {
    let limits = watch::limits(flags);
    let time = Some(limits.time.map_or(GLANCE, |limit| limit.min(GLANCE)));
    let answer = solve(puzzle, &Budget::start(Limits { time, ..limits }));
    (answer.stop.is_none() && !answer.moves.is_empty()).then_some(answer)
}
