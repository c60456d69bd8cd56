use clap::Args;
use serde::Serialize;

use super::flags::PuzzleArgument;
use super::watch::{Effort, Watch, answerable};
use super::{Console, Exit, Flags, Outcome, load, one_player};
use crate::answer::{Problem, Stop, Verdict};
use crate::model::{Position, Puzzle};
use crate::render::describe;
use crate::render::text::style::{self, paint};
use crate::render::text::{Drawing, blocks, paragraph, table};
use crate::render::words::{counted, list};
use crate::search::bitboard;

/// From which single vacancy can one finish on which single cell?
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  pegstone survey english
  pegstone survey triangle --with \"board triangle 6\"")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
}

#[derive(Serialize)]
struct Document {
    problems: Vec<Entry>,
    #[serde(flatten)]
    effort: Effort,
}

#[derive(Serialize)]
struct Entry {
    vacancy: String,
    finish: String,
    verdict: &'static str,
    moves: Vec<String>,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        let game = one_player(&puzzle, "`survey`")?;
        let watch = Watch::start(flags);
        let result = answerable(watch.search(|budget| bitboard::survey(&puzzle, game, budget)))?;
        let (problems, stop) = result.unwrap_or_else(|stop| (Vec::new(), Some(stop)));
        let entry = |problem: &Problem| Entry {
            vacancy: puzzle.board().name(problem.vacancy),
            finish: puzzle.board().name(problem.finish),
            verdict: problem.verdict.name(),
            moves: puzzle.move_texts(&problem.moves),
        };
        console.either(
            || Document {
                problems: problems.iter().map(entry).collect(),
                effort: watch.effort(stop),
            },
            || text(&puzzle, &problems, stop),
        )?;
        Ok(watch.conclude(console, stop, Exit::Yes))
    }
}

const COLUMNS: [(Verdict, &str); 3] = [
    (Verdict::Solved, "solvable"),
    (Verdict::Unsolvable, "impossible"),
    (Verdict::Unknown, "undecided"),
];

fn text(puzzle: &Puzzle, problems: &[Problem], stop: Option<Stop>) -> String {
    if problems.is_empty() {
        return match stop {
            Some(stop) => format!("Undecided: the survey {}.\n", describe::stop(stop)),
            None => "Parity rules out every single-vacancy problem on this board.\n".to_owned(),
        };
    }
    let board = puzzle.board();
    let tally = |verdict| problems.iter().filter(|problem| problem.verdict == verdict).count();
    let columns: Vec<_> = COLUMNS.into_iter().filter(|&(verdict, _)| tally(verdict) > 0).collect();
    let tallies = columns.iter().map(|&(verdict, word)| format!("{} {word}", tally(verdict)));
    let all = counted(problems.len(), "problem");
    let headline = match columns[..] {
        [(_, word)] if problems.len() > 1 => format!("{all}, all {word}."),
        _ => format!("{all}: {}.", list(tallies, "and")),
    };

    let mut drawing = Drawing::new(puzzle, &Position::empty(board.cell_count()));
    let headings = columns.iter().map(|(_, word)| format!("{word} finishes"));
    let headings = ["vacancy".to_owned()].into_iter().chain(headings);
    let mut rows = vec![headings.map(|heading| paint(style::FAINT, heading)).collect()];
    for from_one in problems.chunk_by(|a, b| a.vacancy == b.vacancy) {
        let finishes = |&(verdict, _): &(Verdict, _)| {
            let fitting = from_one.iter().filter(|problem| problem.verdict == verdict);
            let names: Vec<_> = fitting.map(|problem| board.name(problem.finish)).collect();
            if names.is_empty() {
                "-".to_owned()
            } else {
                paint(style::verdict(verdict), names.join(" "))
            }
        };
        let vacancy = from_one[0].vacancy;
        drawing.label(vacancy, "*", style::OPEN);
        rows.push([board.name(vacancy)].into_iter().chain(columns.iter().map(finishes)).collect());
    }
    let key = "The vacancies are marked *. Problems that differ by a symmetry are listed once, \
               and those that parity rules out not at all. --format json gives the moves.";
    blocks([paint(style::STRONG, headline), drawing.panel().text(), table(&rows), paragraph(key)])
}
