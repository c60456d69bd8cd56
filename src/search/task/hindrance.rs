//! What keeps a faster method out, in an author's words.

use super::{Operator, Task};
use crate::model::{Counting, Manner};

/// A clause, such as "the rule `warp` lets positions repeat".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hindrance(pub String);

impl From<&str> for Hindrance {
    fn from(clause: &str) -> Self {
        Self(clause.to_owned())
    }
}

impl Task<'_> {
    /// `does` is what the rule of this operator does.
    pub fn blame(&self, operator: &Operator, does: &str) -> Hindrance {
        Hindrance(format!("the rule `{}` {does}", self.puzzle.rule(operator.moves[0]).name()))
    }

    /// Blames the first operator that fails a test.
    pub fn require(
        &self,
        test: impl Fn(&Operator) -> bool,
        or_else_it: &str,
    ) -> Result<(), Hindrance> {
        let failing = self.operators.iter().find(|operator| !test(operator));
        failing.map_or(Ok(()), |operator| Err(self.blame(operator, or_else_it)))
    }

    /// Blames the first operator that is free, or a link of a chain.
    pub fn counts_each_step(&self) -> Result<(), Hindrance> {
        self.require(|own| own.counting == Counting::Single, "does not count as one move")
    }

    /// Blames what gives a turn several parts, or lets it go on by itself.
    pub(super) fn single_steps(&self) -> Result<(), Hindrance> {
        if !self.puzzle.has_parts() {
            return Ok(());
        }
        self.require(|own| own.manner != Manner::Forced, "forces a chain to go on")?;
        self.require(|own| own.manner == Manner::Usual, "repeats within one move")?;
        let joins_links = self.tells_by_outcome() && self.has_chains();
        let is_single = self.schedule.is_any_one() && !joins_links;
        is_single.then_some(()).ok_or("`each turn` makes a move of several parts".into())
    }

    /// What keeps it from having [plain turns](Self::has_plain_turns).
    pub fn plain_turns(&self) -> Result<(), Hindrance> {
        self.single_steps()?;
        if self.nevers.iter().any(|patterns| !patterns.is_empty()) {
            Err("`never` bans some moves".into())
        } else if !self.supplies.is_empty() {
            Err("`supply` bans some moves".into())
        } else if self.may_pass() {
            Err("`goal most stones` lets a side pass".into())
        } else {
            Ok(())
        }
    }
}
