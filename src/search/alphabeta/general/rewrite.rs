//! Laid actions as shifts and masks: one test finds all the cells on which an action is legal.

use std::collections::BTreeMap;

use super::planes::{Packing, Planes, planes_of};
use crate::model::{Cell, Content, Contents, Counting, Effect, Move, Offset, Puzzle, Side, Write};
use crate::search::alphabeta::word::Word;

/// With more, to test them all in each position would be no gain.
const MAX_REWRITES: usize = 1024;

/// An action with one content chosen for each cell that it writes.
pub struct Rewrite {
    pub side: Side,
    /// The cells on which it is laid.
    pub anchors: u64,
    /// How far a cell lies beyond the anchor, round the word, and the planes that it may be in.
    pub tests: Vec<(u32, u64)>,
    /// The pieces that go and come, when it is laid on its first anchor.
    pub taken: u128,
    pub brought: u128,
    pub link: Option<Link>,
}

/// How a move joins a chain.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Link {
    /// How far beyond the anchor its piece starts and arrives.
    pub ends: [u32; 2],
    stride: Offset,
    is_straight: bool,
}

impl Link {
    pub fn goes_on_with(&self, next: &Self) -> bool {
        self.stride == next.stride || !(self.is_straight || next.is_straight)
    }
}

impl Rewrite {
    pub fn all(puzzle: &Puzzle, packing: &Packing) -> Option<Vec<Self>> {
        let raster = &packing.raster;
        let beyond =
            |played: Move, cell| raster.bit(cell).wrapping_sub(raster.bit(played.cell)) % 64;
        // Near an edge an action may find only some of its cells.
        let mut alike = BTreeMap::<_, (Move, u64)>::new();
        for played in puzzle.moves() {
            let effects = puzzle.action(played).effects.iter();
            let found: Vec<_> = effects
                .map(|effect| puzzle.board().shifted(played.cell, effect.at).is_some())
                .collect();
            alike.entry((played.action, found)).or_insert((played, 0)).1 |=
                1 << raster.bit(played.cell);
        }
        let (anything, mut rewrites) = (puzzle.setup().contents(), Vec::new());
        for (played, anchors) in alike.into_values() {
            let (action, effects) =
                (puzzle.action(played), puzzle.effects(played).collect::<Vec<_>>());
            let link = action.counting.is_chain().then(|| Link {
                ends: puzzle.ends(played).map(|end| beyond(played, end)),
                stride: action.stride,
                is_straight: action.counting == Counting::StraightChain,
            });
            for chosen in choices(&effects, anything)? {
                let held = |cell| chosen.iter().find(|(at, _)| *at == cell).map(|&(_, held)| held);
                let (mut tests, mut before, mut after) = (Vec::new(), 0, 0);
                for effect in &effects {
                    let needs = held(effect.at).map_or(effect.needs & anything, Contents::of);
                    tests.push((beyond(played, effect.at), planes_of(needs)));
                    if let Some(content) = held(effect.at) {
                        let left = effect.write.result(content, |source| held(source).flatten());
                        before |= packing.piece(effect.at, content);
                        after |= packing.piece(effect.at, left);
                    }
                }
                if before != after {
                    let (taken, brought) = (before & !after, after & !before);
                    rewrites.push(Self { side: action.side, anchors, tests, taken, brought, link });
                }
            }
            if rewrites.len() > MAX_REWRITES {
                return None;
            }
        }
        Some(rewrites)
    }

    /// The anchors on which it is legal.
    #[inline(always)]
    pub fn legal(&self, planes: &Planes) -> u64 {
        self.tests.iter().fold(self.anchors, |anchors, &(beyond, allowed)| {
            let mut cells =
                planes[allowed.first() as usize % 8] & u64::from(allowed != 0).wrapping_neg();
            for plane in allowed.without_lowest().bits() {
                cells |= planes[plane.first() as usize % 8];
            }
            anchors & cells.rotate_right(beyond)
        })
    }

    /// Moves `pieces` from its first anchor to this one.
    #[inline(always)]
    pub fn laid(&self, pieces: u128, anchor: u64) -> u128 {
        pieces << (anchor.first() - self.anchors.first())
    }
}

/// Each way to fill the cells that are written, or carried from.
fn choices(effects: &[Effect<Cell>], anything: Contents) -> Option<Vec<Vec<(Cell, Content)>>> {
    let is_source = |cell| effects.iter().any(|effect| effect.write == Write::Carry(cell));
    let mut choices = vec![Vec::new()];
    for effect in
        effects.iter().filter(|effect| effect.write != Write::Keep || is_source(effect.at))
    {
        let longer = (effect.needs & anything).iter().flat_map(|content| {
            choices.iter().map(move |chosen| [&chosen[..], &[(effect.at, content)]].concat())
        });
        choices = longer.collect();
        if choices.len() > MAX_REWRITES {
            return None;
        }
    }
    Some(choices)
}
