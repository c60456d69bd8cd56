//! How far a state is from the goal, if each piece had the board to itself.

use crate::answer::Stop;
use crate::search::base::bits::Bits;
use crate::search::base::{Budget, Reservation};
use crate::search::engines::packed::strips::{Features, Strips};

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Distances {
    /// For each feature that the goal needs, and then for each of its clauses: the features from
    /// which a piece can get there, with the moves that it takes, the nearest first.
    sources: Vec<Vec<[u16; 2]>>,
    needs: usize,
    /// No piece ever appears, so one that cannot come from a source cannot come.
    pub is_closed: bool,
    /// Each counted move carries just one piece by one operator.
    pub is_admissible: bool,
    /// The most faults that a counted move can mend, if there is a limit.
    pub pace: Option<u32>,
    /// No move is free.
    pub all_count: bool,
    /// Each move adds pieces, or each takes some away, so that no line of play is long.
    pub is_one_way: bool,
    _reservation: Reservation,
}

impl Distances {
    pub fn new(strips: &Strips, budget: &Budget) -> Result<Self, Stop> {
        let kind = |feature: usize| strips.features[feature].kind;
        let mut before = vec![Features::ZERO; strips.features.len()];
        let (mut is_closed, mut is_one_each) = (true, true);
        let mut pace = (!strips.has_chains()).then_some(1);
        for (index, (operator, label)) in strips.operators.iter().zip(&strips.labels).enumerate() {
            if let Some(most) = pace {
                let mended = strips.goal.mended_by(operator);
                pace = (label.cost() > 0 || mended == 0).then_some(most.max(mended));
            }
            if index % 256 == 255 {
                budget.spend(0)?;
            }
            for new in operator.added().ones() {
                let old: Features =
                    operator.removed().ones().filter(|&old| kind(old) == kind(new)).collect();
                before[new] = before[new] | old;
                is_closed &= !old.is_zero();
            }
            is_one_each &= operator.added().count() <= 1;
        }
        let ends = strips.goal.need.ones().map(Features::single);
        let ends: Vec<_> = ends.chain(strips.goal.clauses.iter().copied()).collect();
        let reservation = budget.reserve(ends.len() * before.len() * size_of::<[u16; 2]>())?;
        let sources = ends.into_iter().map(|mut layer| {
            let (mut seen, mut sources, mut distance) = (layer, Vec::new(), 0);
            while !layer.is_zero() {
                sources.extend(layer.ones().map(|feature| [feature as u16, distance]));
                layer = layer.ones().fold(Features::ZERO, |all, new| all | before[new]) & !seen;
                (seen, distance) = (seen | layer, distance + 1);
            }
            budget.spend(0).map(|()| sources)
        });
        let all_count = strips.labels.iter().all(|label| label.cost() == 1);
        Ok(Self {
            sources: sources.collect::<Result<_, _>>()?,
            needs: strips.goal.need.count() as usize,
            is_closed,
            is_admissible: is_closed && is_one_each && all_count && !strips.has_chains(),
            pace,
            all_count,
            is_one_way: strips.task.is_one_way(),
            _reservation: reservation,
        })
    }

    /// The distance of each part of the goal from the nearest piece that could meet it.
    #[inline(always)]
    pub fn each<const N: usize>(&self, state: Bits<N>) -> impl Iterator<Item = Option<u32>> {
        self.sources.iter().map(move |sources| {
            let nearest = sources.iter().find(|&&[feature, _]| state.get(feature.into()));
            nearest.map(|&[_, distance]| distance.into())
        })
    }

    /// Needed features take a piece each. Clauses may share theirs.
    #[inline(always)]
    pub fn bound<const N: usize>(&self, state: Bits<N>) -> Option<u32> {
        self.each(state).enumerate().try_fold(0, |bound, (index, distance)| {
            Some(if index < self.needs { bound + distance? } else { distance?.max(bound) })
        })
    }
}
