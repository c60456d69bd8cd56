//! Any game that must end, if its pieces fit 128 bits. Moves are tried by the mobility they leave.

mod finish;
mod planes;
mod potential;
mod rewrite;

use finish::Finish;
use planes::{Packing, Planes};
use rewrite::{Link, Rewrite};
use rustc_hash::FxHashSet;

use super::game::{Game, Node};
use super::images::Images;
use super::score::{MAX_PLIES, Score};
use super::word::Word;
use crate::model::{Position, Puzzle, Side};

/// The most chains of one position. To list more would overrun the limits.
const MAX_CHAINS: usize = 2000;

pub struct General {
    packing: Packing,
    /// For each side, with the anchors from which each is likely to win.
    rewrites: [Vec<(Rewrite, u64)>; 2],
    finishes: Vec<Finish>,
    images: Images<u128>,
}

/// A position, the cell on which a chain has come to it, and the last link.
type Chain = (u128, u64, Link);

#[derive(Default)]
pub struct Chains {
    open: Vec<Chain>,
    seen: FxHashSet<Chain>,
}

impl General {
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let packing = Packing::of(puzzle)?;
        let (finishes, all) = (Finish::all(puzzle, &packing)?, Rewrite::all(puzzle, &packing)?);
        potential::longest_game(&packing, &all).filter(|&moves| moves <= MAX_PLIES)?;
        let mut rewrites = [Vec::new(), Vec::new()];
        for rewrite in all {
            let side = rewrite.side;
            let targets = finishes.iter().fold(0, |cells, finish| cells | finish.targets(side));
            let arrives = |&anchor: &u64| {
                packing.planes(rewrite.laid(rewrite.brought, anchor))[side.index() + 1] & targets
                    != 0
            };
            let winning = rewrite.anchors.bits().filter(arrives).sum();
            rewrites[side.index()].push((rewrite, winning));
        }
        let images = packing.raster.images(puzzle, packing.kinds);
        Some(Self { packing, rewrites, finishes, images })
    }

    /// How many moves a side has, and whether one is likely to win.
    #[inline(always)]
    fn mobility(&self, planes: &Planes, side: Side) -> (i32, bool) {
        let (mut moves, mut wins) = (0, 0);
        for (rewrite, winning) in &self.rewrites[side.index()] {
            let legal = rewrite.legal(planes);
            (moves, wins) = (moves + legal.count(), wins | legal & winning);
        }
        (moves.cast_signed(), wins != 0)
    }

    #[inline(always)]
    fn offer(&self, (pieces, turn): (u128, Side), plies: u32, to: &mut Node<(u128, Side)>) {
        let (planes, mover) = (self.packing.planes(pieces), turn.opponent());
        let (replies, may_lose) = self.mobility(&planes, turn);
        for finish in &self.finishes {
            if let Some(winner) = finish.winner(&planes, mover, replies == 0) {
                return to
                    .settle(if winner == turn { Score::win(0) } else { Score::loss(0) }, plies);
            }
        }
        let goal = to.goal.goal_after(plies);
        if replies == 0 {
            to.settle(Score::DRAW, plies);
        } else if goal > Score::win(1) || goal <= Score::loss(1) {
            to.settle(goal.clamp(Score::loss(1), Score::win(1)), plies);
        } else {
            let (choices, may_win) = self.mobility(&planes, mover);
            let order = choices - 2 * replies + 64 * i32::from(may_win) - 256 * i32::from(may_lose);
            let key = self.packing.key(self.images.least(pieces), turn == Side::White);
            to.defer((pieces, turn), key, plies, order);
        }
    }
}

impl Game for General {
    type State = (u128, Side);
    type Scratch = Chains;

    fn key_bits(&self) -> u32 {
        self.packing.bit_count() + 1
    }

    fn state(&self, position: &Position, _: &mut Chains) -> Option<Self::State> {
        Some((self.packing.pack(position), position.turn))
    }

    fn enter(&self, state: &Self::State, _: &mut Chains, to: &mut Node<Self::State>) {
        self.offer(*state, 0, to);
    }

    #[inline(always)]
    fn expand(
        &self,
        &(start, side): &Self::State,
        chains: &mut Chains,
        to: &mut Node<Self::State>,
    ) {
        chains.open.clear();
        chains.seen.clear();
        let (mut pieces, mut last) = (start, None::<(u64, Link)>);
        loop {
            let planes = self.packing.planes(pieces);
            for (rewrite, _) in &self.rewrites[side.index()] {
                let allowed = match (last, &rewrite.link) {
                    (None, _) => !0,
                    (Some((cell, last)), Some(link)) if last.goes_on_with(link) => {
                        cell.rotate_right(link.ends[0])
                    }
                    _ => continue,
                };
                for anchor in (rewrite.legal(&planes) & allowed).bits() {
                    let next = pieces ^ rewrite.laid(rewrite.taken | rewrite.brought, anchor);
                    let chain =
                        rewrite.link.map(|link| (next, anchor.rotate_left(link.ends[1]), link));
                    chains.open.extend(chain.filter(|&chain| chains.seen.insert(chain)));
                    self.offer((next, side.opponent()), 1, to);
                    if to.is_reached() {
                        return;
                    }
                }
            }
            to.is_too_wide = chains.seen.len() > MAX_CHAINS;
            let Some((next, cell, link)) = chains.open.pop().filter(|_| !to.is_too_wide) else {
                return;
            };
            (pieces, last) = (next, Some((cell, link)));
        }
    }
}
