//! Moves as a player says them, with a direction only where several turns of a rule are legal.
//!
//! A move's full text is the same in every position, which proofs and pages rely on.

use super::Notation;
use crate::model::{Move, Position, Puzzle};

impl Puzzle {
    /// [`Self::move_texts`] of moves that are played from `start`.
    pub fn brief_moves(&self, start: &Position, moves: &[Move]) -> Vec<String> {
        self.shortened(start, self.move_texts(moves))
    }

    /// [`Self::turn_texts`] of moves that are played from `start`.
    pub fn brief_turns(&self, start: &Position, moves: &[Move], notation: Notation) -> Vec<String> {
        self.shortened(start, self.turn_texts(moves, notation))
    }

    /// [`Self::turn_text`] of a turn that is played from `start`.
    pub fn brief_turn(&self, start: &Position, turn: &[Move], notation: Notation) -> String {
        self.shortened(start, vec![self.turn_text(turn, notation)]).concat()
    }

    /// Drops each direction without which the text reads as the same moves.
    fn shortened(&self, start: &Position, mut texts: Vec<String>) -> Vec<String> {
        let Some(last) = texts.iter().rposition(|text| text.contains('/')) else { return texts };
        let mut position = start.clone();
        for text in &mut texts[..=last] {
            let links = text.split('+').map(|link| link.split('/').next().unwrap_or(link));
            let short = links.collect::<Vec<_>>().join("+");
            let read = self.play_text(&mut position.clone(), &short);
            let Ok(meant) = self.play_text(&mut position, text) else { break };
            if read == Ok(meant) {
                *text = short;
            }
        }
        texts
    }
}
