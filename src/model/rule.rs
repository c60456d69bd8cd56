use super::{Content, Direction, Kind};

/// A row of cells before and after a move, read along each of its directions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rule {
    /// Only `jump-capture` has no name.
    pub name: Option<String>,
    pub before: Vec<Content>,
    pub after: Vec<Content>,
    pub directions: Vec<Direction>,
}

impl Rule {
    pub fn jump_capture(peg: Kind, directions: Vec<Direction>) -> Self {
        let peg = Some(peg);
        Self { name: None, before: vec![peg, peg, None], after: vec![None, None, peg], directions }
    }

    pub fn is_jump_capture(&self) -> bool {
        self.name.is_none()
    }

    pub fn length(&self) -> usize {
        self.before.len()
    }

    /// What the rule does along `direction`, the same for any two readings that are one move.
    pub(super) fn effect(&self, direction: Direction) -> (Direction, Vec<(Content, Content)>) {
        let pairs = self.before.iter().copied().zip(self.after.iter().copied());
        if self.length() == 1 {
            (Direction::Right, pairs.collect())
        } else if direction.is_forward() {
            (direction, pairs.collect())
        } else {
            (direction.opposite(), pairs.rev().collect())
        }
    }
}
