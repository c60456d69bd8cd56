//! A puzzle as every engine sees it: laid on the board once, and simplified.
//!
//! Only cells, kinds, operators and endings are left. What can never happen is gone, what always
//! holds is not tested, a rule that was split is one again, and pieces that nothing tells apart are
//! one kind. So two spellings of a puzzle give one task. Its positions hold its own kinds:
//! [`Task::project`] leads there from the model, and [`Task::moves`] back.

mod blocks;
mod ending;
mod exact;
mod finite;
mod ground;
mod hindrance;
mod join;
mod kinds;
mod merge;
mod operator;
mod replay;
mod reverse;
pub mod symmetry;
mod twins;

use std::sync::OnceLock;

pub use blocks::{Block, Placement};
pub use ending::{Condition, Ending, Fact, Goal, Pattern, Test};
pub use exact::Exact;
pub use hindrance::Hindrance;
pub use operator::{Link, Operator};
pub use replay::END_OF_TURN;

use kinds::Kinds;

use super::base::{Budget, Meter};
use crate::answer::Stop;
use crate::model::{Board, Cell, Contents, Kind, Position, Puzzle, Schedule};

pub struct Task<'a> {
    puzzle: &'a Puzzle,
    kinds: Kinds,
    pub board: &'a Board,
    pub start: Position,
    /// What each cell may ever hold. A piece that is only ever in the way leaves its cell empty,
    /// and no operator uses that cell.
    pub held: Vec<Contents>,
    /// In the order in which a repetition tries them.
    pub operators: Vec<Operator>,
    /// How they make up a turn, by their [`part`](Operator::part). Parts that have none are left out.
    pub schedule: Schedule,
    pub blocks: Vec<Block>,
    /// In the order in which they are tested. One player has a [`goal`](Self::goal) instead.
    pub endings: Vec<Ending>,
    goal: Option<Goal>,
    /// By side: the patterns that must not fit after its turn.
    pub nevers: [Vec<Pattern>; 2],
    /// The most cells that may hold each of these kinds after a turn.
    pub supplies: Vec<(Kind, usize)>,
    /// It is played backwards.
    pub is_reversed: bool,
    twins: OnceLock<Option<[usize; 2]>>,
    _memory: Meter,
}

impl<'a> Task<'a> {
    /// For play from the puzzle's position.
    pub fn new(puzzle: &'a Puzzle, budget: &Budget) -> Result<Self, Stop> {
        Self::spanning(puzzle, puzzle.position().held(), budget)
    }

    /// The same with every kind kept apart, so that its positions are the model's but for alike blocks.
    pub fn unmerged(puzzle: &'a Puzzle, budget: &Budget) -> Result<Self, Stop> {
        ground::task(puzzle, puzzle.position().held(), false, &budget.for_all_positions())
    }

    /// Also for play from any position whose cells hold only these.
    pub fn spanning(
        puzzle: &'a Puzzle,
        mut held: Vec<Contents>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        held.iter_mut().zip(puzzle.position().held()).for_each(|(set, own)| *set = *set | own);
        let mut task = ground::task(puzzle, held, true, &budget.for_all_positions())?;
        merge::alike_kinds(&mut task, &budget.for_all_positions())?;
        Ok(task)
    }

    /// The model, for writing and checking an answer. No search may ask it about the rules.
    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// In a game for two, black's stone and white's are the first.
    pub fn kind_count(&self) -> usize {
        self.kinds.count
    }

    /// "Empty", and every kind.
    pub fn contents(&self) -> Contents {
        Contents::EMPTY | (0..self.kinds.count).map(Kind::new).collect()
    }

    /// Whether a cell always holds the same.
    pub fn is_fixed(&self, cell: Cell) -> bool {
        self.held[cell.index()].only().is_some()
    }

    /// `None` in a game for two.
    pub fn goal(&self) -> Option<&Goal> {
        self.goal.as_ref()
    }

    /// The goal of one player, if it says what the cells must hold.
    pub fn condition(&self) -> Option<&Condition> {
        match &self.goal {
            Some(Goal::Fact(Fact::Cells(condition))) => Some(condition),
            _ => None,
        }
    }

    pub fn has_two_players(&self) -> bool {
        self.goal.is_none()
    }

    /// Whether every operator that applies is a turn, or a link of a chain that may stop anywhere.
    pub fn has_plain_turns(&self) -> bool {
        self.plain_turns().is_ok()
    }

    /// Whether a turn may have several parts, or go on by itself.
    pub fn has_parts(&self) -> bool {
        self.single_steps().is_err()
    }

    /// Whether any two turns with one outcome are one move, whatever their cells and parts.
    pub fn tells_by_outcome(&self) -> bool {
        self.puzzle.setup().each_turn.is_some()
    }

    /// Whether turns with one outcome differ by the links with which they begin and end.
    pub fn has_loose_links(&self) -> bool {
        self.puzzle.has_loose_links()
    }

    /// The cells that do not always hold the same.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.board.cells().filter(|&cell| !self.is_fixed(cell))
    }

    pub fn has_chains(&self) -> bool {
        self.operators.iter().any(|operator| operator.counting.is_chain())
    }

    /// Whether turns only add pieces, or only take them, so that no line of play is long.
    pub fn is_one_way(&self) -> bool {
        let opening = || self.operators.iter().filter(|own| self.may_open(own));
        [1, -1].into_iter().any(|sign| {
            opening().all(|own| own.greatest_gain(&|_, held| sign * i64::from(held.is_some())) < 0)
        })
    }

    /// Whether play from this position of the model's is within the task.
    pub fn covers(&self, position: &Position) -> bool {
        self.kinds.held.iter().zip(position.contents()).all(|(set, &own)| set.contains(own))
    }

    /// A position of the model's, which the task must [cover](Self::covers), in the task's kinds.
    pub fn project(&self, position: &Position) -> Position {
        let mut own = position.clone();
        for (cell, kind) in position.pieces() {
            own[cell] = self.kinds.of(kind);
        }
        self.blocks.iter().for_each(|block| block.mark_bodies(position, &mut own));
        own
    }
}
