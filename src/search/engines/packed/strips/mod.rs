//! A task in the STRIPS form: a position is a set of features, and an operator tests and flips some.
//!
//! A feature is one kind of piece on one cell, or one shape of block at one place. Alike blocks share
//! their features, and whatever can never be, or never change, has none.

mod goal;
mod operators;
mod symmetry;

pub use goal::Goal;
pub use symmetry::{Images, Symmetry};

use crate::answer::Stop;
use crate::model::{Cell, Contents, Counting, Kind, Offset, Position};
use crate::search::base::bits::Bits;
use crate::search::base::{Budget, Reservation, Store};
use crate::search::task::{Placement, Task};

pub const MAX_WORDS: usize = 16;

pub type Features = Bits<MAX_WORDS>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Feature {
    /// What it puts on its anchor, and on its other cells.
    pub kind: Kind,
    body: Kind,
    anchor: Cell,
    /// In reading order.
    pub cells: Vec<Cell>,
    /// That of a block.
    family: Option<usize>,
}

/// It applies where the features in `mask` are just those in `need`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Operator<const N: usize> {
    pub mask: Bits<N>,
    pub need: Bits<N>,
    pub flip: Bits<N>,
}

/// The move that an operator stands for, and how it counts.
#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// The task's.
    operator: usize,
    pub counting: Counting,
    pub stride: Offset,
    pub ends: [Cell; 2],
}

pub struct Strips<'a> {
    pub task: &'a Task<'a>,
    pub features: Vec<Feature>,
    /// For each cell, the features that lie on it.
    pub covering: Vec<Features>,
    pub start: Features,
    pub goal: Goal<MAX_WORDS>,
    pub operators: Vec<Operator<MAX_WORDS>>,
    pub labels: Vec<Label>,
    /// The operators that can be the next link of a chain: one run for each operator.
    links: Store<u16>,
    link_ends: Vec<usize>,
    pub has_straight_chains: bool,
    reservation: Reservation,
}

impl<const N: usize> Operator<N> {
    #[inline(always)]
    pub fn applies(&self, state: Bits<N>) -> bool {
        state & self.mask == self.need
    }

    #[inline(always)]
    pub fn forbidden(&self) -> Bits<N> {
        self.mask ^ self.need
    }

    pub fn removed(&self) -> Bits<N> {
        self.flip & self.need
    }

    pub fn added(&self) -> Bits<N> {
        self.flip & !self.need
    }

    pub fn reversed(&self) -> Self {
        Self { need: self.need ^ self.flip, ..*self }
    }

    pub fn map<const M: usize>(&self, convert: impl Fn(&Bits<N>) -> Bits<M>) -> Operator<M> {
        Operator { mask: convert(&self.mask), need: convert(&self.need), flip: convert(&self.flip) }
    }
}

impl Label {
    pub fn cost(&self) -> u16 {
        u16::from(self.counting != Counting::Free)
    }
}

impl<'a> Strips<'a> {
    /// `None` if its goal is of another kind, or there are too many features or operators.
    pub fn new(task: &'a Task, budget: &Budget) -> Result<Option<Self>, Stop> {
        let (Some(condition), Some(features)) = (task.condition(), features(task)) else {
            return Ok(None);
        };
        let mut covering = vec![Features::ZERO; task.board.cell_count()];
        for (index, feature) in features.iter().enumerate() {
            feature.cells.iter().for_each(|cell| covering[cell.index()].set(index));
        }
        let mut strips = Self {
            task,
            start: Features::ZERO,
            features,
            covering,
            goal: Goal::ANYTHING,
            operators: Vec::new(),
            labels: Vec::new(),
            links: Store::new(budget),
            link_ends: vec![0],
            has_straight_chains: task
                .operators
                .iter()
                .any(|own| own.counting == Counting::StraightChain),
            reservation: budget.nothing_reserved(),
        };
        strips.start = strips.state(&task.start);
        strips.goal = Goal::new(&strips, condition);
        if !strips.add_operators(budget)? {
            return Ok(None);
        }
        strips.link(budget)?;
        Ok(Some(strips))
    }

    pub fn state(&self, position: &Position) -> Features {
        let is_there = |&index: &usize| {
            let own = &self.features[index];
            own.cells.iter().all(|&cell| position[cell] == Some(own.shows(cell)))
        };
        (0..self.features.len()).filter(is_there).collect()
    }

    /// The task's operators for a path of these.
    pub fn in_task(&self, path: &[usize]) -> Vec<usize> {
        path.iter().map(|&own| self.labels[own].operator).collect()
    }

    /// Whether a cell always holds the same piece, and that no block, or none.
    fn is_fixed(&self, cell: Cell) -> bool {
        self.covering[cell.index()].is_zero()
    }

    pub fn of_kind(&self, kind: Kind) -> Features {
        (0..self.features.len()).filter(|&index| self.features[index].kind == kind).collect()
    }

    pub fn has_chains(&self) -> bool {
        !self.links.is_empty()
    }

    /// The operators that continue the chain of this one, where they apply.
    pub fn links(&self, operator: usize) -> &[u16] {
        &self.links[self.link_ends[operator]..self.link_ends[operator + 1]]
    }

    /// Whether a link only takes the one before it back, so that no chain needs it.
    pub fn goes_back(&self, link: usize, next: usize) -> bool {
        // A way back could turn a straight chain round.
        !self.has_straight_chains
            && self.labels[next].ends[1] == self.labels[link].ends[0]
            && self.operators[next].flip == self.operators[link].flip
    }

    fn link(&mut self, budget: &Budget) -> Result<(), Stop> {
        let mut starting = vec![Vec::new(); self.covering.len()];
        for (index, label) in self.labels.iter().enumerate() {
            if label.counting.is_chain() {
                starting[label.ends[0].index()].push(index);
            }
        }
        for (one, label) in self.operators.iter().zip(&self.labels) {
            if label.counting.is_chain() {
                let (after, own) = (one.need ^ one.flip, &self.task.operators[label.operator]);
                for &next in &starting[label.ends[1].index()] {
                    let other = &self.operators[next];
                    if !(after ^ other.need).meets(&(one.mask & other.mask))
                        && own.is_continued_by(&self.task.operators[self.labels[next].operator])
                    {
                        self.links.push(next as u16)?;
                    }
                }
                budget.spend(0)?;
            }
            self.link_ends.push(self.links.len());
        }
        Ok(())
    }
}

impl Feature {
    fn shows(&self, cell: Cell) -> Kind {
        if cell == self.anchor { self.kind } else { self.body }
    }
}

/// In the order of their cells. `None` if there are too many.
fn features(task: &Task) -> Option<Vec<Feature>> {
    let blocks: Contents = task.blocks.iter().flat_map(|block| [block.head, block.body]).collect();
    let loose = task.open_cells().flat_map(|anchor| {
        let kinds = (task.held[anchor.index()] - blocks).kinds();
        kinds.map(move |kind| Feature {
            kind,
            body: kind,
            anchor,
            cells: vec![anchor],
            family: None,
        })
    });
    let placed = task.blocks.iter().flat_map(|block| {
        block.placements.iter().map(|&Placement { anchor, ref cells }| {
            let (cells, family) = (cells.clone(), Some(block.family));
            Feature { kind: block.head, body: block.body, anchor, cells, family }
        })
    });
    let mut features: Vec<_> = loose.chain(placed).take(Features::SIZE + 1).collect();
    features.sort_by_key(|feature| feature.cells[0]);
    (features.len() <= Features::SIZE).then_some(features)
}
