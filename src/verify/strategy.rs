use crate::answer::{SavedAnswer, SavedStrategy};
use crate::model::{LineGame, Puzzle};

pub fn check(
    _puzzle: &Puzzle,
    _game: &LineGame,
    _saved: &SavedAnswer,
    _strategy: &SavedStrategy,
) -> Result<String, String> {
    Err("strategies cannot be checked yet".to_owned())
}
