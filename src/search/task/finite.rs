//! Proves that play must end, by a quantity that every turn lowers.
//!
//! It looks for a measure that no operator raises, such as the number of pieces or their distance
//! from an edge, and sets aside the operators that lower it. If that comes to leave none that can
//! open a turn, a weighted sum of the measures falls with each turn.

use super::{Hindrance, Operator, Task};
use crate::answer::Stop;
use crate::model::{Board, Cell, Content, Kind, Side};
use crate::search::base::{Budget, Meter};

#[derive(Clone, Copy)]
struct Measure {
    /// `None` weighs all pieces.
    kind: Option<Kind>,
    /// What a piece weighs anywhere, and for each row and each column further on.
    weights: [i64; 3],
}

impl Measure {
    fn all(task: &Task) -> Vec<Self> {
        let (rows, columns) = (signed(task.board.rows()) - 1, signed(task.board.columns()) - 1);
        let slopes = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
        let from_an_edge = slopes.map(|(down, right): (i64, i64)| {
            [-down.min(0) * rows - right.min(0) * columns, down, right]
        });
        let all = [[1, 0, 0], [-1, 0, 0]].into_iter().chain(from_an_edge);
        all.flat_map(|weights| task.contents().iter().map(move |kind| Self { kind, weights }))
            .collect()
    }

    fn weight(self, board: &Board, cell: Cell, content: Content) -> i64 {
        let (point, [base, down, right]) = (board.point(cell), self.weights);
        let counts = content.is_some() && self.kind.is_none_or(|kind| content == Some(kind));
        i64::from(counts) * (base + down * signed(point.row) + right * signed(point.column))
    }
}

fn signed(number: usize) -> i64 {
    number.try_into().unwrap_or(i64::MAX)
}

impl Task<'_> {
    /// The most turns that any game has, passes included, or else why it may never end.
    pub fn longest_game(&self, budget: &Budget) -> Result<Result<u64, Hindrance>, Stop> {
        let (measures, meter) = (Measure::all(self), &mut Meter::new(budget));
        let rise = |measure: Measure, operator: &Operator| {
            operator.greatest_gain(&|cell, content| measure.weight(self.board, cell, content))
        };
        let (mut open, mut levels) = (self.operators.iter().collect::<Vec<_>>(), Vec::new());
        'levels: while open.iter().any(|own| self.may_open(own)) {
            for &measure in &measures {
                meter.work(16 * open.len())?;
                let mut rises = open.iter().map(|own| rise(measure, own));
                if rises.clone().all(|rise| rise <= 0) && rises.any(|rise| rise < 0) {
                    let lowering = open.extract_if(.., |own| rise(measure, own) < 0);
                    levels.push((measure, lowering.collect::<Vec<_>>()));
                    continue 'levels;
                }
            }
            break;
        }
        // If the sides take turns, it is enough that one of them cannot go on for ever.
        let endless = Side::BOTH
            .map(|side| open.iter().copied().find(|own| own.side == side && self.may_open(own)));
        let times = match endless {
            [None, None] => 1 + u64::from(self.may_pass()),
            [Some(_), None] | [None, Some(_)] if self.has_two_players() && !self.may_pass() => 2,
            [Some(own), _] | [_, Some(own)] => return Ok(Err(self.repeating(own, &open))),
        };
        let mut sum = Vec::<(i64, Measure)>::new();
        let weight = |sum: &[(i64, Measure)], cell, content| {
            sum.iter().map(|(times, own)| times * own.weight(self.board, cell, content)).sum()
        };
        for (measure, lowering) in levels.into_iter().rev() {
            let needed = |own: &&Operator| {
                let excess = own.greatest_gain(&|cell, content| weight(&sum, cell, content)) + 1;
                let fall = -rise(measure, own);
                (excess.max(0) + fall - 1) / fall
            };
            let times = lowering.iter().map(needed).max().unwrap_or(0);
            if times >= 1 << 16 {
                return Ok(Ok(u64::MAX));
            }
            sum.push((times, measure));
        }
        let range = |cell: Cell| {
            let weights = self.held[cell.index()].iter().map(|own| weight(&sum, cell, own));
            weights.clone().max().unwrap_or(0).abs_diff(weights.min().unwrap_or(0))
        };
        Ok(Ok(times * self.board.cells().map(range).sum::<u64>() + times - 1))
    }

    /// Whether a turn can begin with this operator.
    pub fn may_open(&self, operator: &Operator) -> bool {
        self.schedule.tiers.iter().flatten().any(|parts| parts.first() == Some(&operator.part))
    }

    /// Whether a side without a turn passes.
    pub fn may_pass(&self) -> bool {
        self.endings.iter().any(|ending| matches!(ending.test, super::Test::Majority(_)))
    }

    /// Blames, if there is one, a rule that adds as many pieces as it takes, or else one that adds
    /// what another takes.
    fn repeating(&self, any: &Operator, open: &[&Operator]) -> Hindrance {
        let open = open.iter().copied().filter(|own| self.may_open(own));
        let culprit =
            open.clone().find(|own| own.pieces_gained() == 0).or(open.last()).unwrap_or(any);
        self.blame(culprit, "lets positions repeat")
    }
}
