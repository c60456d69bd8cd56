//! The children of a state: where each move leads, and each chain that it starts.
//!
//! A state that a chain has reached does not start that chain's links anew: its parent has tried them
//! all, and at no more cost.

use rustc_hash::FxHashSet;

use super::Pieces;
use super::ways::Batch;
use crate::answer::Stop;
use crate::search::base::Reservation;
use crate::search::base::best_first::{Children, NO_STEP, Rank, Space, Step, View};
use crate::search::base::bits::Bits;

pub struct Expansion<'a, const N: usize> {
    pieces: &'a Pieces<N>,
    sequels: &'a [[Batch; 2]],
    candidates: Vec<Batch>,
    reached: Vec<Reached<N>>,
    /// The links of long chains. Short ones are looked for in `reached`.
    seen: FxHashSet<(Bits<N>, u16)>,
    reservation: Reservation,
    /// The parent under each symmetry.
    images: Vec<Bits<N>>,
}

#[derive(Clone, Copy)]
struct Reached<const N: usize> {
    state: Bits<N>,
    last: u16,
    /// The link before it in its chain, or its own index.
    previous: u32,
}

impl<'a, const N: usize> Expansion<'a, N> {
    const SHORT: usize = 12;

    pub fn new(pieces: &'a Pieces<N>, view: View) -> Self {
        Self {
            pieces,
            sequels: if view == View::Every { &[] } else { &pieces.successors.sequels },
            candidates: pieces.successors.unconditional.clone(),
            reached: Vec::new(),
            seen: FxHashSet::default(),
            reservation: pieces.budget.nothing_reserved(),
            images: Vec::new(),
        }
    }

    /// Fills `reached`.
    #[inline(always)]
    fn reach(&mut self, state: Bits<N>, last: u16) -> Result<(), Stop> {
        let successors = &self.pieces.successors;
        let (moves, links) = (&successors.moves[..], successors.all_links());
        successors.candidates(state, &mut self.candidates);
        if let Some(sequels) = self.sequels.get(usize::from(last)) {
            self.candidates.iter_mut().zip(sequels).for_each(|(own, &more)| *own = *own & more);
        }
        let candidates: &mut [u64] = bytemuck::cast_slice_mut(&mut self.candidates);
        for &link in moves.get(usize::from(last)).map_or(&[][..], |last| last.links(links)) {
            candidates[usize::from(link / 64)] &= !(1 << (link % 64));
        }
        self.reached.clear();
        for (word, &candidates) in candidates.iter().enumerate() {
            for index in Bits([candidates]).ones().map(|bit| 64 * word + bit) {
                let operator = &moves[index].operator;
                if operator.applies(state) {
                    let (last, previous) = (index as u16, self.reached.len() as u32);
                    self.reached.push(Reached { state: state ^ operator.flip, last, previous });
                }
            }
        }
        let singles = if links.is_empty() { return Ok(()) } else { self.reached.len() };
        let mut index = 0;
        while let Some(&Reached { state, last, .. }) = self.reached.get(index) {
            for &last in moves[usize::from(last)].onward(links) {
                let operator = &moves[usize::from(last)].operator;
                if operator.applies(state) {
                    let link =
                        Reached { state: state ^ operator.flip, last, previous: index as u32 };
                    // Only a chain that comes round goes on for ever, and few chains are long.
                    if self.reached.len() < singles + Self::SHORT || self.is_new(link)? {
                        self.reached.push(link);
                    }
                }
            }
            index += 1;
        }
        if self.reached.len() > singles + Self::SHORT {
            self.seen.clear();
        }
        Ok(())
    }

    #[inline(never)]
    fn is_new(&mut self, link: Reached<N>) -> Result<bool, Stop> {
        if self.seen.len() % 1024 == 1023 {
            // Four lists hold each link, and each may have grown to twice its length.
            self.reservation.resize(self.seen.capacity() * 8 * size_of::<Reached<N>>())?;
            self.pieces.budget.spend(0)?;
        }
        let context = self.pieces.successors.moves[usize::from(link.last)].context;
        Ok(self.seen.insert((link.state, context)))
    }

    #[inline(always)]
    fn reflect(&mut self, parent: Bits<N>) {
        self.images.clear();
        for turn in &self.pieces.symmetries {
            self.images.push(turn.features.of(parent));
        }
    }

    /// The least image of a child of the state that was reflected, and of its last operator.
    #[inline(always)]
    fn canonical(&self, parent: Bits<N>, child: &Reached<N>) -> (Bits<N>, u16) {
        let mut least = (child.state, child.last);
        for (turn, &image) in self.pieces.symmetries.iter().zip(&self.images) {
            let image = image ^ turn.features.of(parent ^ child.state);
            let turned = (image, turn.operators[usize::from(child.last)]);
            least = std::hint::select_unpredictable(image < least.0, turned, least);
        }
        least
    }

    fn mobility(&mut self, state: Bits<N>) -> u32 {
        self.pieces.successors.candidates(state, &mut self.candidates);
        self.candidates.iter().map(Bits::count).sum()
    }
}

impl<const N: usize> Space for Expansion<'_, N> {
    fn words(&self) -> usize {
        self.pieces.words
    }

    fn starts(&mut self, children: &mut Children) {
        self.reflect(self.pieces.start);
        let least = self.images.iter().copied().fold(self.pieces.start, Bits::lesser);
        children.start_at(&least.0[..self.pieces.words]);
    }

    fn expand(
        &mut self,
        key: &[u64],
        last: u16,
        children: &mut Children,
    ) -> Result<Option<u32>, Stop> {
        let (pieces, state) = (self.pieces, Bits::from_words(key));
        if pieces.goal.holds(state) {
            return Ok(Some(0));
        }
        self.reach(state, last)?;
        self.reflect(state);
        for child in &self.reached {
            let (key, last) = self.canonical(state, child);
            let cost = pieces.successors.moves[usize::from(last)].cost;
            children.push(key.0, if N == 1 { 1 } else { pieces.words }, Step { cost, last });
        }
        Ok(None)
    }

    fn bound(&mut self, key: &[u64], _: u16) -> Option<u32> {
        let (Pieces { goal, distances, .. }, state) = (self.pieces, Bits::<N>::from_words(key));
        if goal.holds(state) {
            return Some(0);
        }
        let least = u32::from(distances.all_count);
        let mending = distances.pace.map_or(least, |pace| goal.faults(state).div_ceil(pace));
        Some(if distances.is_admissible { distances.bound(state)?.max(mending) } else { mending })
    }

    fn rank(&mut self, key: &[u64], _: u16) -> Option<Rank> {
        const MOBILITY: u32 = 16;
        const WEIGHT: u32 = 3;
        let (Pieces { goal, distances, .. }, state) = (self.pieces, Bits::<N>::from_words(key));
        if goal.holds(state) {
            return Some(Rank { distance: 0, counts_steps: false });
        }
        let mut distance = goal.faults(state);
        if distances.is_closed {
            distance += distances.each(state).sum::<Option<u32>>()?;
        }
        distance = if distances.is_one_way {
            // Warnsdorff's rule: first to where the fewest ways lead on.
            distance * MOBILITY + self.mobility(state).min(MOBILITY - 1)
        } else {
            distance * WEIGHT
        };
        Some(Rank { distance, counts_steps: !distances.is_one_way })
    }

    fn trace(&mut self, keys: &[&[u64]]) -> Result<Vec<usize>, Stop> {
        let (mut state, mut path) = (self.pieces.start, Vec::new());
        for key in keys {
            self.reach(state, NO_STEP)?;
            self.reflect(state);
            let ways = (0..self.reached.len()).filter(|&index| {
                self.canonical(state, &self.reached[index]).0 == Bits::from_words(key)
            });
            let cost = |&index: &usize| {
                self.pieces.successors.moves[usize::from(self.reached[index].last)].cost
            };
            let end = ways.min_by_key(cost).expect("a child follows from its parent");
            let earlier = |&index: &usize| {
                Some(self.reached[index].previous as usize).filter(|&own| own != index)
            };
            let first = path.len();
            let moves = &self.pieces.successors.moves;
            for link in std::iter::successors(Some(end), earlier) {
                let own = moves.get(usize::from(self.reached[link].last));
                let links = std::iter::successors(own, |own| moves.get(usize::from(own.shorter)));
                path.extend(links.map(|own| usize::from(own.last)));
            }
            path[first..].reverse();
            state = self.reached[end].state;
        }
        Ok(path)
    }
}
