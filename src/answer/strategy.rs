//! How the winner of a two-player game meets every defence.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{Board, Cell, Move, Puzzle};

/// A move in a line race: a stone, or `None` for a pass.
pub type Ply = Option<Cell>;

pub const PASS: &str = "pass";

pub fn ply_of(puzzle: &Puzzle, played: Move) -> Ply {
    (!puzzle.action(played).is_pass()).then_some(played.cell)
}

pub fn ply_name(board: &Board, ply: Ply) -> String {
    ply.map_or_else(|| PASS.to_owned(), |cell| board.name(cell))
}

/// Play starts at the first node. A game that is over already has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Strategy {
    pub nodes: Vec<Node>,
}

/// A stretch of forced play, and the loser's choice at its end. Several positions may share one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node {
    /// The winner's moves. Each but the last makes a four, whose only block goes without saying.
    pub play: Vec<Ply>,
    /// The fours that win against every reply that is not listed, however they are blocked.
    pub threat: Vec<Ply>,
    /// Each reply with the later node that meets it.
    pub replies: Vec<(Ply, usize)>,
}

impl Strategy {
    /// It must have a node.
    pub fn start(&self) -> Cursor<'_> {
        let node = &self.nodes[0];
        Cursor { nodes: &self.nodes, node: Some(node), run: &node.play }
    }
}

/// How far one game has got in a strategy.
#[derive(Clone)]
pub struct Cursor<'a> {
    nodes: &'a [Node],
    /// `None` once a reply was not listed.
    node: Option<&'a Node>,
    run: &'a [Ply],
}

impl<'a> Cursor<'a> {
    /// The winner's next move, if the strategy gives one.
    pub fn next_move(&mut self) -> Option<Ply> {
        self.run.split_off_first().copied()
    }

    /// The node whose choice the loser has now, if it is to move.
    pub fn choice(&self) -> Option<&'a Node> {
        self.node.filter(|_| self.run.is_empty())
    }

    pub fn reply(&mut self, reply: Ply) {
        if let Some(node) = self.choice() {
            let listed = node.replies.iter().find(|&&(listed, _)| listed == reply);
            self.node = listed.map(|&(_, next)| &self.nodes[next]);
            self.run = self.node.map_or(&node.threat, |next| &next.play);
        }
    }
}

/// A [`Strategy`] with its cells as names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SavedStrategy {
    pub nodes: Vec<SavedNode>,
}

/// A [`Node`] with its cells as names, separated by blanks.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SavedNode {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub play: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub threat: String,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub replies: BTreeMap<String, usize>,
}

impl SavedStrategy {
    pub fn new(board: &Board, strategy: &Strategy) -> Self {
        let names =
            |plies: &[Ply]| plies.iter().map(|&ply| ply_name(board, ply)).collect::<Vec<_>>();
        let nodes = strategy.nodes.iter().map(|node| SavedNode {
            play: names(&node.play).join(" "),
            threat: names(&node.threat).join(" "),
            replies: node.replies.iter().map(|&(ply, next)| (ply_name(board, ply), next)).collect(),
        });
        Self { nodes: nodes.collect() }
    }
}
