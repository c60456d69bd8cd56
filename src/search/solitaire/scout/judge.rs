//! Scores positions for the scout. Lower is better, and no verdict depends on it.
#![expect(clippy::cast_precision_loss, reason = "scores need not be exact")]

use std::collections::BTreeMap;

use super::taste::{Focus, Taste};
use crate::model::{Board, Cell, Content, Grid, Position};
use crate::search::solitaire::bitboard::{Bits, Task};
use crate::search::solitaire::theory::{Aim, Ground};

/// Sums over the pieces: x, y, and the part of the score that each adds on its own.
pub type Sums = [f32; 4];
/// The fourth sum is the number of pieces.
const COUNT: usize = 3;

pub struct Judge<const N: usize> {
    taste: Taste,
    pub start_sums: Sums,
    /// What each move adds to the sums.
    pub changes: Vec<Sums>,
    /// For each distance between neighbours' bits: the cells that have a neighbour there.
    links: Vec<(u32, Bits<N>)>,
    /// One bit for each cell, and the value to XOR with to see which are occupied.
    cells: Bits<N>,
    invert: Bits<N>,
    goal_point: Option<[f32; 2]>,
}

/// Where the pieces should gather on one level.
#[derive(Clone, Copy)]
pub struct Pull {
    point: [f32; 2],
    /// The share of the focus that is the pieces' own middle.
    own: f32,
}

impl<const N: usize> Judge<N> {
    /// Where there are several goal positions, `choice` picks the one to steer for.
    pub fn new(task: &Task<N>, mut taste: Taste, choice: usize) -> Self {
        let (ground, layout) = (task.machine.ground, &task.machine.layout);
        let board = ground.board;
        let target = match &task.aim {
            Aim::Positions(targets) if targets.len() <= 1 => targets.first(),
            Aim::Positions(targets) if choice % 2 == 1 => targets.get(choice / 2 % targets.len()),
            _ => None,
        };
        let pattern = target.filter(|target| target.piece_count() > 1);
        let captures = ground.moves.iter().any(|played| played.pieces_gained() < 0);
        if !captures || matches!(task.aim, Aim::Reach(_)) {
            taste = Taste { spread: 0.0, open_side: 0.0, wall_side: 0.0, lonely: 0.0, ..taste };
        }
        let pattern_weight = if captures { taste.spread.max(0.25) } else { 1.0 };
        if pattern.is_some() {
            (taste.spread, taste.lonely) = (0.0, 0.0);
        }
        let mut directions: Vec<_> =
            ground.moves.iter().map(|played| played.step.direction).collect();
        directions.extend(directions.clone().into_iter().map(crate::model::Direction::opposite));
        directions.sort_unstable();
        directions.dedup();
        let neighbours =
            |cell| directions.iter().filter_map(move |&way| board.neighbour(cell, way));
        let worth = |cell: Cell, content: Content| {
            let [x, y] = place(board, cell);
            let open = neighbours(cell).count() as f32;
            let sides = taste.open_side * open + taste.wall_side * (directions.len() as f32 - open);
            let errand = match (&task.aim, pattern) {
                (Aim::Reach(cells), _) => {
                    -1000.0 * taste.decay.powf(nearest(board, cell, cells.iter().copied()))
                }
                (_, Some(pattern)) => {
                    let homes = board.cells().filter(|&home| pattern[home] == content);
                    pattern_weight * nearest(board, cell, homes).powi(if captures { 2 } else { 1 })
                }
                _ => 0.0,
            };
            [x, y, taste.spread * (x * x + y * y) + sides + errand, 1.0]
        };
        let feature_sums = |feature| {
            let (cell, kind) = ground.feature(feature);
            worth(cell, Some(kind))
        };
        let sums: Vec<Sums> = (0..ground.feature_count()).map(feature_sums).collect();
        let anchor = |cell| layout.test(cell, None).0;
        let mut links = BTreeMap::new();
        for cell in board.cells() {
            for neighbour in neighbours(cell) {
                let offset = (anchor(neighbour) + Bits::<N>::SIZE - anchor(cell)) % Bits::<N>::SIZE;
                links.entry(offset as u32).or_insert(Bits::ZERO).set(anchor(cell));
            }
        }
        let start = layout.decode(&task.start);
        Self {
            taste,
            start_sums: total(ground.features(&start).map(|feature| (sums[feature], 1))),
            changes: move_changes(ground, &sums),
            links: links.into_iter().collect(),
            cells: board.cells().map(anchor).collect(),
            invert: layout.mask(board.cells(), None),
            goal_point: target
                .and_then(|target: &Position| target.pieces().next())
                .map(|(cell, _)| place(board, cell)),
        }
    }

    /// How much each move is liked, whatever the position.
    pub fn move_ranks(&self) -> Vec<f32> {
        let pull = Pull { own: 0.0, ..self.pull(0.5) };
        self.changes.iter().map(|&change| self.score(&self.invert, change, pull)).collect()
    }

    /// `progress` runs from 0 at the start to 1 at the goal.
    pub fn pull(&self, progress: f32) -> Pull {
        let home = [0, 1].map(|axis| self.start_sums[axis] / self.start_sums[COUNT].max(1.0));
        let late = progress * progress;
        match (self.taste.focus, self.goal_point) {
            (Focus::Drifting, Some(goal)) => Pull {
                point: [0, 1].map(|axis| home[axis] + late * (goal[axis] - home[axis])),
                own: 0.0,
            },
            (Focus::Drifting, None) => Pull { point: home, own: late },
            (Focus::Own, Some(goal)) => Pull { point: goal, own: 1.0 - late * late },
            (Focus::Own, None) => Pull { point: home, own: 1.0 },
        }
    }

    #[inline(always)]
    pub fn score(&self, state: &Bits<N>, [x, y, worth, count]: Sums, pull: Pull) -> f32 {
        let occupied = (*state ^ self.invert) & self.cells;
        let (mut touching, mut accompanied) = (0, Bits::ZERO);
        for (offset, cells) in &self.links {
            let beside = occupied.rotate_right(*offset) & *cells & occupied;
            touching += beside.count();
            accompanied = accompanied | beside;
        }
        let lonely = (occupied ^ accompanied).count();
        // The squared distances to a focus, less the squares that `worth` holds already.
        let to_point = count * (pull.point[0].powi(2) + pull.point[1].powi(2))
            - 2.0 * (x * pull.point[0] + y * pull.point[1]);
        let to_own = -(x * x + y * y) / count.max(1.0);
        worth + self.taste.spread * (to_point + pull.own * (to_own - to_point))
            - self.taste.open_side * touching as f32
            + self.taste.lonely * lonely as f32
    }
}

#[inline(always)]
pub fn add(a: Sums, b: Sums) -> Sums {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]]
}

fn total(terms: impl Iterator<Item = (Sums, i8)>) -> Sums {
    terms.fold([0.0; 4], |sum, (term, sign)| add(sum, term.map(|part| part * f32::from(sign))))
}

fn move_changes(ground: &Ground, sums: &[Sums]) -> Vec<Sums> {
    let change = |played| total(ground.effect(played).map(|(feature, sign)| (sums[feature], sign)));
    ground.moves.iter().map(change).collect()
}

/// A cell's place in the plane, with neighbours one apart.
fn place(board: &Board, cell: Cell) -> [f32; 2] {
    let point = board.point(cell);
    let (row, column) = (point.row as f32, point.column as f32);
    match board.grid() {
        Grid::Square => [column, row],
        Grid::Hex => [column - row / 2.0, row * 0.75f32.sqrt()],
    }
}

/// The steps from `cell` to the nearest of `others`, or 0 if there is none.
fn nearest(board: &Board, cell: Cell, others: impl Iterator<Item = Cell>) -> f32 {
    let from = board.point(cell);
    let steps = others.map(|other| {
        let to = board.point(other);
        let (rows, columns) = (from.row.abs_diff(to.row), from.column.abs_diff(to.column));
        let along_diagonal =
            board.grid() == Grid::Hex && (from.row < to.row) == (from.column < to.column);
        if along_diagonal { rows.max(columns) } else { rows + columns }
    });
    steps.min().unwrap_or(0) as f32
}
