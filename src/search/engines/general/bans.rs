//! What each operator could newly break of `never` and `supply`, so that a child is tested by its key.

use std::ops::Range;

use super::layout::{Layout, number};
use crate::answer::Stop;
use crate::model::{Cell, Content, Contents};
use crate::search::base::Meter;
use crate::search::task::{Operator, Task};

/// With more tests for the average operator, a matcher on the planes is faster.
const TESTS_AN_OPERATOR: usize = 96;

#[derive(Default)]
pub struct Bans {
    /// By operator: its part of each list.
    spans: Vec<[Range<usize>; 2]>,
    tests: Vec<Test>,
    /// A supply, and what the operator takes of it.
    takings: Vec<(usize, u32)>,
}

/// Of some bits in one word of a key.
#[derive(Clone, Copy)]
struct Test {
    mask: u64,
    value: u64,
    word: u32,
    wants_equal: bool,
    ends_pattern: bool,
}

impl Bans {
    /// `None` if there are none, or if they cannot be told so.
    pub fn new(task: &Task, layout: &Layout, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let (most, mut own) = (TESTS_AN_OPERATOR * task.operators.len(), Self::default());
        let size: usize = task.nevers.iter().flatten().map(Vec::len).sum();
        if size + task.supplies.len() == 0 || size > most {
            return Ok(None);
        }
        meter.hold(4 * size * size_of::<usize>())?;
        let touching = task.nevers.each_ref().map(|patterns| {
            let mut lists = vec![Vec::new(); task.held.len()];
            for pattern in patterns {
                for test in pattern {
                    lists[test.0.index()].push(pattern);
                }
            }
            lists
        });
        for operator in &task.operators {
            let firsts = [own.tests.len(), own.takings.len()];
            for written in operator.writes() {
                for pattern in &touching[operator.side.index()][written.at.index()] {
                    meter.work(16 * pattern.len())?;
                    if own.add_pattern(pattern, operator, task, layout).is_none() {
                        return Ok(None);
                    }
                }
            }
            if own.add_takings(operator, task).is_none() || own.tests.len() > most {
                return Ok(None);
            }
            meter.hold(2 * (size_of::<[usize; 4]>() + size_of_val(&own.tests[firsts[0]..])))?;
            own.spans.push([firsts[0]..own.tests.len(), firsts[1]..own.takings.len()]);
        }
        Ok(Some(own))
    }

    /// Adds what is left open of a pattern, unless it cannot fit after the operator.
    fn add_pattern(
        &mut self,
        pattern: &[(Cell, Contents)],
        operator: &Operator,
        task: &Task,
        layout: &Layout,
    ) -> Option<()> {
        let after =
            |cell| operator.effect(cell).map_or(task.held[cell.index()], |it| operator.results(it));
        if pattern.iter().any(|&(cell, needs)| !after(cell).meets(needs)) {
            return Some(());
        }
        let first = self.tests.len();
        self.tests.push(Test {
            mask: 0,
            value: 0,
            word: 0,
            wants_equal: true,
            ends_pattern: false,
        });
        for &(cell, needs) in pattern.iter().filter(|test| !after(test.0).is_within(test.1)) {
            let wanted = (after(cell) & needs).only();
            let content = wanted.or((after(cell) - needs).only())?;
            let (word, value) = layout.code(cell.index(), number(content));
            let (mask, word, wants_equal) = (layout.mask(cell), word as u32, wanted.is_some());
            let test = Test { mask, value, word, wants_equal, ends_pattern: false };
            match self.tests[first..].last_mut()? {
                last if last.mask == 0 => *last = test,
                last if last.word == word && last.wants_equal && wants_equal => {
                    (last.mask, last.value) = (last.mask | mask, last.value | value);
                }
                _ => self.tests.push(test),
            }
        }
        self.tests.last_mut()?.ends_pattern = true;
        Some(())
    }

    fn add_takings(&mut self, operator: &Operator, task: &Task) -> Option<()> {
        for (supply, &(kind, _)) in task.supplies.iter().enumerate() {
            let is_own = |content: Content| i64::from(content == Some(kind));
            let [most, least] =
                [1, -1].map(|sign| sign * operator.greatest_gain(&|_, held| sign * is_own(held)));
            if most > 0 {
                self.takings.push((supply, u32::try_from(most).ok().filter(|_| most == least)?));
            }
        }
        Some(())
    }

    /// For the child of a position that breaks none. `room` tells what that leaves of a supply.
    #[inline(always)]
    pub fn forbid(&self, operator: u32, child: &[u64], room: impl Fn(usize) -> u32) -> bool {
        let [tests, takings] = self.spans[operator as usize].clone();
        let (mut fits, mut is_banned) = (true, false);
        for test in &self.tests[tests] {
            fits &= (child[test.word as usize] & test.mask == test.value) == test.wants_equal;
            is_banned |= fits & test.ends_pattern;
            fits |= test.ends_pattern;
        }
        is_banned || self.takings[takings].iter().any(|&(supply, taken)| taken > room(supply))
    }
}
