//! The board after each move of an answer, drawn within what its search left of the limits.

use crate::answer::Stop;
use crate::model::{Move, Puzzle};
use crate::notation::Notation;
use crate::render::describe;
use crate::render::text::{self, side_by_side};
use crate::search::Budget;

/// The boards that are drawn between two looks at the limits. They fill rows of up to six.
const PAGE: usize = 60;

/// How many times over the text is held on its way to being printed.
const COPIES: usize = 6;

/// The first page is drawn whatever is left, since a search may have used all its time.
pub fn draw(
    puzzle: &Puzzle,
    moves: &[Move],
    notation: Notation,
    budget: &Budget,
) -> (String, Option<Stop>) {
    let mut panels = text::steps(puzzle, moves, notation).peekable();
    let (mut drawn, mut memory) = (String::new(), budget.nothing_reserved());
    loop {
        drawn += &side_by_side(panels.by_ref().take(PAGE));
        if panels.peek().is_none() {
            return (drawn, None);
        }
        drawn.push('\n');
        if let Err(stop) = budget.spend(0).and_then(|()| memory.resize(COPIES * drawn.len())) {
            let note =
                format!("The other moves are not shown: the drawing {}.", describe::stop(stop));
            return (drawn + &note, Some(stop));
        }
    }
}

#[test]
fn a_limit_ends_the_drawing_after_its_first_page() {
    let text = "board { o . }\nmove go { o . -> . o }\ngoal 2 pegs";
    let puzzle = crate::formats::read_str(text).unwrap();
    let mut position = puzzle.position().clone();
    let moves = puzzle.play_text(&mut position, &"go:a1-b1 go:b1-a1 ".repeat(100)).unwrap();
    let within = |memory| {
        let limits = crate::Limits { memory, ..Default::default() };
        let (drawn, stop) = draw(&puzzle, &moves, Notation::Cells, &Budget::start(limits));
        (drawn.matches("go:").count(), stop)
    };
    assert_eq!(within(None), (200, None));
    assert_eq!(within(Some(1000)), (PAGE - 1, Some(Stop::Memory)));
}
