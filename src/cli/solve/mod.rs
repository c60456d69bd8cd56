mod document;
mod line;
mod listing;

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::flags::PuzzleArgument;
use super::watch::Watch;
use super::{Console, Failure, Flags, Outcome, file, load, quantity};
use crate::answer::{Answer, SavedAnswer};
use crate::formats;
use crate::model::{Game, Notation, Puzzle};
use crate::render::text;
use crate::search::{self, By, Question};
use document::Document;

/// Find a solution or a forced win, or prove that there is none
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  pegstone solve english --steps
  pegstone solve english --with \"goal one peg at d1\" --shortest
  pegstone solve tic-tac-toe --after \"b2 b1\" --save answer.ron")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// Draw the board after each move
    #[arg(long, conflicts_with_all = ["all", "max"])]
    steps: bool,
    /// How the text writes moves
    #[arg(long, value_enum, default_value = "cells")]
    notation: NotationName,
    /// Every solution, one a line. For two players, a line for each winning first move
    #[arg(long)]
    all: bool,
    /// As --all, but only the first N
    #[arg(long, value_name = "N", value_parser = quantity::positive, allow_negative_numbers = true)]
    max: Option<usize>,
    /// The fewest moves, proved. For two players, the fewest own stones
    #[arg(long)]
    shortest: bool,
    /// Two players: the kind of play that may win [default: each in turn]
    #[arg(long, value_enum, value_name = "KIND")]
    by: Option<ByName>,
    /// Two players: win with at most N own stones
    #[arg(long, value_name = "N", value_parser = quantity::positive, allow_negative_numbers = true)]
    within: Option<usize>,
    /// One player: how to search
    #[arg(long, value_enum, default_value = "auto")]
    strategy: StrategyName,
    /// Write the answer with its proof, for `pegstone verify`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum NotationName {
    /// d2-d4
    Cells,
    /// [(2,4),(3,4)]: row and column of the moved peg and of the jumped one
    Pairs,
    /// 5-17: hole numbers
    Numbers,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum ByName {
    /// Fours alone (VCF)
    Fours,
    /// Fours and threes (VCT)
    Threats,
    /// Any play
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum StrategyName {
    /// A quick scout beside the complete search
    Auto,
    /// The complete depth-first search alone
    Dfs,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        self.check_fit(&puzzle)?;
        if let Some(path) = &self.save {
            file::check_writable(path, &self.puzzle)?;
        }
        let watch = Watch::start(flags);
        if self.lists() {
            return listing::run(self, &puzzle, &watch.streaming(), console);
        }
        let answer = watch.search(|budget| search::solve(&puzzle, self.question(), budget));
        let effort = watch.effort(answer.stop);
        self.save(&puzzle, &answer)?;
        console
            .either(|| Document::new(&puzzle, &answer, effort), || self.text(&puzzle, &answer))?;
        Ok(watch.conclude(console, answer.stop, answer.verdict.into()))
    }

    fn check_fit(&self, puzzle: &Puzzle) -> Result<(), Failure> {
        let (misfits, fault): (&[_], _) = match puzzle.game() {
            Game::Solitaire(_) => (
                &[
                    ("--by", self.by.is_some()),
                    ("--within", self.within.is_some()),
                    ("--shortest with --all or --max", self.shortest && self.lists()),
                ],
                "is for two-player games, and this puzzle is for one player",
            ),
            Game::Line(_) => (
                &[
                    ("--strategy dfs", self.strategy == StrategyName::Dfs),
                    ("--notation", self.notation != NotationName::Cells),
                ],
                "is for one-player puzzles, and this game is for two",
            ),
        };
        match misfits.iter().find(|(_, is_given)| *is_given) {
            Some((flag, _)) => Err(Failure::usage(format!("{flag} {fault}"), "leave it out")),
            None => Ok(()),
        }
    }

    fn lists(&self) -> bool {
        self.all || self.max.is_some()
    }

    fn question(&self) -> Question {
        let by = self.by.map(|by| match by {
            ByName::Fours => By::Fours,
            ByName::Threats => By::Threats,
            ByName::All => By::All,
        });
        let dfs_only = self.strategy == StrategyName::Dfs;
        Question { shortest: self.shortest, dfs_only, by, within: self.within }
    }

    fn notation(&self) -> Notation {
        match self.notation {
            NotationName::Cells => Notation::Cells,
            NotationName::Pairs => Notation::Pairs,
            NotationName::Numbers => Notation::Numbers,
        }
    }

    fn save(&self, puzzle: &Puzzle, answer: &Answer) -> Result<(), Failure> {
        let Some(path) = &self.save else { return Ok(()) };
        file::replace(path, &formats::answer::write(&SavedAnswer::new(puzzle, answer)))
    }

    fn text(&self, puzzle: &Puzzle, answer: &Answer) -> String {
        match puzzle.game() {
            Game::Solitaire(game) => {
                text::solitaire::answer(puzzle, game, answer, self.notation(), self.steps)
            }
            Game::Line(game) => line::answer(puzzle, game, self.question(), answer, self.steps),
        }
    }
}
