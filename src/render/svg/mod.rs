//! A puzzle, or its answer, as one picture.

mod figure;
pub mod pieces;
mod scene;
mod sheet;

pub use figure::Figure;
pub use scene::Scene;

use super::why::Why;
use super::{Frame, describe};
use crate::answer::Answer;
use crate::model::{Move, Puzzle};
use crate::notation::Notation;
use sheet::Sheet;

/// A longer solution has several moves on each board.
const MOST_STEPS: usize = 64;

pub fn picture(puzzle: &Puzzle, title: &str, answer: Option<&Answer>) -> String {
    let scene = Scene::new(puzzle);
    let moves = answer.map_or(&[][..], |answer| &answer.moves);
    let (figures, paragraphs) = match (puzzle.line_race(), answer.and_then(|a| proof(&scene, a))) {
        (_, Some((exhibits, argument))) => {
            (start_and_goal(&scene, true).into_iter().chain(exhibits).collect(), argument)
        }
        _ if moves.is_empty() => (start_and_goal(&scene, false), Vec::new()),
        (None, _) => (strip(&scene, moves), Vec::new()),
        (Some(_), _) => {
            let stones = puzzle.move_texts(moves).into_iter().zip(1..);
            let line = stones.map(|(cell, number): (_, usize)| format!("{number}.\u{a0}{cell}"));
            (vec![scene.numbered(moves)], vec![line.collect::<Vec<_>>().join(", ")])
        }
    };
    let summary = match (answer, puzzle.has_two_players()) {
        (Some(answer), _) => describe::answer(puzzle, answer),
        (None, false) => describe::goal(puzzle),
        (None, true) => describe::status(puzzle, puzzle.position()),
    };
    Sheet { title, summary: &summary, figures, paragraphs }.markup(&scene)
}

/// The pictures and the argument of a proof that has them.
pub fn proof(scene: &Scene, answer: &Answer) -> Option<(Vec<Figure>, Vec<String>)> {
    let why = Why::new(scene.puzzle, answer.proof.as_ref()?)?;
    Some((why.exhibits.iter().map(|exhibit| scene.exhibit(exhibit)).collect(), why.argument))
}

/// The goal, if it is a picture.
pub fn goal(scene: &Scene) -> Option<Figure> {
    Some(scene.position(&scene.puzzle.goal().target()?).captioned("goal"))
}

fn start_and_goal(scene: &Scene, has_company: bool) -> Vec<Figure> {
    let (start, goal) = (scene.position(scene.puzzle.position()), goal(scene));
    let start = if has_company || goal.is_some() { start.captioned("start") } else { start };
    [start].into_iter().chain(goal).collect()
}

fn strip(scene: &Scene, moves: &[Move]) -> Vec<Figure> {
    let puzzle = scene.puzzle;
    let at_once = puzzle.turns(moves).count().div_ceil(MOST_STEPS);
    let mut frames = Frame::each(puzzle, moves);
    let mut figures = Vec::new();
    loop {
        let shown: Vec<_> = frames.by_ref().take(at_once).collect();
        let number = figures.len() * at_once + 1;
        let caption = match &shown[..] {
            [] => break,
            [only] => format!("{number}.\u{a0}{}", puzzle.turn_text(only.turn, Notation::Cells)),
            _ => format!("{number} to {}", number + shown.len() - 1),
        };
        figures.push(scene.moves(&shown).captioned(&caption));
    }
    figures.push(scene.position(&Frame::end(puzzle, moves)).captioned("finish"));
    figures
}
