//! One iteration of IDA* (Korf, 1985): the first solution of a given length, when none is shorter.

use std::sync::Mutex;

use super::Path;
use super::graph::{self, MAX_CELLS};
use super::heuristic::Heuristic;
use super::task::Task;
use super::walks::{Choice, Walks};
use crate::answer::Stop;
use crate::search::crew::{lock, unlock};
use crate::search::{Budget, for_each};

/// A number for each group of either sum, with room for any byte as an index.
type ByGroup<T> = [T; 256];

pub struct Ida<'a> {
    task: &'a Task,
    walks: &'a Walks,
    parts: Vec<[Part<'a>; 2]>,
}

struct Part<'a> {
    group: u8,
    values: &'a [u8],
    weights: [u32; MAX_CELLS],
}

struct Board {
    /// The tile on each cell but the hole's.
    tiles: [u8; MAX_CELLS],
    /// Each group's index, and the value there.
    groups: ByGroup<(u32, u32)>,
    sums: [u32; 2],
}

/// What is needed to take back a step, and go on with the next.
#[derive(Clone, Copy, Default)]
struct Frame {
    hole: u8,
    choice: Choice,
    groups: [(u32, u32); 2],
    sums: [u32; 2],
}

impl<'a> Ida<'a> {
    pub fn new(task: &'a Task, heuristic: &'a Heuristic, walks: &'a Walks) -> Self {
        let parts = heuristic.parts.iter().map(|parts| {
            parts.map(|part| Part {
                group: part.group,
                values: heuristic.databases[part.database].bytes(),
                weights: part.weights,
            })
        });
        Self { task, walks, parts: parts.collect() }
    }

    /// No solution is shorter.
    pub fn estimate(&self) -> usize {
        let [one, other] = self.board(&[]).sums;
        one.max(other) as usize
    }

    /// The threads share the openings. The solution is the same for any number of them.
    pub fn run(&self, length: usize, is_long: bool, budget: &Budget) -> Result<Option<Path>, Stop> {
        let wanted = if is_long && budget.threads() > 1 { 1000 } else { 1 };
        let mut openings = vec![(Path::new(), self.walks.first[usize::from(self.task.hole.at)])];
        while (1..wanted).contains(&openings.len()) && openings[0].0.len() + 1 < length {
            let longer = openings.iter().flat_map(|(path, choice)| {
                let steps = self.walks.among(*choice).iter();
                steps.map(move |step| ([path, &[step.cell][..]].concat(), step.then))
            });
            openings = longer.collect();
        }
        let first = Mutex::new(None::<Path>);
        let outcome = for_each(budget, openings.iter(), |(opening, choice)| {
            let is_late = || lock(&first).as_ref().is_some_and(|found| found < opening);
            if !is_late()
                && let Some(path) = self.search(opening, *choice, length, &is_late, budget)?
            {
                let mut first = lock(&first);
                *first = first.take().into_iter().chain([path]).min();
            }
            Ok(())
        });
        unlock(first).map_or(outcome.map(|()| None), |path| Ok(Some(path)))
    }

    fn board(&self, opening: &[u8]) -> Board {
        let mut cells: Vec<_> = self.task.tiles.iter().map(|tile| tile.at).collect();
        let mut hole = self.task.hole.at;
        for &next in opening {
            cells.iter_mut().filter(|cell| **cell == next).for_each(|cell| *cell = hole);
            hole = next;
        }
        let mut board = Board { tiles: [0; MAX_CELLS], groups: [(0, 0); 256], sums: [0; 2] };
        for (tile, (cell, parts)) in cells.into_iter().map(usize::from).zip(&self.parts).enumerate()
        {
            board.tiles[cell] = tile as u8;
            for part in parts {
                board.groups[usize::from(part.group)].0 += part.weights[cell];
            }
        }
        for (sum, part) in self.parts.iter().flat_map(|parts| parts.iter().enumerate()) {
            let (index, value) = &mut board.groups[usize::from(part.group)];
            board.sums[sum] -= *value;
            *value = part.values[*index as usize].into();
            board.sums[sum] += *value;
        }
        board
    }

    /// Whether the goal is met once the hole has made this step.
    #[cold]
    fn solves(&self, mut tiles: [u8; MAX_CELLS], hole: u8, next: u8) -> bool {
        tiles.swap(hole.into(), next.into());
        let mut cells = (0..=self.task.tiles.len() as u8).filter(|&cell| cell != next);
        let tile = |cell: u8| self.task.tiles[usize::from(tiles[usize::from(cell)])];
        graph::has(self.task.hole.homes, next)
            && cells.all(|cell| graph::has(tile(cell).homes, cell))
    }

    fn search(
        &self,
        opening: &[u8],
        mut choice: Choice,
        length: usize,
        is_late: &dyn Fn() -> bool,
        budget: &Budget,
    ) -> Result<Option<Path>, Stop> {
        const CHECK: u64 = 1 << 13;
        let Board { mut tiles, mut groups, mut sums } = self.board(opening);
        let mut hole = opening.last().copied().unwrap_or(self.task.hole.at);
        let (steps, parts) = (&self.walks.steps[..], &self.parts[..]);
        // Each frame is kept under the number of moves that are left after its step.
        let mut frames = vec![Frame::default(); length - opening.len()];
        let (mut left, mut made) = (frames.len() - 1, 0);
        let place = |cell: u8| usize::from(cell) % MAX_CELLS;
        loop {
            if choice[0] == choice[1] {
                left += 1;
                let Some(frame) = frames.get(left) else { break };
                let tile = tiles[place(frame.hole)];
                tiles[place(hole)] = tile;
                for (part, old) in parts[usize::from(tile)].iter().zip(frame.groups) {
                    groups[usize::from(part.group)] = old;
                }
                Frame { hole, choice, sums, .. } = *frame;
                continue;
            }
            let step = steps[choice[0] as usize];
            choice[0] += 1;
            made += 1;
            let tile = tiles[place(step.cell)];
            let own = &parts[usize::from(tile)];
            let old = [0, 1].map(|sum| groups[usize::from(own[sum].group)]);
            let new = [0, 1].map(|sum| {
                let Part { values, weights, .. } = &own[sum];
                let index = old[sum].0 - weights[place(step.cell)] + weights[place(hole)];
                (index, u32::from(values[index as usize]))
            });
            let new_sums = [0, 1].map(|sum| sums[sum] - old[sum].1 + new[sum].1);
            if new_sums[0].max(new_sums[1]) as usize > left {
                continue;
            }
            if left == 0 {
                if self.solves(tiles, hole, step.cell) {
                    budget.spend(made).ok();
                    let holes = frames[1..].iter().rev().map(|frame| frame.hole);
                    let rest = holes.chain([hole, step.cell]).skip(1);
                    return Ok(Some(opening.iter().copied().chain(rest).collect()));
                }
                continue;
            }
            frames[left] = Frame { hole, choice, groups: old, sums };
            for (part, new) in own.iter().zip(new) {
                groups[usize::from(part.group)] = new;
            }
            tiles[place(hole)] = tile;
            (hole, choice, sums, left) = (step.cell, step.then, new_sums, left - 1);
            if made >= CHECK {
                budget.spend(std::mem::take(&mut made))?;
                if is_late() {
                    break;
                }
            }
        }
        budget.spend(made).ok();
        Ok(None)
    }
}
