use super::{Sign, Strategy, Tree};
use crate::model::{Cell, Kind, Position};

/// A piece of one kind on one cell.
pub type Feature = (Cell, Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// Every position that meets the goal differs from the start in the parity of one of
    /// `classes`, or outweighs the start in one of `pagodas`. No move changes whether the
    /// pieces in a class are odd or even in number.
    Invariants { classes: Vec<Vec<Feature>>, pagodas: Vec<Pagoda> },
    /// The goal is a permutation of the wrong sign.
    Sign(Sign),
    /// The goal's total leaves another remainder than the start's.
    Residue(Residue),
    /// Every line of play was tried. A saved answer may hold a certificate for that.
    Exhaustion,
    /// How the winner of a line race answers every defence.
    Strategy(Strategy),
    /// The same for any other game.
    Tree(Tree),
}

impl Proof {
    /// Programs match on these words, so a further sort of proof goes under the nearest of them.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Invariants { pagodas, .. } if pagodas.is_empty() => "parity",
            Self::Invariants { .. } => "pagoda",
            Self::Sign(_) | Self::Residue(_) => "parity",
            Self::Exhaustion => "exhaustion",
            Self::Strategy(_) | Self::Tree(_) => "strategy",
        }
    }

    /// What a proof by parity counts, unless that is pieces on some cells.
    pub fn invariant(&self) -> Option<&'static str> {
        match self {
            Self::Sign(_) => Some("sign"),
            Self::Residue(_) => Some("residue"),
            _ => None,
        }
    }
}

/// Weights whose total every move changes by a multiple of the modulus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Residue {
    pub modulus: u8,
    pub weights: Pagoda,
}

/// Weights whose total over the pieces on the board no move increases.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pagoda {
    /// Features that are not listed weigh nothing.
    pub weights: Vec<(Feature, i64)>,
}

impl Pagoda {
    pub fn total(&self, position: &Position) -> i128 {
        let present =
            self.weights.iter().filter(|&&((cell, kind), _)| position[cell] == Some(kind));
        present.map(|&(_, weight)| i128::from(weight)).sum()
    }
}
