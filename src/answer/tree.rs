//! The strategy of a game that is no line race.

use super::{SavedNode, SavedStrategy};
use crate::model::{Move, Puzzle};
use crate::notation::Notation;

/// Play starts at the first branch. A game that is over already has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tree {
    pub branches: Vec<Branch>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Branch {
    /// The winner's turn. The first branch has none if the loser is to move.
    pub play: Vec<Move>,
    /// The loser's turns, each with the later branch that meets it. A turn is left out if the game
    /// is then won, or the winner can win at once.
    pub replies: Vec<(Vec<Move>, usize)>,
}

impl Tree {
    pub fn saved(&self, puzzle: &Puzzle) -> SavedStrategy {
        let text = |turn: &[Move]| puzzle.turn_text(turn, Notation::Cells);
        let nodes = self.branches.iter().map(|branch| SavedNode {
            play: text(&branch.play),
            threat: String::new(),
            replies: branch.replies.iter().map(|(reply, next)| (text(reply), *next)).collect(),
        });
        SavedStrategy { nodes: nodes.collect() }
    }
}
