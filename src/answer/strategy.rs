//! How the winner of a two-player game meets every defence.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::{Board, Cell};

/// Play starts at the first node. A game that is over already has none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Strategy {
    pub nodes: Vec<Node>,
}

/// A stretch of forced play, and the loser's choice at its end. Several positions may share one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node {
    /// The winner's stones. Each but the last makes a four, whose block goes without saying.
    pub play: Vec<Cell>,
    /// The fours that win against every reply that is not listed.
    pub threat: Vec<Cell>,
    /// Each reply with the later node that meets it.
    pub replies: Vec<(Cell, usize)>,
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
        let nodes = strategy.nodes.iter().map(|node| SavedNode {
            play: board.names(&node.play).join(" "),
            threat: board.names(&node.threat).join(" "),
            replies: node.replies.iter().map(|&(cell, next)| (board.name(cell), next)).collect(),
        });
        Self { nodes: nodes.collect() }
    }
}
