use clap::Args;
use serde::{Serialize, Serializer};

use super::flags::PuzzleArgument;
use super::{Console, Exit, Flags, Outcome, load};
use crate::model::{Game, Puzzle};
use crate::render::describe;
use crate::render::text::position;

/// Draw the position and say the rules in words
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  pegstone show english --after \"d2-d4 f3-d3\"")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
}

#[derive(Serialize)]
struct Document<'a> {
    title: Option<&'a str>,
    cells: Vec<String>,
    #[serde(serialize_with = "in_reading_order")]
    pieces: Vec<(String, &'a str)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turn: Option<&'static str>,
    rules: Vec<String>,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        console.either(|| document(&puzzle), || position::show(&puzzle))?;
        Ok(Exit::Yes)
    }
}

fn document(puzzle: &Puzzle) -> Document<'_> {
    let (board, position) = (puzzle.board(), puzzle.position());
    let pieces =
        position.pieces().map(|(cell, kind)| (board.name(cell), &*puzzle.piece(kind).name));
    Document {
        title: puzzle.title(),
        cells: board.cells().map(|cell| board.name(cell)).collect(),
        pieces: pieces.collect(),
        turn: matches!(puzzle.game(), Game::Line(_)).then(|| position.turn.name()),
        rules: describe::rules(puzzle).into_iter().map(|(_, sentence)| sentence).collect(),
    }
}

fn in_reading_order<S: Serializer>(pieces: &[(String, &str)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(pieces.iter().map(|(cell, kind)| (cell, kind)))
}
