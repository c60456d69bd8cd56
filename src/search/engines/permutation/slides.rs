//! What a task's operators come to on a board with one hole.

use std::collections::BTreeMap;

use super::arrangement::Arrangement;
use super::graph::{self, Cells, Graph, MAX_CELLS, Map, each};
use crate::model::{Cell, Content, Contents, Position, Symmetry};
use crate::search::task::{Condition, Task};

pub struct Slides<'a> {
    pub task: &'a Task<'a>,
    /// Where the hole may come, in reading order. Whatever stands elsewhere is a wall.
    pub cells: Vec<Cell>,
    pub graph: Graph,
    /// Any tile can make any step of the graph, whatever stands on the other cells.
    pub are_free: bool,
    hole: Cell,
    /// For each step of the hole, the operators that make it.
    steps: BTreeMap<[Cell; 2], Vec<usize>>,
}

/// The only empty cell that matters.
pub fn hole(task: &Task) -> Option<Cell> {
    let mut holes = task.start.empty_cells().filter(|&cell| !task.is_fixed(cell));
    holes.next().filter(|_| holes.next().is_none())
}

impl<'a> Slides<'a> {
    pub fn of(task: &'a Task) -> Option<Self> {
        let (hole, mut steps) = (hole(task)?, BTreeMap::<_, Vec<_>>::new());
        let cells: Vec<_> = task.open_cells().collect();
        if cells.len() > MAX_CELLS {
            return None;
        }
        for (index, operator) in task.operators.iter().enumerate() {
            steps.entry(operator.step()?).or_default().push(index);
        }
        let tiles: Contents = cells.iter().filter_map(|&cell| task.start[cell]).collect();
        let (mut neighbours, mut are_free) = (vec![0; cells.len()], true);
        for (&[hole, from], operators) in &steps {
            let plain = operators
                .iter()
                .map(|&own| &task.operators[own])
                .filter(|own| own.effects.len() == 2);
            are_free &=
                tiles.is_within(plain.fold(Contents::NONE, |all, own| all | own.needs(from)));
            are_free &= steps.contains_key(&[from, hole]);
            let [hole, from] = [hole, from].map(|end| cells.partition_point(|&cell| cell < end));
            neighbours[hole] |= 1 << from;
            neighbours[from] |= 1 << hole;
        }
        Some(Self { task, cells, graph: Graph::new(neighbours), are_free, hole, steps })
    }

    pub fn number(&self, cell: Cell) -> Option<u8> {
        self.cells.binary_search(&cell).ok().map(|number| number as u8)
    }

    /// `None` unless the tiles slide freely, towards a goal that says where each may end and that
    /// some arrangement of them meets.
    pub fn arrangement(&self) -> Option<Arrangement> {
        let goal = self.task.condition().filter(|_| self.are_free)?;
        Arrangement::new(&self.graph, self.homes(goal)?, self.number(self.hole)?.into())
    }

    /// Those of the board that keep the graph, the identity first.
    pub fn symmetries(&self) -> Vec<Map> {
        let numbered = |symmetry: &Symmetry| {
            let mut map = [0; MAX_CELLS];
            for (image, &cell) in map.iter_mut().zip(&self.cells) {
                *image = self.number(symmetry.cell(cell))?;
            }
            let keeps = |cell| {
                graph::image(&map, self.graph.neighbours(cell))
                    == self.graph.neighbours(map[usize::from(cell)])
            };
            each(self.graph.cells()).all(keeps).then_some(map)
        };
        self.task.board.symmetries().iter().filter_map(numbered).collect()
    }

    /// The operators that take the hole along `path`, as far as the goal, each with its position.
    pub fn play(&self, path: &[u8]) -> impl Iterator<Item = (usize, Position)> {
        let (task, mut position, mut hole) = (self.task, self.task.start.clone(), self.hole);
        path.iter().map_while(move |&next| {
            task.condition().filter(|goal| !goal.holds(&position))?;
            let from = self.cells[usize::from(next)];
            let applies = |&own: &usize| {
                task.operators[own].effects.iter().all(|it| it.needs.contains(position[it.at]))
            };
            let operator = self.steps[&[hole, from]]
                .iter()
                .copied()
                .find(applies)
                .expect("tiles slide freely");
            task.operators[operator].apply(&mut position);
            hole = from;
            Some((operator, position.clone()))
        })
    }

    /// For what stands on each cell, the cells on which the goal allows it.
    fn homes(&self, goal: &Condition) -> Option<Vec<Cells>> {
        let (Task { start, board, .. }, cells) = (self.task, &self.cells);
        let allowing = |content: Content| {
            let allows =
                |&cell: &u8| goal.allowed[cells[usize::from(cell)].index()].contains(content);
            graph::set(each(self.graph.cells()).filter(allows))
        };
        let mut homes: Vec<_> = cells.iter().map(|&cell| allowing(start[cell])).collect();
        // "One of these cells" is a matter of homes if just one tile could meet it.
        for clause in &goal.clauses {
            let wanted =
                clause.first().filter(|first| clause.iter().all(|own| own.1 == first.1))?.1;
            let mut able = board.cells().filter(|&cell| wanted.contains(start[cell]));
            let (Some(tile), None) = (able.next(), able.next()) else { return None };
            let ends = clause.iter().filter_map(|&(cell, _)| self.number(cell));
            homes[usize::from(self.number(tile)?)] &= graph::set(ends);
        }
        let rest_holds = goal.may_hold(&self.task.held)
            && goal.occupied.is_none_or(|count| count == start.piece_count());
        rest_holds.then_some(homes)
    }
}
