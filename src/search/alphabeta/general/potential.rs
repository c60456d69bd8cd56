//! Proves that a game must end, by a quantity that every move lowers.
//!
//! It looks for a measure that no move raises, such as the number of pieces or their distance from
//! an edge, and sets aside the moves that lower it. If that comes to leave no move, a weighted sum
//! of the measures falls with each.

use super::planes::Packing;
use super::rewrite::Rewrite;
use crate::search::alphabeta::word::Word;

/// For each bit of a packed position.
type Weights = Vec<i64>;

/// The most moves that any game has.
pub fn longest_game(packing: &Packing, rewrites: &[Rewrite]) -> Option<u32> {
    let laid = rewrites.iter().flat_map(|rewrite| {
        let pieces = [rewrite.taken, rewrite.brought];
        rewrite.anchors.bits().map(move |anchor| pieces.map(|pieces| rewrite.laid(pieces, anchor)))
    });
    let (mut open, measures, mut levels) =
        (laid.collect::<Vec<_>>(), measures(packing), Vec::new());
    while !open.is_empty() {
        let measure = measures.iter().find(|measure| {
            let mut rises = open.iter().map(|played| rise(measure, played));
            rises.clone().all(|rise| rise <= 0) && rises.any(|rise| rise < 0)
        })?;
        levels.push((
            measure,
            open.extract_if(.., |played| rise(measure, played) < 0).collect::<Vec<_>>(),
        ));
    }
    let mut potential = vec![0; packing.bit_count() as usize];
    for (measure, moves) in levels.into_iter().rev() {
        let needed = |played| {
            let (excess, fall) = (rise(&potential, played) + 1, -rise(measure, played));
            (excess.max(0) + fall - 1) / fall
        };
        let times = moves.iter().map(needed).max().filter(|&times| times < 1 << 16)?;
        potential.iter_mut().zip(measure).for_each(|(sum, weight)| *sum += times * weight);
    }
    let points = packing.raster.points() as usize;
    let range = |point: usize| {
        let weights = potential.iter().skip(point).step_by(points).chain(&[0]);
        weights.clone().max().unwrap_or(&0) - weights.min().unwrap_or(&0)
    };
    (0..points).map(range).sum::<i64>().try_into().ok()
}

fn rise(weights: &Weights, [taken, brought]: &[u128; 2]) -> i64 {
    let sum = |pieces: u128| pieces.bits().map(|bit| weights[bit.first() as usize]).sum::<i64>();
    sum(*brought) - sum(*taken)
}

fn measures(packing: &Packing) -> Vec<Weights> {
    let raster = &packing.raster;
    let (rows, columns, points) = (raster.rows.into(), raster.columns.into(), raster.points());
    let places = |row: i64, column: i64| -> [i64; 10] {
        let (below, right): (i64, i64) = (rows, columns);
        let (below, right) = (below - 1 - row, right - 1 - column);
        [1, -1, row, below, column, right, row + column, row + right, below + column, below + right]
    };
    let kinds = || std::iter::once(None).chain((0..packing.kinds).map(Some));
    let measure = |way: usize, kind: Option<u32>| {
        let weight = |bit: u32| {
            let point = i64::from(bit % points);
            let counts = kind.is_none_or(|kind| kind == bit / points);
            i64::from(counts) * places(point / columns, point % columns)[way]
        };
        (0..packing.bit_count()).map(weight).collect()
    };
    (0..10).flat_map(|way| kinds().map(move |kind| measure(way, kind))).collect()
}
