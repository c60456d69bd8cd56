use serde::{Deserialize, Serialize};

use crate::model::Board;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {}

/// A [`Strategy`] with its cells as names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedStrategy {}

impl SavedStrategy {
    pub fn new(_board: &Board, _strategy: &Strategy) -> Self {
        Self {}
    }
}
