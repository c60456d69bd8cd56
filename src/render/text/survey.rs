//! The single-vacancy problems of a board, as a table.

use super::style::{self, paint};
use super::{Drawing, blocks, paragraph, table};
use crate::answer::{Problem, Stop, Verdict};
use crate::model::{Position, Puzzle};
use crate::render::describe;
use crate::render::words::{counted, grouped, list};

const COLUMNS: [(Verdict, &str); 3] = [
    (Verdict::Solved, "solvable"),
    (Verdict::Unsolvable, "unsolvable"),
    (Verdict::Unknown, "undecided"),
];

pub fn text(puzzle: &Puzzle, problems: &[Problem], stop: Option<Stop>) -> String {
    if problems.is_empty() {
        return match stop {
            Some(stop) => format!("Undecided: the survey {}.\n", describe::stop(stop)),
            None => "Parity rules out every single-vacancy problem on this board.\n".to_owned(),
        };
    }
    let board = puzzle.board();
    let tally = |verdict| problems.iter().filter(|problem| problem.verdict == verdict).count();
    let columns: Vec<_> = COLUMNS.into_iter().filter(|&(verdict, _)| tally(verdict) > 0).collect();
    let tallies =
        columns.iter().map(|&(verdict, word)| format!("{} {word}", grouped(tally(verdict))));
    let all = counted(problems.len(), "problem");
    let headline = match columns[..] {
        [(_, word)] if problems.len() > 1 => format!("{all}, all {word}."),
        _ => format!("{all}: {}.", list(tallies, "and")),
    };

    let (start, moving) = (puzzle.setup().start.contents(), puzzle.moving_kinds());
    let obstacles = start.iter().map(|&own| own.filter(|_| !moving.contains(own)));
    let mut drawing = Drawing::new(puzzle, &Position::new(obstacles.collect()));
    let headings = columns.iter().map(|(_, word)| format!("{word} finishes"));
    let headings = ["vacancy".to_owned()].into_iter().chain(headings);
    let mut rows = vec![headings.map(|heading| paint(style::FAINT, heading)).collect()];
    for from_one in problems.chunk_by(|a, b| a.vacancy == b.vacancy) {
        let finishes = |&(verdict, _): &(Verdict, _)| {
            let fitting = from_one.iter().filter(|problem| problem.verdict == verdict);
            let name = |problem: &Problem| {
                let moves =
                    problem.optimal.then(|| format!(" ({})", puzzle.move_count(&problem.moves)));
                board.name(problem.finish) + &moves.unwrap_or_default()
            };
            let names: Vec<_> = fitting.map(name).collect();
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
    let has_counts = problems.iter().any(|problem| problem.optimal);
    let key = format!("{}{key}", if has_counts { "In brackets, the fewest moves. " } else { "" });
    blocks([paint(style::STRONG, headline), drawing.panel().text(), table(&rows), paragraph(&key)])
}
