//! Goals and bans, in the task's kinds.

use super::blocks::Block;
use super::kinds::Kinds;
use crate::model::{self, Cell, Contents, Line, Placements, Position};

/// What each of some cells must hold, in reading order.
pub type Pattern = Vec<(Cell, Contents)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    Fact(Fact),
    /// As few of these kinds as possible are left.
    Fewest(Contents),
    /// No move is left, and as many of these as possible are.
    Most(Contents),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub test: Test,
    /// Whoever would have won by it loses.
    pub loses: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    /// By side: it wins if its fact holds. The mover's is tested first.
    Facts([Option<Fact>; 2]),
    Line(Line),
    /// The side to move has no turn, and the other wins.
    NoMove,
    /// Neither side has a turn, and the one with more cells of its kinds wins. Until then a side
    /// without a turn passes.
    Majority([Contents; 2]),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Cells(Condition),
    /// One of these fits.
    Anywhere(Vec<Pattern>),
    /// One group of these kinds has a cell in each of the terminals.
    Connects {
        kinds: Contents,
        terminals: Vec<Vec<Cell>>,
    },
}

/// What a position must be like, in every one of these ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Condition {
    /// For each cell. It may allow what the cell can never hold.
    pub allowed: Vec<Contents>,
    /// In each, some cell holds one of the pieces beside it.
    pub clauses: Vec<Vec<(Cell, Contents)>>,
    /// How many cells are not empty.
    pub occupied: Option<usize>,
}

impl Condition {
    pub(super) fn new(own: &model::Condition, kinds: &Kinds, blocks: &[Block]) -> Self {
        let image = |&(cell, set): &(Cell, Contents)| (cell, kinds.image_on(cell, set));
        let cells = (0..own.allowed.len()).map(Cell::new).zip(own.allowed.iter().copied());
        let allowed: Vec<_> = cells.map(|test| image(&test).1).collect();
        let one_of = (!own.one_of.is_empty()).then(|| own.one_of.iter().map(image).collect());
        let covered = own.blocks.iter().filter_map(|drawn| {
            let is_drawn = |block: &&Block| allowed[drawn[0].index()].contains(Some(block.head));
            let block = blocks.iter().find(is_drawn).filter(|block| block.head != block.body)?;
            let others = own.blocks.iter().filter(|&other| other != drawn).flatten();
            let places = block.placements.iter().filter(|place| {
                drawn.iter().all(|cell| place.cells.contains(cell))
                    && !others.clone().any(|cell| place.cells.contains(cell))
            });
            Some(places.map(|place| (place.anchor, block.head.into())).collect())
        });
        let clauses = one_of.into_iter().chain(covered).collect();
        Self { allowed, clauses, occupied: own.occupied }
    }

    pub fn holds(&self, position: &Position) -> bool {
        let is_there = |&(cell, wanted): &(Cell, Contents)| wanted.contains(position[cell]);
        self.allowed.iter().zip(position.contents()).all(|(set, &held)| set.contains(held))
            && self.clauses.iter().all(|clause| clause.iter().any(is_there))
            && self.occupied.is_none_or(|count| position.piece_count() == count)
    }

    /// False if it wants what some cell can never hold.
    pub fn may_hold(&self, held: &[Contents]) -> bool {
        let may_be = |&(cell, wanted): &(Cell, Contents)| wanted.meets(held[cell.index()]);
        self.allowed.iter().zip(held).all(|(allowed, &held)| allowed.meets(held))
            && self.clauses.iter().all(|clause| clause.iter().any(may_be))
    }
}

impl Fact {
    pub(super) fn new(own: &model::Fact, kinds: &Kinds, blocks: &[Block]) -> Self {
        match own {
            model::Fact::Cells(condition) => Self::Cells(Condition::new(condition, kinds, blocks)),
            model::Fact::Anywhere(placements) => Self::Anywhere(patterns(placements, kinds)),
            model::Fact::Connects(connection) => Self::Connects {
                kinds: kinds.image(connection.kinds),
                terminals: connection.terminals.clone(),
            },
        }
    }

    /// False if it wants what some cell can never hold.
    pub fn may_hold(&self, held: &[Contents]) -> bool {
        match self {
            Self::Cells(condition) => condition.may_hold(held),
            Self::Anywhere(patterns) => !patterns.is_empty(),
            Self::Connects { kinds, terminals } => terminals
                .iter()
                .all(|cells| cells.iter().any(|cell| held[cell.index()].meets(*kinds))),
        }
    }

    /// Every set of contents that it tells from the rest.
    pub(super) fn sets(&mut self) -> Vec<&mut Contents> {
        match self {
            Self::Cells(Condition { allowed, clauses, .. }) => {
                clauses.iter_mut().flatten().map(|test| &mut test.1).chain(allowed).collect()
            }
            Self::Anywhere(all) => all.iter_mut().flatten().map(|test| &mut test.1).collect(),
            Self::Connects { kinds, .. } => vec![kinds],
        }
    }
}

/// Those that may fit, without the tests that always hold.
pub(super) fn patterns(placements: &Placements, kinds: &Kinds) -> Vec<Pattern> {
    let narrowed = |tests: &[(Cell, Contents)]| {
        let open = tests.iter().filter(|(cell, set)| !kinds.held[cell.index()].is_within(*set));
        let mut own: Vec<_> = open.map(|&(cell, set)| (cell, kinds.narrowed(cell, set))).collect();
        own.sort_unstable();
        own.iter().all(|test| test.1 != Contents::NONE).then_some(own)
    };
    let mut all: Vec<_> = placements.iter().filter_map(narrowed).collect();
    all.sort_unstable();
    all.dedup();
    all
}
