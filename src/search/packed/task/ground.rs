//! Spells a move out as operators: one for each choice of what its letters match.

use super::{Features, Label, MAX_WORDS, NO_OPERATOR, Operator, Reach, Task};
use crate::answer::Stop;
use crate::model::{Cell, Content, Contents, Effect, Kind, Move, Write};
use crate::search::Budget;

/// How many choices may be tried, since some give no operator.
const MAX_CHOICES: usize = 1 << 18;

/// What a cell holds, and the feature that says so. An empty or a fixed cell has none.
type Choice = (Content, Option<usize>);

/// An effect, and all that its cell may hold.
type Open = (Effect<Cell>, Vec<Choice>);

impl Task<'_> {
    /// False if there are too many operators.
    pub(super) fn ground(&mut self, reach: &Reach, budget: &Budget) -> Result<bool, Stop> {
        let mut tried = 0_usize;
        for &played in &reach.moves {
            if let Some(kind) = reach.slider(played) {
                self.add(&self.slide(played, kind), played)?;
            } else {
                let (forbid, open) = self.choices(played, reach);
                let sizes = open.iter().map(|(_, choices)| choices.len());
                let count = sizes.fold(1, usize::saturating_mul);
                tried = tried.saturating_add(count);
                if tried > MAX_CHOICES {
                    return Ok(false);
                }
                for number in 0..count {
                    if let Some(operator) = self.chosen(forbid, &open, number) {
                        self.add(&operator, played)?;
                    }
                    if self.operators.len() >= usize::from(NO_OPERATOR) {
                        return Ok(false);
                    }
                }
            }
            if self.operators.len() >= usize::from(NO_OPERATOR) {
                return Ok(false);
            }
            budget.spend(0)?;
        }
        Ok(true)
    }

    fn add(&mut self, operator: &Operator<MAX_WORDS>, played: Move) -> Result<(), Stop> {
        if self.operators.len().is_multiple_of(64) {
            // The vectors grow by doubling, and a search keeps a narrower copy.
            let each = 3 * (size_of_val(operator) + size_of::<Label>());
            self.reservation.resize(self.operators.len() * each)?;
        }
        let (action, ends) = (self.puzzle.action(played), self.puzzle.ends(played));
        self.operators.push(*operator);
        self.labels.push(Label { played, counting: action.counting, stride: action.stride, ends });
        Ok(())
    }

    /// The feature of this kind whose first cell this is.
    fn feature(&self, cell: Cell, kind: Kind) -> Features {
        let is_it = |&index: &usize| {
            (self.features[index].kind, self.features[index].cells[0]) == (kind, cell)
        };
        self.covering[cell.index()].ones().filter(is_it).collect()
    }

    /// The features that put one of these contents on a cell.
    pub(super) fn showing(&self, cell: Cell, contents: Contents) -> Features {
        let shows = |&index: &usize| contents.contains(Some(self.features[index].kind));
        self.covering[cell.index()].ones().filter(shows).collect()
    }

    fn slide(&self, played: Move, kind: Kind) -> Operator<MAX_WORDS> {
        let [from, to] = self.puzzle.ends(played).map(|cell| self.feature(cell, kind));
        let cells = self.puzzle.effects(played).map(|effect| self.covering[effect.at.index()]);
        Operator { mask: cells.fold(from, |all, one| all | one), need: from, flip: from | to }
    }

    /// The features that a move forbids in any case, and the cells whose content must be chosen.
    fn choices(&self, played: Move, reach: &Reach) -> (Features, Vec<Open>) {
        let (mut forbid, mut open) = (Features::ZERO, Vec::new());
        for effect in self.puzzle.effects(played) {
            let (cell, held) = (effect.at, reach.held[effect.at.index()]);
            let is_only_seen = effect.write == Write::Keep
                && self.puzzle.effects(played).all(|other| other.write != Write::Carry(cell));
            if is_only_seen
                && (effect.needs.contains(None) || held - effect.needs == Contents::NONE)
            {
                forbid = forbid | self.showing(cell, held - effect.needs);
                continue;
            }
            let bare =
                (held & effect.needs).iter().filter(|own| own.is_none() || reach.is_fixed(cell));
            let shown = self.showing(cell, effect.needs).ones();
            let shown = shown.map(|index| (Some(self.features[index].kind), Some(index)));
            let choices = bare.map(|content| (content, None)).chain(shown).collect();
            open.push((effect, choices));
        }
        (forbid, open)
    }

    /// The operator for one of the choices, unless that contradicts itself or changes nothing.
    fn chosen(
        &self,
        mut forbid: Features,
        open: &[Open],
        number: usize,
    ) -> Option<Operator<MAX_WORDS>> {
        let picks = open.iter().scan(number, |rest, (effect, choices)| {
            let choice = choices[*rest % choices.len()];
            *rest /= choices.len();
            Some((effect, choice))
        });
        let (mut need, mut flip) = (Features::ZERO, Features::ZERO);
        for (effect, (before, feature)) in picks.clone() {
            let own: Features = feature.into_iter().collect();
            need = need | own;
            forbid = forbid | (self.covering[effect.at.index()] ^ own);
            let held = |source| picks.clone().find(|(other, _)| other.at == source)?.1.0;
            let after = effect.write.result(before, held);
            if after != before {
                flip =
                    flip | own | after.map_or(Features::ZERO, |new| self.feature(effect.at, new));
            }
        }
        let mask = need | forbid;
        (!flip.is_zero() && !need.meets(&forbid)).then_some(Operator { mask, need, flip })
    }
}
