//! A puzzle with the moves that the playground has made on it.

use pegstone::{Error, Move, Puzzle};
use serde_json::{Value, json};

use crate::reading::File;

pub struct Game {
    pub file: File,
    start: Puzzle,
    /// Each move as it was asked for and as it is shown, with the puzzle after it.
    steps: Vec<(String, Value, Puzzle)>,
}

impl Game {
    pub fn new(file: File) -> Result<Self, Error> {
        let start = file.puzzle()?.at_start();
        Ok(Self { file, start, steps: Vec::new() })
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.steps.last().map_or(&self.start, |(.., puzzle)| puzzle)
    }

    /// Plays as many of these moves as are legal, from the start.
    pub fn replay(&mut self, moves: &[String]) {
        let kept = self.steps.iter().zip(moves).take_while(|(step, text)| step.0 == **text).count();
        self.steps.truncate(kept);
        for text in &moves[kept..] {
            let mut next = self.puzzle().clone();
            if next.play(text).is_err() || next.played().len() != self.steps.len() + 1 {
                break;
            }
            // A search may take another way to a position than the one that is listed.
            let legal = self.puzzle().legal_moves();
            let is_alike = |own: &&Move| {
                let mut other = self.puzzle().clone();
                other.play(&own.name).is_ok() && other.position() == next.position()
            };
            let listed =
                legal.iter().find(|own| own.name == *text).or_else(|| legal.iter().find(is_alike));
            self.steps.push((text.clone(), option(text, listed), next));
        }
    }

    pub fn view(&self) -> Value {
        let puzzle = self.puzzle();
        let evaluation = puzzle.evaluate();
        let bans = evaluation.bans.iter().map(|ban| ban.name);
        let legal = puzzle.legal_moves();
        json!({
            "steps": self.steps.iter().map(|(_, shown, _)| shown.clone()).collect::<Value>(),
            "turns": self.start.turns(&puzzle.played().join(" ")).unwrap_or_default(),
            "symbols": puzzle.position().symbols,
            "options": legal.iter().map(|own| option(&own.name, Some(own))).collect::<Value>(),
            "forbidden": evaluation.forbidden.iter().zip(bans).collect::<Vec<_>>(),
            "evaluation": evaluation,
        })
    }
}

fn option(text: &str, listed: Option<&Move>) -> Value {
    let ends = listed.filter(|own| own.name != "pass").map(|own| [&own.from, &own.to]);
    json!({ "text": text, "ends": ends })
}
