//! The engine for a few pieces with much room, of which each move takes one to an empty cell.
//!
//! A key is the pieces' cells, a byte each, by kind and then in rising order. A `trie` finds the
//! moves, and `distance` bounds what is left.
#![expect(clippy::inline_always, reason = "the steps of a hot loop")]
#![expect(clippy::cast_possible_truncation, reason = "there are at most 256 cells")]

mod distance;
#[cfg(test)]
mod tests;
mod trie;

use std::sync::Arc;

use distance::Distances;
use trie::{EMPTY, Tries};

use super::general::{Cursor, Machine};
use super::{Filter, Solver};
use crate::answer::{Answer, Stop};
use crate::model::{Cell, Counting, Kind, Position, Side};
use crate::search::base::best_first::{
    self, Children, Domain, NO_STEP, Rank, Space, Step, View, Waypoints,
};
use crate::search::base::{Budget, Meter, Question};
use crate::search::task::{Goal, Task};

const MAX_PIECES: usize = 16;
/// With fewer cells for each piece, or fewer in all, a bit for each is as short a key.
const ROOM: [usize; 2] = [5, 64];

pub struct Steps;

fn pieces(task: &Task, position: &Position) -> Vec<(Kind, Cell)> {
    let moving = position.pieces().filter(|&(cell, _)| !task.is_fixed(cell));
    let mut pieces: Vec<_> = moving.map(|(cell, kind)| (kind, cell)).collect();
    pieces.sort_unstable();
    pieces
}

impl Solver for Steps {
    fn name(&self) -> &'static str {
        "steps"
    }

    fn suits(&self, task: &Task) -> bool {
        let (count, cells) = (pieces(task, &task.start).len(), task.board.cell_count());
        // No other engine has a bound for a goal that may stand anywhere.
        let is_roomy = cells > (ROOM[0] * count).max(ROOM[1]) || task.condition().is_none();
        matches!(task.goal(), Some(Goal::Fact(_)))
            && (1..=MAX_PIECES).contains(&count)
            && cells <= 256
            && is_roomy
            && task.blocks.is_empty()
            && task.has_plain_turns()
            && task
                .operators
                .iter()
                .all(|own| own.counting == Counting::Single && own.step().is_some())
    }

    fn solve(
        &self,
        task: &Task,
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Answer>, Stop> {
        let replay = |path: &[usize]| task.counted_moves(path);
        best_first::solve(&mut Pieces::new(task, budget)?, question, &replay, budget).map(Some)
    }

    fn waypoints<'a>(
        &self,
        task: &'a Task,
        moves: u32,
        budget: &Budget,
    ) -> Result<Option<Filter<'a>>, Stop> {
        let mut waypoints = Waypoints::new(&Pieces::new(task, budget)?, moves, budget)?;
        Ok(Some(Box::new(move |position| waypoints.contains(&key(task, position)))))
    }
}

fn key(task: &Task, position: &Position) -> Vec<u64> {
    let pieces = pieces(task, position);
    let mut key = vec![0; pieces.len().div_ceil(8)];
    let cells: &mut [u8] = bytemuck::cast_slice_mut(&mut key);
    cells.iter_mut().zip(pieces).for_each(|(own, (_, cell))| *own = cell.index() as u8);
    key
}

struct Pieces {
    machine: Arc<Machine>,
    kinds: Vec<Kind>,
    start: Vec<u64>,
    tries: Tries,
    distances: Distances,
    _memory: Meter,
}

impl Pieces {
    fn new(task: &Task, budget: &Budget) -> Result<Self, Stop> {
        let kinds: Vec<_> = pieces(task, &task.start).into_iter().map(|own| own.0).collect();
        let mut meter = Meter::new(budget);
        Ok(Self {
            machine: Arc::new(Machine::new(task, budget)?),
            distances: Distances::new(task, &kinds, budget)?,
            tries: Tries::new(task, &kinds, &mut meter)?,
            kinds,
            start: key(task, &task.start),
            _memory: meter,
        })
    }
}

impl Domain for Pieces {
    fn space(&self, _: View) -> Box<dyn Space + '_> {
        let (cursor, board) = (Cursor::new(&self.machine, None), [EMPTY; 256]);
        Box::new(Expansion { pieces: self, cursor, board })
    }

    fn quick_try(&self) -> u64 {
        1 << 21
    }
}

struct Expansion<'a> {
    pieces: &'a Pieces,
    cursor: Cursor,
    /// Empty between expansions.
    board: [u32; 256],
}

impl Expansion<'_> {
    #[cold]
    fn is_goal(&mut self, cells: &[u8]) -> bool {
        let Pieces { machine, kinds, .. } = self.pieces;
        let mut packed = vec![0; machine.layout.words];
        for (&cell, kind) in cells.iter().zip(kinds) {
            let (word, bits) = machine.layout.code(cell.into(), kind.index() + 1);
            packed[word] |= bits;
        }
        self.cursor.load(&packed);
        self.cursor.winner(Side::White).is_some()
    }

    /// Adds the children, and tells `note` the operator of each.
    #[inline(always)]
    fn add(&mut self, key: &[u64], children: &mut Children, mut note: impl FnMut(u32)) {
        let Pieces { kinds, tries, .. } = self.pieces;
        let cells: &[u8] = &bytemuck::cast_slice(key)[..kinds.len()];
        for (piece, &cell) in cells.iter().enumerate() {
            self.board[usize::from(cell)] = 1 << piece;
        }
        for (piece, &from) in cells.iter().enumerate() {
            tries.for_each(from, &self.board, |operator, to| {
                let (first, mut place) = (children.keys.len(), piece);
                children.keys.extend(key.iter().copied());
                children.steps.push(Step { cost: 1, last: NO_STEP });
                let child: &mut [u8] = bytemuck::cast_slice_mut(&mut children.keys[first..]);
                while place > 0 && kinds[place - 1] == kinds[place] && cells[place - 1] > to {
                    (child[place], place) = (cells[place - 1], place - 1);
                }
                while to > from
                    && kinds.get(place + 1) == Some(&kinds[place])
                    && cells[place + 1] < to
                {
                    (child[place], place) = (cells[place + 1], place + 1);
                }
                child[place] = to;
                note(operator);
            });
        }
        for &cell in cells {
            self.board[usize::from(cell)] = EMPTY;
        }
    }
}

impl Space for Expansion<'_> {
    fn words(&self) -> usize {
        self.pieces.start.len()
    }

    fn starts(&mut self, children: &mut Children) {
        children.start_at(&self.pieces.start);
    }

    fn expand(
        &mut self,
        key: &[u64],
        _: u16,
        children: &mut Children,
    ) -> Result<Option<u32>, Stop> {
        if self.bound(key, NO_STEP) == Some(0) && self.is_goal(bytemuck::cast_slice(key)) {
            return Ok(Some(0));
        }
        self.add(key, children, drop);
        Ok(None)
    }

    fn bound(&mut self, key: &[u64], _: u16) -> Option<u32> {
        self.pieces.distances.bound(bytemuck::cast_slice(key))
    }

    fn rank(&mut self, key: &[u64], last: u16) -> Option<Rank> {
        const WEIGHT: u32 = 3;
        Some(Rank { distance: WEIGHT * self.bound(key, last)?, counts_steps: true })
    }

    fn trace(&mut self, keys: &[&[u64]]) -> Result<Vec<usize>, Stop> {
        let (mut parent, mut path) = (&self.pieces.start[..], Vec::new());
        for &key in keys {
            let (mut children, mut operators) = (Children::default(), Vec::new());
            self.add(parent, &mut children, |operator| operators.push(operator as usize));
            let index = children.keys.chunks(key.len()).position(|child| child == key);
            path.push(operators[index.expect("a child follows from its parent")]);
            parent = key;
        }
        Ok(path)
    }
}
