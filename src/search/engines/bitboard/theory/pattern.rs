//! A pattern database for jumps (Culberson and Schaeffer, 1998): the fewest moves to the goal if
//! only some cells count, and the others hold whatever suits.
//!
//! It takes in the bounds that Bell (2007) and Barker and Korf (2012) state for pegs: each corner
//! costs a move, and one move takes only so many pegs of a type.

use super::{Ground, GroundMove};
use crate::answer::Stop;
use crate::model::{Cell, Contents, Position};
use crate::search::base::Store;
use crate::search::base::{Budget, bits};

pub struct Pattern {
    /// The cell of each bit of an index, from the lowest.
    pub cells: Vec<Cell>,
    /// By index. `u8::MAX` if the goal is out of reach.
    pub moves: Store<u8>,
}

/// A move on the bits of an index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Shadow {
    /// The set that it adds to, and the set that it may go on into.
    from: usize,
    to: Option<usize>,
    tested: usize,
    before: usize,
    after: usize,
}

impl Pattern {
    /// The cells that tell most, up to so many. `None` unless the pieces are of one kind, and jump.
    ///
    /// A piece keeps to its *type*: the cells that it can reach. One on a *corner*, which no jump
    /// passes over, has to move anyway, so the types that it takes on its way tell least.
    pub fn cells(ground: &Ground, size: usize) -> Option<Vec<Cell>> {
        if ground.kinds > 1 || !ground.has_jumps() {
            return None;
        }
        let jumps = || ground.moves.iter().filter(|played| played.is_jump);
        let over = |jump: &GroundMove| {
            let mut cells = jump.changes.iter().map(|change| change.cell);
            cells.find(|cell| ![jump.from, jump.to].contains(cell)).unwrap_or(jump.from).index()
        };
        let count = ground.board.cell_count();
        let (mut types, mut dangers): (Vec<_>, _) = ((0..count).collect(), vec![0; count]);
        for jump in jumps() {
            let (kept, merged) = (types[jump.from.index()], types[jump.to.index()]);
            for own in types.iter_mut().filter(|own| kept != merged && **own == merged) {
                *own = kept;
            }
            dangers[over(jump)] += 1;
        }
        let mut corners = vec![0isize; count];
        (0..count).filter(|&cell| dangers[cell] == 0).for_each(|cell| corners[types[cell]] += 1);
        let mut takers: Vec<_> =
            jumps().map(|jump| (types[over(jump)], types[jump.from.index()])).collect();
        takers.sort_unstable();
        takers.dedup();
        let mut ease: Vec<_> = corners.iter().map(|corners| -corners).collect();
        for &(taken, taker) in &takers {
            ease[taken] += corners[taker];
        }
        // Among equals, a type goes with those that the first neither takes nor is taken by.
        let mut cells: Vec<_> = ground.task.open_cells().collect();
        let first = cells.iter().map(|cell| types[cell.index()]).min_by_key(|&own| ease[own])?;
        cells.sort_by_key(|cell| {
            let (own, danger) = (types[cell.index()], dangers[cell.index()]);
            (ease[own], own != first, takers.contains(&(own, first)), danger, own)
        });
        // Part of a further type tells little for what it costs.
        let whole = (1..=size.min(cells.len())).rev().find(|&end| {
            end == cells.len() || types[cells[end - 1].index()] != types[cells[end].index()]
        });
        cells.truncate(whole.filter(|whole| whole + 4 >= size).unwrap_or(size));
        cells.sort_unstable();
        Some(cells)
    }

    /// The goal is any of `cases`, each of which says what the cells of the board may hold, with
    /// at most so many pieces.
    ///
    /// A set of indices is a bitmap, so a move is played backwards from 64 of them at once.
    pub fn new(
        ground: &Ground,
        cells: Vec<Cell>,
        (cases, most): (&[Vec<Contents>], Option<usize>),
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (words, count) = ((1usize << cells.len()).div_ceil(64), ground.board.cell_count());
        let shadows = shadows(ground, &cells);
        // For each cell, the indices from which one move that begins there comes near enough. One
        // more set serves the moves that are no jumps.
        let mut sets = Store::<u64>::zeroed(words * (count + 1), budget)?;
        let (mut near, mut fresh) =
            (Store::<u64>::zeroed(words, budget)?, Store::zeroed(words, budget)?);
        let mut moves = Store::<u8>::zeroed(64 * words, budget)?;
        let (sets, near, fresh) = (&mut *sets, &mut *near, &mut *fresh);
        moves.fill(u8::MAX);
        let light: [u64; 7] = std::array::from_fn(|most| {
            (0..64u32).filter(|lane| lane.count_ones() as usize <= most).map(|lane| 1 << lane).sum()
        });
        for case in cases {
            let bits =
                |test: &dyn Fn(Contents) -> bool| index(&cells, |cell| test(case[cell.index()]));
            let (full, empty) =
                (bits(&|set| !set.contains(None)), bits(&|set| !set.meets(Contents::PIECES)));
            let lanes = lanes(full | empty, full);
            for word in words_with(full | empty, full, words) {
                let room =
                    most.map_or(Some(6), |most| most.checked_sub(word.count_ones() as usize));
                fresh[word] |= lanes & room.map_or(0, |room| light[room.min(6)]);
            }
        }
        for distance in 0..u8::MAX {
            let (table, mut is_new) = (&mut *moves, false);
            bits::for_each_bit(fresh, &mut |index| (table[index], is_new) = (distance, true));
            if !is_new {
                return Ok(Self { cells, moves });
            }
            near.iter_mut().zip(&*fresh).for_each(|(near, fresh)| *near |= fresh);
            let mut has_grown = vec![false; count + 1];
            for shadow in &shadows {
                has_grown[shadow.from] |=
                    shadow.spread(fresh, &mut sets[shadow.from * words..][..words]);
            }
            while let Some(to) = has_grown.iter().position(|&has| has) {
                for to in to..=count {
                    if std::mem::take(&mut has_grown[to]) {
                        budget.spend(0)?;
                        for shadow in shadows.iter().filter(|own| own.to == Some(to)) {
                            let ranges =
                                [to, shadow.from].map(|set| set * words..(set + 1) * words);
                            if let Ok([ends, starts]) = sets.get_disjoint_mut(ranges) {
                                has_grown[shadow.from] |= shadow.spread(ends, starts);
                            }
                        }
                    }
                }
            }
            fresh.fill(0);
            for set in sets.chunks(words) {
                for ((fresh, near), word) in fresh.iter_mut().zip(&*near).zip(set) {
                    *fresh |= word & !near;
                }
            }
        }
        // What is further off than a byte can say must not pass for out of reach.
        moves.iter_mut().for_each(|moves| *moves = (*moves).min(u8::MAX - 1));
        Ok(Self { cells, moves })
    }

    pub fn moves_from(&self, position: &Position) -> u8 {
        self.moves[index(&self.cells, |cell| position[cell].is_some())]
    }
}

impl Shadow {
    /// Adds to `starts` the indices that it takes into `ends`, and says whether any is new.
    fn spread(&self, ends: &[u64], starts: &mut [u64]) -> bool {
        let (lanes, jump) = (lanes(self.tested, self.before), (self.before ^ self.after) / 64);
        let turn = (self.after.wrapping_sub(self.before) % 64) as u32;
        let mut added = 0;
        for word in words_with(self.tested, self.before, starts.len()) {
            let found = ends[word ^ jump].rotate_right(turn) & lanes & !starts[word];
            starts[word] |= found;
            added |= found;
        }
        added != 0
    }
}

fn shadows(ground: &Ground, cells: &[Cell]) -> Vec<Shadow> {
    let shadow = |played: &GroundMove| {
        let change = |cell| played.changes.iter().find(|change| change.cell == cell);
        Shadow {
            from: if played.is_jump { played.from.index() } else { ground.board.cell_count() },
            to: played.is_jump.then_some(played.to.index()),
            tested: index(cells, |cell| change(cell).is_some()),
            before: index(cells, |cell| change(cell).is_some_and(|own| own.before.is_some())),
            after: index(cells, |cell| change(cell).is_some_and(|own| own.after.is_some())),
        }
    };
    let mut shadows: Vec<_> = ground.moves.iter().map(shadow).collect();
    shadows.sort_unstable();
    shadows.dedup();
    shadows
}

fn index(cells: &[Cell], is_set: impl Fn(Cell) -> bool) -> usize {
    cells.iter().rev().fold(0, |index, &cell| index << 1 | usize::from(is_set(cell)))
}

/// The bits of a word whose indices can have this value on the tested bits.
fn lanes(tested: usize, value: usize) -> u64 {
    const WITH_BIT: [u64; 6] = [
        0xaaaa_aaaa_aaaa_aaaa,
        0xcccc_cccc_cccc_cccc,
        0xf0f0_f0f0_f0f0_f0f0,
        0xff00_ff00_ff00_ff00,
        0xffff_0000_ffff_0000,
        0xffff_ffff_0000_0000,
    ];
    let tests = WITH_BIT.into_iter().enumerate().filter(|(bit, _)| tested >> bit & 1 == 1);
    tests.fold(u64::MAX, |all, (bit, set)| all & if value >> bit & 1 == 1 { set } else { !set })
}

/// The same for the words of a bitmap.
fn words_with(tested: usize, value: usize, words: usize) -> impl Iterator<Item = usize> {
    let (tested, value) = (tested / 64, value / 64);
    let all = std::iter::successors(Some(0), move |free| Some(((free | tested) + 1) & !tested));
    all.take(words >> tested.count_ones()).map(move |free| free | value)
}
