//! A puzzle as a STRIPS task: a position is a set of features, and an operator tests and flips some.
//!
//! A feature is one kind of piece on one cell, or one shape of block at one place. Alike blocks share
//! their features, and whatever can never be, or never change, has none.

mod goal;
mod ground;
mod reach;
mod symmetry;

pub use goal::Goal;
pub use symmetry::{Images, Symmetry};

use reach::Reach;

use crate::answer::Stop;
use crate::model::{Cell, Counting, Kind, Move, Offset, Puzzle};
use crate::search::bits::Bits;
use crate::search::store::Store;
use crate::search::{Budget, Reservation};

pub const MAX_WORDS: usize = 16;

/// Stands for no operator, and is more than there can be.
pub const NO_OPERATOR: u16 = u16::MAX;

pub type Features = Bits<MAX_WORDS>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Feature {
    /// Of alike blocks, the first.
    pub kind: Kind,
    /// In reading order.
    pub cells: Vec<Cell>,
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
    /// It may name another of two alike blocks.
    pub played: Move,
    pub counting: Counting,
    pub stride: Offset,
    pub ends: [Cell; 2],
}

pub struct Task<'a> {
    pub puzzle: &'a Puzzle,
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

impl<'a> Task<'a> {
    /// `None` if no position shows that the goal is met, or there are too many features or operators.
    pub fn new(puzzle: &'a Puzzle, budget: &Budget) -> Result<Option<Self>, Stop> {
        let Some(condition) = puzzle.condition() else { return Ok(None) };
        let Some(reach) = Reach::new(puzzle, budget)? else { return Ok(None) };
        let Some(features) = reach.features() else { return Ok(None) };
        let mut covering = vec![Features::ZERO; puzzle.board().cell_count()];
        for (index, feature) in features.iter().enumerate() {
            feature.cells.iter().for_each(|cell| covering[cell.index()].set(index));
        }
        let start = (0..features.len()).filter(|&index| reach.is_at_start(&features[index]));
        let mut task = Self {
            puzzle,
            start: start.collect(),
            features,
            covering,
            goal: Goal::ANYTHING,
            operators: Vec::new(),
            labels: Vec::new(),
            links: Store::new(budget),
            link_ends: vec![0],
            reservation: budget.nothing_reserved(),
        };
        let Some(goal) = Goal::new(&task, condition, &reach) else { return Ok(None) };
        task.goal = goal;
        if !task.ground(&reach, budget)? {
            return Ok(None);
        }
        task.link(budget)?;
        Ok(Some(task))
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

    fn link(&mut self, budget: &Budget) -> Result<(), Stop> {
        let mut starting = vec![Vec::new(); self.covering.len()];
        for (index, label) in self.labels.iter().enumerate() {
            if label.counting.is_chain() {
                starting[label.ends[0].index()].push(index);
            }
        }
        for (one, label) in self.operators.iter().zip(&self.labels) {
            if label.counting.is_chain() {
                let after = one.need ^ one.flip;
                for &next in &starting[label.ends[1].index()] {
                    let other = &self.operators[next];
                    if !(after ^ other.need).meets(&(one.mask & other.mask))
                        && self.puzzle.continues(label.played, self.labels[next].played)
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

    /// The moves of a path of operators from the start, each with its own block and in its usual form.
    pub fn moves(&self, path: &[u16]) -> Vec<Move> {
        let (puzzle, mut position) = (self.puzzle, self.puzzle.position().clone());
        let next = |&operator: &u16| {
            let Label { mut played, stride, .. } = self.labels[usize::from(operator)];
            if puzzle.rule(played).form.is_slide_block() {
                let rule = puzzle.action(played).rule;
                let own = puzzle.actions().iter().position(|action| {
                    (action.rule, action.stride) == (rule, stride)
                        && action.effects[0].needs.contains(position[played.cell])
                });
                played.action = own.expect("alike blocks have the same actions");
            }
            if !puzzle.is_literal() {
                played = puzzle.usual_form(&position, played);
            }
            puzzle.apply(&mut position, played);
            played
        };
        path.iter().map(next).collect()
    }
}
