//! Plays turns of several steps: chains, repetitions, and parts that follow one another.

use super::layout::{Unpacked, content};
use super::machine::{Machine, Part};
use super::matcher::Matcher;
use super::turns::{NONE, Trail, Turns};
use crate::answer::Stop;
use crate::model::{Cell, Side};
use crate::search::base::Reservation;

/// The steps between two looks at the limits.
const STEPS_A_CHECK: usize = 1 << 12;

/// What one thread keeps from position to position.
pub struct Walk {
    pub board: Unpacked,
    /// For the matchers.
    pub stack: Vec<u64>,
    /// The steps of the last listing: the one before each, and its operator.
    steps: Vec<[u32; 2]>,
    found: Vec<u32>,
    chains: Turns,
    /// What the first part gave, what the later ones have so far, and what the next does.
    fronts: [Turns; 3],
    /// The keys at which the turn began, the part did, and a repetition was last seen.
    marks: [Vec<u64>; 3],
    /// Without it, a listing that grows long is given up.
    memory: Option<Reservation>,
}

impl Walk {
    pub fn new(machine: &Machine, memory: Option<Reservation>) -> Self {
        let (steps, found, chains, fronts, marks) = Default::default();
        let (board, stack) = (machine.layout.unpacked(), vec![u64::MAX]);
        Self { board, stack, steps, found, chains, fronts, marks, memory }
    }

    /// Lists the turns of a side, or only one if `any` will do. It may leave the board anywhere.
    #[inline(always)]
    pub fn list(
        &mut self,
        machine: &Machine,
        side: Side,
        any: bool,
        out: &mut Turns,
    ) -> Result<(), Stop> {
        out.clear();
        if !machine.are_turns {
            return self.list_by_parts(machine, side, any, out);
        }
        self.find(&machine.openers[side.index()]);
        if self.found.len() * machine.layout.words > 16 * STEPS_A_CHECK {
            self.check(self.found.len() * 16 * (machine.layout.words + 2))?;
        }
        for &operator in &self.found {
            if machine.push_child(&self.board, operator, &mut out.keys) {
                out.trails.push(Trail { first: operator, last: operator, earlier: NONE });
            }
        }
        if machine.has_bans(side) {
            self.drop_banned(machine, side, out);
        }
        Ok(())
    }

    /// The operators of a turn of the last listing.
    pub fn operators(&self, trail: Trail) -> Vec<usize> {
        let step = |index: u32| self.steps.get(index as usize).copied();
        let back = std::iter::successors(step(trail.earlier), |&[before, _]| step(before));
        let last = Some(trail.last).filter(|&last| last != NONE);
        let mut all: Vec<_> =
            last.into_iter().chain(back.map(|own| own[1])).map(|own| own as usize).collect();
        all.reverse();
        all
    }

    #[inline(always)]
    fn find(&mut self, matcher: &Matcher) {
        self.found.clear();
        matcher.for_each(&self.board.planes, &mut self.stack, |operator| self.found.push(operator));
    }

    #[inline(never)]
    fn list_by_parts(
        &mut self,
        machine: &Machine,
        side: Side,
        any: bool,
        out: &mut Turns,
    ) -> Result<(), Stop> {
        self.steps.clear();
        self.marks[0].clone_from(&self.board.key);
        let mut fronts = std::mem::take(&mut self.fronts);
        for tier in &machine.tiers {
            for parts in tier {
                if !any || out.is_empty() {
                    self.sequence(machine, (side, parts), any, &mut fronts, out)?;
                }
            }
            if !out.is_empty() {
                break;
            }
        }
        self.fronts = fronts;
        Ok(())
    }

    fn sequence(
        &mut self,
        machine: &Machine,
        (side, parts): (Side, &[usize]),
        any: bool,
        [firsts, front, next]: &mut [Turns; 3],
        out: &mut Turns,
    ) -> Result<(), Stop> {
        let (layout, own) = (&machine.layout, &machine.parts[side.index()]);
        layout.load(&mut self.board, &self.marks[0]);
        firsts.clear();
        self.part(machine, &own[parts[0]], Trail::EMPTY, firsts)?;
        for index in 0..firsts.len() {
            front.clear();
            front.keys.extend_from_slice(firsts.key(index, layout.words));
            front.trails.push(firsts.trails[index]);
            for &part in &parts[1..] {
                next.clear();
                for (key, &trail) in front.keys.chunks_exact(layout.words).zip(&front.trails) {
                    layout.load(&mut self.board, key);
                    if !self.part(machine, &own[part], trail, next)? {
                        next.keys.extend_from_slice(key);
                        admit(machine, next, trail);
                    }
                }
                std::mem::swap(front, next);
            }
            for (key, &trail) in front.keys.chunks_exact(layout.words).zip(&front.trails) {
                let is_banned = machine.has_bans(side) && {
                    layout.load(&mut self.board, key);
                    self.is_banned(machine, side)
                };
                if !(is_banned || key.iter().eq(&self.marks[0])) {
                    out.keys.extend_from_slice(key);
                    admit(machine, out, trail);
                }
            }
            if any && !out.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// For turns of one step from the board.
    #[inline(never)]
    fn drop_banned(&mut self, machine: &Machine, side: Side, out: &mut Turns) {
        let bans = machine.bans.as_ref().filter(|_| !self.is_banned(machine, side));
        let (words, mut kept) = (machine.layout.words, 0);
        for index in 0..out.len() {
            let child = out.key(index, words);
            let is_banned = if let Some(bans) = bans {
                bans.forbid(out.trails[index].last, child, |supply| {
                    let (own, most) = &machine.supplies[supply];
                    most - own.count(&self.board.planes)
                })
            } else {
                machine.layout.load(&mut self.board, child);
                self.is_banned(machine, side)
            };
            if !is_banned {
                (0..words).for_each(|word| {
                    out.keys[kept * words + word] = out.keys[index * words + word];
                });
                out.trails[kept] = out.trails[index];
                kept += 1;
            }
        }
        out.keys.truncate(kept * words);
        out.trails.truncate(kept);
    }

    /// Whether no turn of this side may end as the board is.
    #[inline]
    fn is_banned(&mut self, machine: &Machine, side: Side) -> bool {
        let planes = &self.board.planes;
        machine.supplies.iter().any(|(own, most)| own.count(planes) > *most)
            || machine.nevers[side.index()].any(planes, &mut self.stack)
    }

    /// Adds where each move of a part leads from the board, and says whether it has any.
    fn part(
        &mut self,
        machine: &Machine,
        part: &Part,
        trail: Trail,
        out: &mut Turns,
    ) -> Result<bool, Stop> {
        self.marks[1].clone_from(&self.board.key);
        let mut has_move = false;
        for matcher in &part.matchers {
            has_move |= if part.repeats {
                self.repeat(machine, matcher, trail, out)?
            } else {
                self.step(machine, matcher, trail, out)?
            };
        }
        Ok(has_move)
    }

    fn step(
        &mut self,
        machine: &Machine,
        matcher: &Matcher,
        trail: Trail,
        out: &mut Turns,
    ) -> Result<bool, Stop> {
        self.find(matcher);
        self.chains.clear();
        let (earlier, mut has_move) = (self.record(trail, self.found.len(), out)?, false);
        for &last in &self.found {
            let next =
                Trail { first: if earlier == NONE { last } else { trail.first }, last, earlier };
            if machine.steps[last as usize].link.is_some() {
                if machine.push_child(&self.board, last, &mut self.chains.keys) {
                    self.chains.trails.push(next);
                }
            } else if machine.push_child(&self.board, last, &mut out.keys) {
                admit(machine, out, next);
                has_move = true;
            }
        }
        let mut index = 0;
        while let Some(&trail) = self.chains.trails.get(index) {
            let step = &machine.steps[trail.last as usize];
            let may_go_on = step.is_forced || !machine.links_are_turns;
            let goes_on = may_go_on && self.extend_chain(machine, index, out)?;
            let key = self.chains.key(index, machine.layout.words);
            if !(goes_on && step.is_forced || key.iter().eq(&self.marks[1])) {
                out.keys.extend_from_slice(key);
                admit(machine, out, trail);
                has_move = true;
            }
            index += 1;
        }
        Ok(has_move)
    }

    /// Adds each further link to one of the chains, and says whether there is any.
    fn extend_chain(&mut self, machine: &Machine, index: usize, out: &Turns) -> Result<bool, Stop> {
        let trail = self.chains.trails[index];
        let Some(link) = &machine.steps[trail.last as usize].link else { return Ok(false) };
        machine.layout.load(&mut self.board, self.chains.key(index, machine.layout.words));
        let (earlier, mut goes_on) = (self.record(trail, 0, out)?, false);
        for (last, tests) in &machine.links[link.ends[1].index()] {
            let next = machine.steps[*last as usize].link.as_ref();
            let holds = |cell: Cell| content(self.board.contents[cell.index()]);
            if next.is_some_and(|next| link.is_continued_by(next))
                && tests.iter().all(|&(cell, needs)| needs.contains(holds(cell)))
                && machine.push_child(&self.board, *last, &mut self.chains.keys)
            {
                // Where the turn stops here, how it began still matters to the turn before.
                let stops = machine.steps[*last as usize].is_turn;
                let is_alike =
                    |own: Trail| own.last == *last && (!stops || own.first == trail.first);
                _ = self.chains.admit(Trail { last: *last, earlier, ..trail }, is_alike);
                goes_on = true;
            }
        }
        Ok(goes_on)
    }

    /// Plays the first operator that applies, until there is none. Brent's method sees a circle.
    fn repeat(
        &mut self,
        machine: &Machine,
        matcher: &Matcher,
        mut trail: Trail,
        out: &mut Turns,
    ) -> Result<bool, Stop> {
        let layout = &machine.layout;
        layout.load(&mut self.board, &self.marks[1]);
        self.marks[2].clone_from(&self.board.key);
        let (first, mut count) = (out.keys.len(), 0usize);
        loop {
            let mut next = |least: u32| {
                let mut first = NONE;
                matcher.for_each(&self.board.planes, &mut self.stack, |own| {
                    first = first.min(if own < least { NONE } else { own });
                });
                (first != NONE).then_some(first)
            };
            let mut fitting = next(0);
            while let Some(own) = fitting
                && !machine.push_child(&self.board, own, &mut out.keys)
            {
                fitting = next(own + 1);
            }
            let Some(last) = fitting else { break };
            layout.load(&mut self.board, &out.keys[first..]);
            out.keys.truncate(first);
            let earlier = self.record(trail, 0, out)?;
            trail =
                Trail { first: if earlier == NONE { last } else { trail.first }, last, earlier };
            if self.board.key.iter().eq(&self.marks[2]) {
                return Ok(false);
            }
            count += 1;
            if count.is_power_of_two() {
                self.marks[2].clone_from(&self.board.key);
            }
        }
        if count > 0 {
            out.keys.extend_from_slice(&self.board.key);
            admit(machine, out, trail);
        }
        Ok(count > 0)
    }

    /// Keeps the last step of a trail that so many more are to follow, and says where.
    #[inline(always)]
    fn record(&mut self, trail: Trail, more: usize, out: &Turns) -> Result<u32, Stop> {
        if more > STEPS_A_CHECK / 16 || (self.steps.len() + 1).is_multiple_of(STEPS_A_CHECK / 16) {
            // The lists may double, and the turns are kept in several.
            let lists = self.chains.bytes() + out.bytes() + 8 * self.steps.capacity();
            self.check(4 * (lists + 8 * more * self.board.key.len()))?;
        }
        if trail.last == NONE {
            return Ok(NONE);
        }
        self.steps.push([trail.earlier, trail.last]);
        Ok(self.steps.len() as u32 - 1)
    }

    #[cold]
    fn check(&mut self, bytes: usize) -> Result<(), Stop> {
        /// So much comes out of what the process has beyond the limit.
        const UNCOUNTED: usize = 1 << 20;
        match &mut self.memory {
            Some(memory) => {
                memory.resize(bytes.saturating_sub(UNCOUNTED))?;
                memory.budget().spend(0)
            }
            None if self.steps.len() < 4 * STEPS_A_CHECK => Ok(()),
            None => Err(Stop::TooManyMoves),
        }
    }
}

/// Gives the last key of a list its trail. Of two ways to one key a free one stays, or else the
/// first. But chains that a neighbouring turn may join are told apart, and so are single steps.
#[inline(always)]
fn admit(machine: &Machine, list: &mut Turns, trail: Trail) {
    let ends = |own: Trail| {
        let link = |operator: u32| machine.steps[operator as usize].link.as_ref();
        let first = machine.has_loose_links.then(|| link(own.first))??;
        Some([first.coupling(0), link(own.last)?.coupling(1)])
    };
    let is_single = |own: Trail| machine.steps[own.first as usize].is_turn;
    let is_alike = |own| ends(own) == ends(trail) && !(is_single(own) && is_single(trail));
    if let Err(twin) = list.admit(trail, is_alike) {
        let cost = |own: Trail| machine.steps[own.first as usize].cost;
        if cost(trail) < cost(list.trails[twin]) {
            list.trails[twin] = trail;
        }
    }
}
