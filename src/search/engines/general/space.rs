//! One player's positions as a space for best-first search. A step is a turn, or a whole chain.

use super::cursor::Cursor;
use super::images::Images;
use super::solitaire::Solitaire;
use super::turns::{NONE, Trail, Turns};
use crate::answer::Stop;
use crate::model::Side;
use crate::search::base::Meter;
use crate::search::base::best_first::{Children, Domain, NO_STEP, Rank, Space, Step, View};

impl Domain for Solitaire<'_> {
    fn space(&self, view: View) -> Box<dyn Space + '_> {
        let joins_links = view.counts() && self.machine.links_are_turns && self.task.has_chains();
        Box::new(Expansion { joins_links, ..Expansion::by_single_turns(self) })
    }

    fn outline(&self, state: &[u64]) -> Vec<u64> {
        self.images.clone().least(state)
    }

    fn quick_try(&self) -> u64 {
        if self.task.is_one_way() { 1 << 13 } else { 1 << 21 }
    }
}

pub struct Expansion<'a> {
    game: &'a Solitaire<'a>,
    cursor: Cursor,
    images: Images,
    joins_links: bool,
    is_one_way: bool,
    /// The least that a position which does not meet the goal is from it.
    least: u32,
    /// The children of the last expansion, and the turns from one of them.
    reached: Turns,
    turns: Turns,
    /// For each child that goes on with a chain: the child before it, and which of its turns it is.
    links: Vec<[usize; 2]>,
    meter: Meter,
}

impl<'a> Expansion<'a> {
    pub fn by_single_turns(game: &'a Solitaire) -> Self {
        let (reached, turns, links) = Default::default();
        Self {
            game,
            cursor: game.cursor(),
            images: game.images.clone(),
            joins_links: false,
            is_one_way: game.task.is_one_way(),
            least: game.machine.steps.iter().map(|step| step.cost.into()).min().unwrap_or(0),
            reached,
            turns,
            links,
            meter: Meter::new(&game.budget),
        }
    }

    /// Fills `reached`.
    #[inline(always)]
    fn reach(&mut self, key: &[u64]) -> Result<(), Stop> {
        self.cursor.turns(key, Side::Black, &mut self.reached)?;
        self.links.clear();
        let (steps, mut index) = (&self.game.machine.steps, 0);
        while let Some(&trail) = self.reached.trails.get(index).filter(|_| self.joins_links) {
            if let Some(link) = &steps[trail.last as usize].link {
                self.cursor.turns(
                    self.reached.key(index, key.len()),
                    Side::Black,
                    &mut self.turns,
                )?;
                for (number, next) in self.turns.trails.iter().enumerate() {
                    if steps[next.first as usize]
                        .link
                        .is_some_and(|next| link.is_continued_by(&next))
                    {
                        self.reached.keys.extend_from_slice(self.turns.key(number, key.len()));
                        let longer = Trail { first: trail.first, last: next.last, earlier: NONE };
                        self.links.extend(
                            self.reached
                                .admit(longer, |own| own.last == longer.last)
                                .ok()
                                .map(|()| [index, number]),
                        );
                    }
                }
                self.meter.hold_in_all(4 * self.reached.bytes())?;
                self.meter.work(16 * self.turns.len())?;
            }
            index += 1;
        }
        Ok(())
    }

    fn cost(&self, trail: Trail) -> u16 {
        self.game.machine.steps[trail.first as usize].cost
    }

    /// A limit that this meets is met again when the position is expanded.
    fn is_goal(&mut self, key: &[u64]) -> bool {
        self.cursor.load(key);
        self.game.is_goal(&mut self.cursor).unwrap_or(true)
    }
}

impl Space for Expansion<'_> {
    fn words(&self) -> usize {
        self.game.start.len()
    }

    fn starts(&mut self, children: &mut Children) {
        children.start_at(&self.game.start);
    }

    fn expand(
        &mut self,
        key: &[u64],
        _: u16,
        children: &mut Children,
    ) -> Result<Option<u32>, Stop> {
        self.cursor.load(key);
        if self.game.is_goal(&mut self.cursor)? {
            return Ok(Some(0));
        }
        self.reach(key)?;
        self.images.reduce(key, &mut self.reached.keys);
        std::mem::swap(&mut children.keys, &mut self.reached.keys);
        let steps =
            self.reached.trails.iter().map(|&trail| Step { cost: self.cost(trail), last: NO_STEP });
        children.steps.extend(steps);
        Ok(None)
    }

    fn bound(&mut self, key: &[u64], _: u16) -> Option<u32> {
        Some(if self.least == 0 || self.is_goal(key) { 0 } else { self.least })
    }

    fn rank(&mut self, key: &[u64], _: u16) -> Option<Rank> {
        const WEIGHT: u32 = 3;
        if self.is_goal(key) {
            return Some(Rank { distance: 0, counts_steps: false });
        }
        let facts = self.game.machine.endings.iter().filter_map(|(facts, _)| facts[0].as_ref());
        let faults: u32 = facts.map(|fact| fact.faults(self.cursor.planes())).sum();
        Some(Rank { distance: WEIGHT * (faults + 1), counts_steps: !self.is_one_way })
    }

    fn trace(&mut self, keys: &[&[u64]]) -> Result<Vec<usize>, Stop> {
        // The way is known, so a limit need not take it away.
        let budget = self.game.budget.unlimited();
        (self.cursor, self.meter) =
            (Cursor::new(&self.game.machine, Some(&budget)), Meter::new(&budget));
        let (mut state, mut path) = (self.game.start.clone(), Vec::new());
        for &key in keys {
            self.reach(&state)?;
            self.images.reduce(&state, &mut self.reached.keys);
            let ways =
                (0..self.reached.len()).filter(|&own| self.reached.key(own, key.len()) == key);
            let end = ways.min_by_key(|&own| self.cost(self.reached.trails[own]));
            let (mut index, mut numbers) =
                (end.expect("a child follows from its parent"), Vec::new());
            while let Some(link) = index.checked_sub(self.reached.len() - self.links.len()) {
                numbers.push(self.links[link][1]);
                index = self.links[link][0];
            }
            for number in numbers.into_iter().chain([index]).rev() {
                self.cursor.turns(&state, Side::Black, &mut self.turns)?;
                self.cursor.extend_path(self.turns.trails[number], &mut path);
                state.copy_from_slice(self.turns.key(number, key.len()));
            }
        }
        Ok(path)
    }
}
