//! What the searches have found out about each position.

use std::collections::HashMap;

use pegstone::{Answer, Hints, Position, Puzzle, Verdict};

/// How far along a solution its advice is kept. Beyond that, a new search gives it.
const MAX_ADVISED: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    /// For the side to move.
    pub verdict: Verdict,
    pub best: Option<String>,
    /// The pieces that best play leaves, for one player.
    pub pieces_left: Option<usize>,
    /// No longer search is to come.
    pub is_final: bool,
}

#[derive(Default)]
pub struct Knowledge {
    advice: HashMap<Position, Advice>,
    hints: Option<(Position, Hints)>,
}

impl Knowledge {
    pub fn advice(&self, position: &Position) -> Option<&Advice> {
        self.advice.get(position)
    }

    pub fn hints(&self, position: &Position) -> Option<&Hints> {
        self.hints.as_ref().filter(|(own, _)| own == position).map(|(_, hints)| hints)
    }

    pub fn learn_hints(&mut self, puzzle: &Puzzle, hints: Hints) {
        self.hints = Some((puzzle.position(), hints));
    }

    /// Takes in the answer for a position, which also speaks of each position on its line.
    pub fn learn(&mut self, solved: &Puzzle, answer: &Answer, was_longest: bool) {
        let (mut puzzle, mut verdict) = (solved.clone(), answer.verdict);
        let pieces_left = answer.pegs_left.filter(|_| answer.optimal);
        let is_final = was_longest || verdict != Verdict::Unknown;
        for best in answer.moves.iter().take(MAX_ADVISED) {
            let advice = Advice { verdict, best: Some(best.clone()), pieces_left, is_final };
            self.advice.insert(puzzle.position(), advice);
            verdict = reversed(verdict);
            if puzzle.play(best).is_err() {
                break;
            }
        }
        let guess = || solved.legal_moves().into_iter().next().map(|legal| legal.name);
        let best = answer.best.as_ref().or(answer.moves.first()).cloned();
        let best = best.or_else(|| guess().filter(|_| answer.verdict == Verdict::Unknown));
        let advice = Advice { verdict: answer.verdict, best, pieces_left, is_final };
        self.advice.insert(solved.position(), advice);
    }
}

/// The same verdict, for the other side.
pub fn reversed(verdict: Verdict) -> Verdict {
    match verdict {
        Verdict::Win => Verdict::Loss,
        Verdict::Loss => Verdict::Win,
        same => same,
    }
}
