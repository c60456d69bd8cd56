use serde::Serialize;

use crate::answer::{Answer, Verdict};
use crate::cli::watch::Effort;
use crate::model::{Game, Puzzle};
use crate::render::Frame;

/// The JSON of `solve`, but for a listing's `solutions`.
#[derive(Debug, Serialize)]
pub struct Document {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
    verdict: &'static str,
    moves: Vec<String>,
    #[serde(flatten)]
    solution: Option<Solution>,
    optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<ProofSummary>,
    #[serde(flatten)]
    effort: Effort,
}

#[derive(Debug, Serialize)]
struct Solution {
    move_count: usize,
    pegs_left: usize,
}

#[derive(Debug, Serialize)]
struct ProofSummary {
    kind: &'static str,
}

impl Document {
    pub fn new(puzzle: &Puzzle, answer: &Answer, effort: Effort) -> Self {
        let solution = match (puzzle.game(), answer.verdict) {
            (Game::Solitaire(game), Verdict::Solved) => Some(Solution {
                move_count: puzzle.turns(&answer.moves).count(),
                pegs_left: game.goal().pegs_left(&Frame::end(puzzle, &answer.moves)),
            }),
            _ => None,
        };
        Self {
            complete: None,
            verdict: answer.verdict.name(),
            moves: puzzle.move_texts(&answer.moves),
            solution,
            optimal: answer.optimal,
            lower_bound: answer.lower_bound,
            proof: answer.proof.as_ref().map(|proof| ProofSummary { kind: proof.kind() }),
            effort,
        }
    }
}
