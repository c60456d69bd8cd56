//! The proof by the sign of a permutation, for a reader who has not met one.

use super::{Exhibit, Mark, Why};
use crate::answer::Sign;
use crate::model::{Position, Puzzle};
use crate::render::text::symbol;
use crate::render::words::counted;

pub fn why(puzzle: &Puzzle, sign: &Sign) -> Option<Why> {
    let (start, ends) = (puzzle.position(), sign.ends(puzzle));
    let end = ends.first()?;
    let (swaps, cells) = (sign.swaps(start, end), puzzle.board().cells());
    let (needed, possible) = if swaps % 2 == 1 { ("odd", "even") } else { ("even", "odd") };
    let piece =
        |cell| Some(Mark { text: symbol(puzzle, end[cell]), counts: start[cell] != end[cell] });
    let goal = Exhibit {
        captions: vec!["goal".to_owned(), format!("{} away: {needed}", counted(swaps, "swap"))],
        marks: cells.clone().map(piece).collect(),
    };
    let colour =
        |position: &Position| if sign.is_hole_dark(position) { "marked" } else { "unmarked" };
    let mark = |cell| {
        let mark = Mark { text: "#".to_owned(), counts: start[cell].is_none() };
        sign.dark.contains(&cell).then_some(mark)
    };
    let colours = Exhibit {
        captions: vec![
            format!("gap starts {}", colour(start)),
            format!("gap ends {}", colour(end)),
        ],
        marks: cells.map(mark).collect(),
    };
    let mut argument = vec![
        format!(
            "Count the gap as a piece, so that every move is a swap of two pieces. If any two could \
             be swapped, the goal would be {} away. Every other way to the same arrangement takes \
             an {needed} number of swaps too.",
            counted(swaps, "swap")
        ),
        format!(
            "But every move takes the gap from a cell marked # to an unmarked one, or back. It \
             starts {} and must end {}, which takes an {possible} number of moves. So no moves \
             lead from the start to the goal.",
            colour(start),
            colour(end)
        ),
    ];
    if ends.len() > 1 {
        argument
            .push("The goal can be met in another way, which fails in the same manner.".to_owned());
    }
    let key =
        "In the goal, red is what stands elsewhere at the start. A red # is where the gap starts.";
    Some(Why { exhibits: vec![goal, colours], argument, instructions: 1, key })
}
