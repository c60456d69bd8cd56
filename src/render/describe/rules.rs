use super::moves::{self, Rows};
use super::{goal, side};
use crate::model::{Ban, Form, Goal, Grid, Puzzle, Side};
use crate::render::text::symbol;
use crate::render::words::{counted, list, printable};

/// Sentences, each with its topic, or with none if it goes on from the last.
pub fn rules(puzzle: &Puzzle) -> Vec<(&'static str, String)> {
    sentences(puzzle, Rows::InLine)
}

/// The same, with each rule of several rows drawn on further lines.
pub fn drawn_rules(puzzle: &Puzzle) -> Vec<(&'static str, String)> {
    sentences(puzzle, Rows::Drawn)
}

fn sentences(puzzle: &Puzzle, rows: Rows) -> Vec<(&'static str, String)> {
    let mut sentences = vec![("Board", board(puzzle))];
    let topics = std::iter::once("Moves").chain(std::iter::repeat(""));
    sentences.extend(topics.zip(moves::sentences(puzzle, rows)));
    sentences.push(("Goal", goal(puzzle)));
    let fills_up =
        puzzle.rules().iter().all(|rule| matches!(rule.form, Form::PlaceStone | Form::DropStone));
    let needs_a_move = puzzle.setup().goals.iter().any(|end| end.goal == Goal::LastMove);
    if puzzle.has_two_players() && !fills_up && !needs_a_move {
        sentences.push(("", "If a side has no move, the game is drawn.".to_owned()));
    }
    sentences.extend(Side::BOTH.into_iter().filter_map(|side| Some(("Bans", bans(puzzle, side)?))));
    sentences
}

fn board(puzzle: &Puzzle) -> String {
    let grid = if puzzle.board().grid() == Grid::Hex { "hexagonal" } else { "square" };
    let cells = counted(puzzle.board().cell_count(), "cell");
    let key = puzzle.pieces().chunk_by(|one, next| one.name == next.name).map(|family| {
        let symbols: String = family.iter().map(|piece| piece.symbol).collect();
        printable(&format!("{symbols} {}", family[0].name))
    });
    let key: Vec<_> = key.chain([format!("{} empty", symbol(puzzle, None))]).collect();
    let blocks =
        match (puzzle.blocks().shapes().next(), puzzle.pieces().iter().all(|piece| piece.is_block))
        {
            (None, _) => String::new(),
            (_, true) => " The cells that show one symbol are one rigid block.".to_owned(),
            (_, false) => format!(
                " Each {} is one rigid block.",
                super::names(puzzle, puzzle.blocks().kinds())
            ),
        };
    format!("{cells} on a {grid} grid: {}.{blocks}", key.join(", "))
}

fn bans(puzzle: &Puzzle, banned: Side) -> Option<String> {
    let bans = puzzle.setup().bans[banned.index()].iter();
    let bans: Vec<_> = bans
        .map(|ban| match ban {
            Ban::Overline => "six or more in a line (overline)",
            Ban::DoubleFour => "two fours (double-four)",
            Ban::DoubleThree => "two threes (double-three)",
        })
        .collect();
    let (banned, what) = (side(banned), list(&bans, "or"));
    (!bans.is_empty()).then(|| {
        format!("{banned} loses by a stone that makes {what}, unless it makes exactly five.")
    })
}
