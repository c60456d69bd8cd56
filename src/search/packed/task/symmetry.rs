//! The turns and reflections of the board under which a task stays the same.

use rustc_hash::FxHashMap;

use super::{Features, Task};
use crate::answer::Stop;
use crate::model;
use crate::search::Budget;
use crate::search::bits::Bits;

/// The image of each feature and of each operator.
pub struct Symmetry {
    pub features: Images,
    pub operators: Vec<u16>,
}

/// A permutation of bits.
pub struct Images(pub Vec<u16>);

impl Images {
    #[inline(always)]
    pub fn of<const N: usize>(&self, set: Bits<N>) -> Bits<N> {
        let mut image = Bits::ZERO;
        for bit in set.ones() {
            image.set(self.0[bit].into());
        }
        image
    }
}

impl Task<'_> {
    /// Those that leave `kept` as it is, without the identity. With it they are a group.
    pub fn symmetries(&self, kept: Features, budget: &Budget) -> Result<Vec<Symmetry>, Stop> {
        let keeps = |images: &Images| {
            let mut goal = self.goal.map(|set| images.of(*set));
            goal.clauses.sort_unstable();
            goal == self.goal && images.of(kept) == kept
        };
        let turns = self.puzzle.board().symmetries();
        let likely = turns.iter().skip(1).filter_map(|turn| self.images(turn)).filter(keeps);
        let mut likely = likely.peekable();
        let mut numbers = FxHashMap::default();
        if likely.peek().is_some() {
            let keys = self.operators.iter().zip(self.labels.iter().map(|label| label.counting));
            numbers.extend(keys.zip(0_u16..));
        }
        // Two operators that are the same would have no distinct images.
        if numbers.len() < self.operators.len() {
            return Ok(Vec::new());
        }
        let mut symmetries = Vec::new();
        for features in likely {
            budget.spend(0)?;
            let images = self.operators.iter().zip(&self.labels).map(|(operator, label)| {
                numbers.get(&(&operator.map(|set| features.of(*set)), label.counting)).copied()
            });
            let operators = images.collect::<Option<Vec<_>>>();
            if let Some(operators) = operators.filter(|images| self.keeps_links(images)) {
                symmetries.push(Symmetry { features, operators });
            }
        }
        Ok(symmetries)
    }

    fn images(&self, turn: &model::Symmetry) -> Option<Images> {
        let name = |index: usize| &self.puzzle.piece(self.features[index].kind).name;
        let images = self.features.iter().enumerate().map(|(own, feature)| {
            let mut cells: Vec<_> = feature.cells.iter().map(|&cell| turn.cell(cell)).collect();
            cells.sort_unstable();
            // A block that is turned has another shape, and so is of another kind.
            let is_block = self.puzzle.piece(feature.kind).is_block;
            let is_like = |other: usize| {
                self.features[other].kind == feature.kind || (is_block && name(other) == name(own))
            };
            let mut there = self.covering[cells[0].index()].ones();
            there.find(|&other| self.features[other].cells == cells && is_like(other))
        });
        images.map(|image| Some(image? as u16)).collect::<Option<_>>().map(Images)
    }

    fn keeps_links(&self, images: &[u16]) -> bool {
        images.iter().enumerate().all(|(own, &image)| {
            let (own, its) = (self.links(own), self.links(image.into()));
            own.len() == its.len()
                && own.iter().all(|&next| its.binary_search(&images[usize::from(next)]).is_ok())
        })
    }
}
