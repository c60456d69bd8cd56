//! The condition that solves a puzzle, in features.

use super::{Features, MAX_WORDS, Operator, Reach, Task};
use crate::model::{Condition, Contents};
use crate::search::bits::Bits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal<const N: usize> {
    pub need: Bits<N>,
    pub forbid: Bits<N>,
    /// One feature of each of these is there. An empty one makes the goal impossible.
    pub clauses: Vec<Bits<N>>,
    /// How many features are there.
    pub count: Option<u32>,
}

impl Goal<MAX_WORDS> {
    /// `None` if one block could cover two drawn ones, which clauses cannot rule out.
    pub(super) fn new(task: &Task, condition: &Condition, reach: &Reach) -> Option<Self> {
        let mut goal = Self::ANYTHING;
        for (cell, &allowed) in task.puzzle.board().cells().zip(&condition.allowed) {
            let unwanted = reach.held[cell.index()] - allowed;
            goal.forbid = goal.forbid | task.showing(cell, unwanted);
            if unwanted.contains(None) || (unwanted != Contents::NONE && reach.is_fixed(cell)) {
                goal.clauses.push(task.showing(cell, allowed));
            }
        }
        let is_sure = condition
            .one_of
            .iter()
            .any(|&(cell, wanted)| reach.is_fixed(cell) && wanted.meets(reach.held[cell.index()]));
        if !condition.one_of.is_empty() && !is_sure {
            let each = condition.one_of.iter().map(|&(cell, wanted)| task.showing(cell, wanted));
            goal.clauses.push(each.fold(Features::ZERO, |all, one| all | one));
        }
        let mut taken = Features::ZERO;
        for cells in &condition.blocks {
            let blocks = task.showing(cells[0], task.puzzle.blocks().kinds());
            let whole = cells.iter().fold(blocks, |all, cell| all & task.covering[cell.index()]);
            if taken.meets(&whole) {
                return None;
            }
            taken = taken | whole;
            goal.clauses.push(whole);
        }
        if let Some(occupied) = condition.occupied {
            // Only loose pieces come and go, and each is one feature on one cell.
            let count = occupied.saturating_add(task.start.count() as usize);
            let count = count.checked_sub(task.puzzle.position().piece_count());
            goal.count = Some(count.and_then(|count| count.try_into().ok()).unwrap_or(u32::MAX));
        }
        goal.simplify();
        Some(goal)
    }

    fn simplify(&mut self) {
        for clause in &mut self.clauses {
            *clause = *clause & !self.forbid;
            if clause.count() == 1 {
                self.need = self.need | *clause;
            }
        }
        self.clauses.retain(|clause| !clause.meets(&self.need));
        self.clauses.sort_unstable();
        self.clauses.dedup();
    }
}

impl<const N: usize> Goal<N> {
    pub const ANYTHING: Self =
        Self { need: Bits::ZERO, forbid: Bits::ZERO, clauses: Vec::new(), count: None };

    pub fn is_impossible(&self) -> bool {
        self.clauses.contains(&Bits::ZERO)
    }

    #[inline(always)]
    pub fn holds(&self, state: Bits<N>) -> bool {
        state & (self.need | self.forbid) == self.need
            && self.clauses.iter().all(|clause| clause.meets(&state))
            && self.count.is_none_or(|count| count == state.count())
    }

    /// In how many ways a state falls short.
    #[inline(always)]
    pub fn faults(&self, state: Bits<N>) -> u32 {
        let unmet = self.clauses.iter().filter(|clause| !clause.meets(&state)).count() as u32;
        let excess = self.count.map_or(0, |count| count.abs_diff(state.count()).min(1 << 10));
        ((state ^ self.need) & (self.need | self.forbid)).count() + unmet + excess
    }

    /// The most [faults](Self::faults) that an operator can mend.
    pub fn mended_by(&self, operator: &Operator<N>) -> u32 {
        let (removed, added) = (operator.removed(), operator.added());
        let is_mended = |clause: &&Bits<N>| clause.meets(&added) && !clause.meets(&operator.need);
        let excess = self.count.map_or(0, |_| added.count().abs_diff(removed.count()));
        let flipped = (added & self.need) | (removed & self.forbid);
        flipped.count() + self.clauses.iter().filter(is_mended).count() as u32 + excess
    }

    pub fn map<const M: usize>(&self, convert: impl Fn(&Bits<N>) -> Bits<M>) -> Goal<M> {
        Goal {
            need: convert(&self.need),
            forbid: convert(&self.forbid),
            clauses: self.clauses.iter().map(convert).collect(),
            count: self.count,
        }
    }
}
