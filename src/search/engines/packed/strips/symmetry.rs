//! The turns and reflections of the board under which a task stays the same.

use super::{Features, Strips};
use crate::answer::Stop;
use crate::model;
use crate::search::base::Budget;
use crate::search::base::bits::Bits;
use crate::search::task::symmetry;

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

impl Strips<'_> {
    /// Those that leave `kept` as it is, without the identity. With it they are a group.
    pub fn symmetries(&self, kept: Features, budget: &Budget) -> Result<Vec<Symmetry>, Stop> {
        let keeps = |images: &Images| {
            let mut goal = self.goal.map(|set| images.of(*set));
            goal.clauses.sort_unstable();
            goal == self.goal && images.of(kept) == kept
        };
        let turns = self.task.board.symmetries();
        let likely = turns.iter().filter_map(|turn| self.images(turn)).filter(keeps).collect();
        let image = |images: &Images, index: usize| {
            (self.operators[index].map(|set| images.of(*set)), self.labels[index].counting)
        };
        let found =
            symmetry::find(likely, self.operators.len(), image, budget)?.into_iter().skip(1);
        let symmetries = found.map(|(features, images)| Symmetry {
            features,
            operators: images.into_iter().map(|image| image as u16).collect(),
        });
        Ok(symmetries.filter(|own| self.keeps_links(&own.operators)).collect())
    }

    fn images(&self, turn: &model::Symmetry) -> Option<Images> {
        let images = self.features.iter().map(|feature| {
            let mut cells: Vec<_> = feature.cells.iter().map(|&cell| turn.cell(cell)).collect();
            cells.sort_unstable();
            // A block that is turned has another shape, and so is of another kind.
            let is_like = |other: usize| {
                let other = &self.features[other];
                other.kind == feature.kind
                    || (other.family.is_some() && other.family == feature.family)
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
