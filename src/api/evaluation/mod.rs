mod document;

use std::sync::Arc;

use serde::{Serialize, Serializer};

pub(super) use document::Document;

use super::{Aside, Puzzle};
use crate::model::{self, Side, Status};
use crate::render::describe;
use crate::render::text::{ban_sign, position};

/// What can be said of a position without a search. Cells are in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evaluation {
    /// Whether the game goes on, and if not, how it ended.
    pub status: Status,
    /// The side to move, if there are two players.
    pub turn: Option<Side>,
    /// Each single jump, or each stone, that can be played. A forbidden stone can, and loses.
    pub legal_moves: Vec<String>,
    /// The cells of each winning line.
    pub lines: Vec<Vec<String>>,
    /// The cells forbidden to the side that has bans; if both have, to the side to move.
    pub forbidden: Vec<String>,
    /// The ban on each of those.
    pub bans: Vec<Ban>,
    /// The cell of the forbidden stone that ended the game.
    pub foul: Option<String>,
    model: Aside<Arc<model::Puzzle>>,
}

/// Why a cell is forbidden.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ban {
    /// `overline`, `double-four` or `double-three`.
    pub name: &'static str,
    /// What marks it on a board: `6+`, `44` or `33`.
    pub sign: &'static str,
}

impl Puzzle {
    /// Judges the current position without a search.
    ///
    /// ```
    /// let evaluation = pegstone::Puzzle::bundled("english").unwrap().evaluate();
    /// assert_eq!(evaluation.headline(), "In play, with 32 pegs and 4 legal moves.");
    /// assert_eq!(serde_json::to_value(&evaluation).unwrap()["pegs_left"], 32);
    /// ```
    #[must_use]
    pub fn evaluate(&self) -> Evaluation {
        let model = &self.model;
        let (board, position) = (model.board(), model.position());
        let forbidden = model.forbidden_cells(position).into_iter();
        let (forbidden, bans) = forbidden
            .map(|(cell, ban)| (board.name(cell), Ban { name: ban.name(), sign: ban_sign(ban) }))
            .unzip();
        Evaluation {
            status: model.status(position),
            turn: self.has_two_players().then_some(position.turn),
            legal_moves: model.legal_texts(position),
            lines: model.lines(position).iter().map(|line| board.names(line)).collect(),
            forbidden,
            bans,
            foul: position.foul.map(|foul| board.name(foul.cell)),
            model: Aside(Arc::clone(model)),
        }
    }
}

impl Evaluation {
    /// How the game stands, in a sentence.
    #[must_use]
    pub fn headline(&self) -> String {
        describe::status(&self.model, self.model.position())
    }

    fn styled(&self) -> String {
        position::evaluation(&self.model, self.model.position())
    }
}

display_styled!(Evaluation);

impl Serialize for Evaluation {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        Document::new(&self.model, self.model.position()).serialize(out)
    }
}
