use super::Failure;
use crate::model::{Game, Puzzle, Solitaire};

/// The rules of a one-player puzzle, for a command or flag that takes no other kind.
pub fn one_player<'a>(puzzle: &'a Puzzle, what: &str) -> Result<&'a Solitaire, Failure> {
    match puzzle.game() {
        Game::Solitaire(game) => Ok(game),
        Game::Line(_) => Err(Failure::usage(
            format!("{what} is for one-player puzzles, and this game is for two"),
            "`pegstone solve --all` lists the winning moves of a two-player game",
        )),
    }
}
