//! The compiled puzzle as RON, for other programs to write and read.

mod file;
mod read;

use ron::ser::PrettyConfig;

pub(super) use read::read;

use super::puzzle::rows;
use super::versioned;
use crate::model::{Content, Game, Goal, Puzzle, Rule, Side};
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
    match puzzle.game() {
        Game::Solitaire(game) => file::Game::OnePlayer {
            rules: game.rules().iter().map(|own| rule(puzzle, own)).collect(),
            goal: goal(puzzle, game.goal()),
        },
        Game::Line(game) => {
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
    let row =
        |contents: &[Content]| contents.iter().map(|&content| puzzle.symbol(content)).collect();
    let directions = rule.directions.iter().map(|&direction| direction.into()).collect();
    match rule.name.clone() {
        Some(name) => {
            file::Rule::Own { name, before: row(&rule.before), after: row(&rule.after), directions }
        }
        None => file::Rule::JumpCapture { directions },
    }
}

fn goal(puzzle: &Puzzle, goal: &Goal) -> file::Goal {
    let (board, name) = (puzzle.board(), |kind| puzzle.piece(kind).name.clone());
    match *goal {
        Goal::Count { kind, count } => file::Goal::Count { piece: name(kind), count },
        Goal::LastAt { kind, ref cells } => {
            file::Goal::LastAt { piece: name(kind), cells: board.names(cells) }
        }
        Goal::Fewest { kind } => file::Goal::Fewest { piece: name(kind) },
        Goal::Reach { ref cells } => file::Goal::Reach { cells: board.names(cells) },
        Goal::Exact(ref target) => {
            file::Goal::Exact { rows: rows(puzzle, target, puzzle.setup().legend.none) }
        }
    }
}
