//! Operators that can make the same change at once. Mostly the model counts them as one move.

use super::{Operator, Task};
use crate::answer::Stop;
use crate::model::{Cell, Counting, Effect};
use crate::search::base::{Budget, Meter};

impl Operator {
    /// Whether some position holds all that both need.
    pub(super) fn may_apply_with(&self, other: &Self) -> bool {
        self.effects.iter().all(|effect| effect.needs.meets(other.needs(effect.at)))
    }

    /// Whether the two are different moves even where they make the same change.
    pub(super) fn is_told_from(&self, other: &Self) -> bool {
        self.named_cells.zip(other.named_cells).is_some_and(|(own, other)| own != other)
            || (self.is_named_by_its_place && self.moves[0].action == other.moves[0].action)
    }

    /// Whether no list of moves gets longer by counting it as `other`.
    pub(super) fn is_no_cheaper_than(&self, other: &Self) -> bool {
        match (self.counting, other.counting) {
            (Counting::Single, _) | (Counting::Free, Counting::Free) => true,
            (Counting::Chain, Counting::Chain)
            | (Counting::StraightChain, Counting::Chain | Counting::StraightChain) => {
                self.ends == other.ends && self.stride == other.stride
            }
            _ => false,
        }
    }

    /// Where the two make the same change: whether that is listed as `other` alone.
    pub fn gives_way_to(&self, other: &Self) -> bool {
        let rank = |own: &Self| (own.moves[0].action, own.moves[0].cell);
        (self.part, self.manner) == (other.part, other.manner)
            && rank(other) < rank(self)
            && !self.is_told_from(other)
            && self.is_no_cheaper_than(other)
    }

    fn may_change_like(&self, other: &Self) -> bool {
        let follows = |one: &Self, other: &Self| {
            let is_matched = |own: &Effect<Cell>| {
                let its = other.writes().find(|its| its.at == own.at);
                its.is_some_and(|its| other.results(its).meets(one.results(own)))
            };
            one.writes().filter(|own| one.surely_changes(own)).all(is_matched)
        };
        self.side == other.side
            && follows(self, other)
            && follows(other, self)
            && self.may_apply_with(other)
    }
}

impl Task<'_> {
    /// Two operators that may apply at once and yet be one move. Without any, an engine that counts
    /// operators counts moves.
    pub fn twins(&self, budget: &Budget) -> Result<Option<[usize; 2]>, Stop> {
        if let Some(&known) = self.twins.get() {
            return Ok(known);
        }
        let is_one_move = |one: &Operator, other: &Operator| !one.is_told_from(other);
        let found = find(&self.operators, self.held.len(), is_one_move, &mut Meter::new(budget))?;
        Ok(*self.twins.get_or_init(|| found))
    }
}

/// A pair that passes `test`, and may make the same change.
pub(super) fn find(
    operators: &[Operator],
    cells: usize,
    test: fn(&Operator, &Operator) -> bool,
    meter: &mut Meter,
) -> Result<Option<[usize; 2]>, Stop> {
    let mut writing = vec![Vec::<usize>::new(); cells];
    // Of the cells that each surely changes, and of all that it writes: a quick test of a pair.
    let mut signs = Vec::<[u64; 2]>::with_capacity(operators.len());
    for (index, own) in operators.iter().enumerate() {
        let [changed, written] = own.writes().fold([0, 0], |[changed, written], effect| {
            let bit = 1 << (effect.at.index() % 64);
            [changed | if own.surely_changes(effect) { bit } else { 0 }, written | bit]
        });
        signs.push([changed, written]);
        let sure = own.writes().find(|effect| own.surely_changes(effect));
        for effect in own.writes().filter(|effect| sure.is_none_or(|sure| sure.at == effect.at)) {
            let earlier = &writing[effect.at.index()];
            meter.work(8 * earlier.len())?;
            let is_twin = |&&other: &&usize| {
                changed & !signs[other][1] | signs[other][0] & !written == 0
                    && test(own, &operators[other])
                    && own.may_change_like(&operators[other])
            };
            if let Some(&twin) = earlier.iter().find(is_twin) {
                return Ok(Some([twin, index]));
            }
        }
        own.writes().for_each(|effect| writing[effect.at.index()].push(index));
    }
    Ok(None)
}
