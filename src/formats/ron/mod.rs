//! The compiled puzzle as RON, for other programs to write and read.

mod file;
mod read;

use ron::ser::PrettyConfig;

pub(super) use read::read;

use super::puzzle::rows;
use super::versioned;
use crate::model::{Form, Goal, Puzzle, Rule, Side, Term};
use file::File;

pub fn write(puzzle: &Puzzle) -> String {
    let (board, setup) = (puzzle.board(), puzzle.setup());
    let pieces = puzzle.pieces().iter();
    let file = File {
        version: versioned::PUZZLE.version,
        title: setup.title.clone(),
        grid: board.grid().into(),
        origin: board.origin().into(),
        first_hole: board.first_hole(),
        pieces: pieces
            .map(|piece| file::Piece { name: piece.name.clone(), symbol: piece.symbol })
            .collect(),
        empty: setup.legend.empty,
        none: setup.legend.none,
        start: rows(puzzle, &setup.start, setup.legend.none),
        game: game(puzzle),
        played: puzzle.move_texts(&setup.played),
    };
    versioned::write(&file, &versioned::PUZZLE, PrettyConfig::new().indentor("  ").depth_limit(3))
}

fn game(puzzle: &Puzzle) -> file::Game {
    match puzzle.line_race() {
        None => file::Game::OnePlayer {
            rules: puzzle.rules().iter().map(|own| rule(puzzle, own)).collect(),
            goal: goal(puzzle, puzzle.goal()),
        },
        Some(game) => {
            let [forbid_black, forbid_white] = Side::BOTH.map(|side| {
                let bans = game.bans[side.index()].iter();
                bans.map(Into::into).collect()
            });
            let turn = puzzle.setup().start.turn.into();
            file::Game::TwoPlayers {
                line: game.length,
                exact: game.exact,
                turn,
                forbid_black,
                forbid_white,
            }
        }
    }
}

fn rule(puzzle: &Puzzle, rule: &Rule) -> file::Rule {
    let row = |rows: &[Vec<Term>]| rows[0].iter().map(|&term| puzzle.term_symbol(term)).collect();
    let directions = rule.directions.iter().map(|&direction| direction.into()).collect();
    match rule.form.clone() {
        Form::Own { name, pattern } => file::Rule::Own {
            name,
            before: row(&pattern.before),
            after: row(&pattern.after),
            directions,
        },
        _ => file::Rule::JumpCapture { directions },
    }
}

fn goal(puzzle: &Puzzle, goal: &Goal) -> file::Goal {
    let board = puzzle.board();
    let piece = goal.kinds().kinds().take(1).map(|kind| puzzle.piece(kind).name.clone()).collect();
    match *goal {
        Goal::Count { count, .. } => file::Goal::Count { piece, count },
        Goal::LastAt { ref cells, .. } => file::Goal::LastAt { piece, cells: board.names(cells) },
        Goal::Fewest { .. } => file::Goal::Fewest { piece },
        Goal::Reach { ref cells } => file::Goal::Reach { cells: board.names(cells) },
        _ => {
            let target = &goal.target().unwrap_or_else(|| puzzle.position().clone());
            file::Goal::Exact { rows: rows(puzzle, target, puzzle.setup().legend.none) }
        }
    }
}
