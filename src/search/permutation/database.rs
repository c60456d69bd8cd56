//! A pattern database: for each placement of a few tiles, how often they must move to get home.
//!
//! Only the moves of these tiles count, so the values of disjoint groups add up (Korf and Felner,
//! "Disjoint pattern database heuristics", 2002). The hole therefore roams for nothing, and a
//! breadth-first search from the goal takes its whole region at once, as a set of bits.
//!
//! A placement's index has a digit for the cell of each tile. That wastes room, but a move is one
//! addition, and a sweep in the order of the indices reads memory in a few straight runs.

use bytemuck::Pod;

use super::graph::{self, Cells, Graph, each, only};
use crate::answer::Stop;
use crate::platform::Pages;
use crate::search::store::Store;
use crate::search::{Budget, cpu};

pub const MAX_TILES: usize = 8;

/// All that decides a database on one graph.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pattern {
    /// Where each tile may end. The first is the lowest digit.
    pub homes: Vec<Cells>,
    pub hole: Cells,
}

/// How many indices there are for so many tiles, if they fit in 32 bits.
pub fn size(graph: &Graph, tiles: usize) -> Option<usize> {
    usize::try_from((graph.len() as u32).checked_pow(tiles as u32)?).ok()
}

/// The caller has set [`size`] bytes aside. A placement that cannot get home has the value 0.
pub fn build(graph: &Graph, pattern: &Pattern, budget: &Budget) -> Result<Pages, Stop> {
    let size = size(graph, pattern.homes.len()).ok_or(Stop::Memory)?;
    let mut values = Pages::new(size).ok_or_else(|| budget.refused_by_system())?;
    let fill = match graph.len() {
        ..=16 => fill::<u16>,
        17..=32 => fill::<u32>,
        _ => fill::<u64>,
    };
    fill(graph, pattern, &mut values.bytes_mut()[..size], budget)?;
    Ok(values)
}

/// A set of cells in no more bytes than it needs.
trait Packed: Pod + Into<Cells> {
    fn pack(cells: Cells) -> Self;
}

macro_rules! packed {
    ($($type:ty),*) => {$(
        impl Packed for $type {
            #[allow(trivial_numeric_casts, reason = "one of the types is as wide")]
            fn pack(cells: Cells) -> Self {
                cells as Self
            }
        }
    )*};
}
packed!(u16, u32, u64);

fn fill<P: Packed>(
    graph: &Graph,
    pattern: &Pattern,
    values: &mut [u8],
    budget: &Budget,
) -> Result<(), Stop> {
    // For each placement, the cells of the hole that wait at even and at odd depths, and those done.
    let mut holes = Store::<[P; 3]>::zeroed(values.len(), budget)?;
    // The placements that wait at this depth and at the next, as bits.
    let mut now = Store::<u64>::zeroed(values.len().div_ceil(64), budget)?;
    let mut later = Store::<u64>::zeroed(now.len(), budget)?;
    let holes = &mut *holes;
    for_each_end(graph, pattern, budget, |index, taken| {
        holes[index][0] = P::pack(pattern.hole & !taken);
        now[index / 64] |= 1 << (index % 64);
    })?;
    let sweep = Sweep::new::<P>(graph, pattern.homes.len());
    for depth in 0.. {
        let has_grown = cpu::accelerated(
            #[inline(always)]
            || sweep.run(depth, holes, [&mut now, &mut later], values, budget),
        )?;
        if !has_grown {
            break;
        }
        std::mem::swap(&mut now, &mut later);
    }
    Ok(())
}

/// Gives `visit` the index and the cells of each placement with every tile at home.
fn for_each_end(
    graph: &Graph,
    pattern: &Pattern,
    budget: &Budget,
    mut visit: impl FnMut(usize, Cells),
) -> Result<(), Stop> {
    let mut partial = vec![(pattern.homes.len(), 0, 0)];
    while let Some((left, index, taken)) = partial.pop() {
        let Some(tile) = left.checked_sub(1) else {
            visit(index, taken);
            continue;
        };
        budget.spend(0)?;
        let put = |cell| (tile, index * graph.len() + usize::from(cell), taken | only(cell));
        partial.extend(each(pattern.homes[tile] & !taken).map(put));
    }
    Ok(())
}

struct Sweep {
    cells: Cells,
    /// For each byte of a set of cells and each value of it: those cells and their neighbours.
    spread: Vec<[Cells; 256]>,
    neighbours: [Cells; graph::MAX_CELLS],
    /// What a step of one cell adds to the index, for each tile.
    strides: Vec<usize>,
    /// The cells of the tiles in the low digits of an index, a byte each, and as a set.
    low: Vec<(u64, Cells)>,
    /// The same for the high digits.
    high: Vec<(u64, Cells)>,
}

impl Sweep {
    fn new<P>(graph: &Graph, tiles: usize) -> Self {
        let cells = graph.cells();
        let spread = (0..size_of::<P>()).map(|byte| {
            std::array::from_fn(|bits| {
                let own = (bits as Cells) << (8 * byte) & cells;
                own | graph.around(own)
            })
        });
        let mut neighbours = [0; graph::MAX_CELLS];
        each(cells).for_each(|cell| neighbours[usize::from(cell)] = graph.neighbours(cell));
        let digits = |places: std::ops::Range<usize>| {
            places.rev().fold(vec![(0, 0)], |higher, place| {
                let with = |&(bytes, set): &(u64, Cells)| {
                    each(cells)
                        .map(move |cell| (bytes | u64::from(cell) << (8 * place), set | only(cell)))
                };
                higher.iter().flat_map(with).collect()
            })
        };
        Self {
            cells,
            spread: spread.collect(),
            neighbours,
            strides: (0..tiles).map(|tile| graph.len().pow(tile as u32)).collect(),
            low: digits(0..tiles / 2),
            high: digits(tiles / 2..tiles),
        }
    }

    /// Expands the placements that wait at this depth, and says whether any was new.
    #[inline(always)]
    #[expect(clippy::inline_always, reason = "it gets the processor's features only if inlined")]
    fn run<P: Packed>(
        &self,
        depth: usize,
        holes: &mut [[P; 3]],
        [now, later]: [&mut [u64]; 2],
        values: &mut [u8],
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let (this, next, value) =
            (depth % 2, 1 - depth % 2, u8::try_from(depth).unwrap_or(u8::MAX));
        let (spread, split) = (&self.spread[..size_of::<P>()], self.low.len() as u32);
        let mut has_grown = false;
        for (word, bits) in now.iter_mut().enumerate() {
            if word % 4096 == 0 {
                budget.spend(0)?;
            }
            for index in each(std::mem::take(bits)).map(|bit| 64 * word + usize::from(bit)) {
                // What waited two depths ago is done, so it need not be cleared.
                let done = holes[index][2].into();
                let mut region = holes[index][this].into() & !done;
                if region == 0 {
                    continue;
                }
                let (low, high) = (index as u32 % split, index as u32 / split);
                let (low, high) = (self.low[low as usize], self.high[high as usize]);
                let (mut places, free) = (low.0 | high.0, self.cells & !(low.1 | high.1));
                loop {
                    let bytes = spread.iter().zip(region.to_le_bytes());
                    let wider = free & bytes.fold(0, |all, (of, byte)| all | of[usize::from(byte)]);
                    if std::mem::replace(&mut region, wider) == wider {
                        break;
                    }
                }
                holes[index][2] = P::pack(done | region);
                if done == 0 {
                    values[index] = value;
                }
                has_grown = true;
                for &stride in &self.strides {
                    let from = places as usize % graph::MAX_CELLS;
                    places >>= 8;
                    for to in each(self.neighbours[from] & region) {
                        let child = index - from * stride + usize::from(to) * stride;
                        holes[child][next] = P::pack(holes[child][next].into() | 1 << from);
                        later[child / 64] |= 1 << (child % 64);
                    }
                }
            }
        }
        Ok(has_grown)
    }
}
