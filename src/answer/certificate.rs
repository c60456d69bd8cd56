//! What a saved answer holds in place of a complete search.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Each part backs one claim.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Certificate {
    /// One player: there is no solution, or none that leaves a better number of pieces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unreachable: Option<Distances>,
    /// One player: no solution has fewer moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shortest: Option<Distances>,
    /// Two players: black has no win, or none of some kind.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against_black: Option<Defence>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against_white: Option<Defence>,
}

/// Lower bounds on the moves from a position to the goal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Distances {
    /// As in a proof by parity. They rule out part of the goal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub classes: Vec<BTreeMap<String, Vec<String>>>,
    /// Weights for pieces on cells, whose total one move can raise only so far.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub potentials: Vec<BTreeMap<String, Vec<(String, i64)>>>,
    /// Some cells, and bounds that hold whatever stands on the others.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pattern: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pattern_layers: Vec<Layer>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<Layer>,
    /// In place of all the others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equations: Option<Equations>,
}

/// Where moves only cycle cells: weights as for a residue, whose totals each move changes by a
/// fixed remainder.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Equations {
    pub modulus: u8,
    pub totals: Vec<BTreeMap<String, Vec<(String, i64)>>>,
}

/// Positions from which the goal takes at least so many moves, or else cannot be reached.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layer {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<u32>,
    /// Separated by blanks.
    pub positions: String,
}

/// The play that a win may use. Each kind includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Attack {
    Fours,
    Threats,
    #[default]
    All,
}

/// That the attacker has no win by such play, within so many plies if there is a limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NoWin {
    pub by: Attack,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plies: Option<u32>,
}

/// Positions, each with the attacker to move, among which the defender can keep the game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Defence {
    /// What holds at the start.
    pub claim: NoWin,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub held: Vec<Held>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blocked: Vec<Blocked>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub blockings: Vec<Blocking>,
    /// Each gives the new number of every cell of a [`Blocking`].
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub renamings: Vec<Vec<u8>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Held {
    pub claim: NoWin,
    pub positions: String,
}

/// A position of a line race in which the defender need only block.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blocked {
    pub position: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plies: Option<u32>,
    /// The cell that each bit of the guard stands for, from the lowest.
    pub cells: Vec<String>,
    pub guard: Guard,
}

/// Sets of cells, as bits, none of which the attacker can fill even though it moves first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Blocking {
    pub windows: Vec<u64>,
    /// Each is a cell to block, or 0, and the guard that then holds. It answers every stone on a
    /// cell that it does not need.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replies: Vec<(u64, Guard)>,
}

/// Pairs of cells, of which the defender takes one as soon as the attacker has the other; and a
/// blocking on further cells.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Guard {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub pairs: Vec<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blocking: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub renaming: Option<usize>,
}

impl NoWin {
    pub const BY_FOURS: Self = Self { by: Attack::Fours, plies: None };

    /// What is left to show after one more ply.
    #[must_use]
    pub fn next(self) -> Self {
        Self { plies: self.plies.map(|plies| plies.saturating_sub(1)), ..self }
    }

    pub fn implies(self, other: Self) -> bool {
        self.by >= other.by
            && self.plies.is_none_or(|own| other.plies.is_some_and(|its| its <= own))
    }

    /// The most turns that an attacker who is to move gets.
    pub fn turns(self) -> Option<usize> {
        self.plies.map(|plies| plies.div_ceil(2) as usize)
    }
}
