//! Lists the positions that a bound on the moves rests on, breadth first from the start.

use std::collections::VecDeque;

use super::potentials::Learner;
use super::{Ledger, Lines};
use crate::answer::{Distances, Layer, saved_class};
use crate::model::Position;
use crate::search::engines::{bitboard, linear};
use crate::search::task::Task;
use crate::verify::certificate::{Bounds, Key, NEVER, Steps, Target};
use crate::verify::{Allowance, Failure};

/// The cells of a pattern, and after how many positions a larger one is worth a new start.
const PATTERNS: [(usize, usize); 3] = [(0, 10_000), (17, 1_000_000), (21, usize::MAX)];
const FIRST_LESSON: usize = 2048;

/// That the start needs at least `claim` moves.
pub fn write(target: &Target, claim: u32, ledger: &Ledger) -> Result<Distances, Failure> {
    let (puzzle, budget) = (target.puzzle, &ledger.budget);
    let task = &Task::new(puzzle, budget)?;
    if claim != NEVER
        && let equations @ Some(_) = linear::equations(task, budget)?
    {
        return Ok(Distances { equations, ..Distances::default() });
    }
    let classes =
        if task.blocks.is_empty() { bitboard::classes(task, budget)? } else { Vec::new() };
    let mut classes: Vec<_> = classes.iter().map(|class| saved_class(puzzle, class)).collect();
    let cases = |classes: &[_]| {
        budget.lend(|allowance| {
            Bounds::new(target.clone(), classes, &[], allowance).map(|own| own.cases)
        })
    };
    let narrowed = cases(&classes)?;
    if narrowed.len() == cases(&[])?.len() {
        classes.clear();
    }
    // A table knows only of pieces and holes, so it is no use where a piece stands for the hole.
    let may_have_pattern = claim != NEVER
        && puzzle.position().empty_cells().next().is_some()
        && bitboard::pattern(task, 1, &narrowed, budget)?.is_some();
    for (size, patience) in PATTERNS {
        let pattern =
            if size > 0 { bitboard::pattern(task, size, &narrowed, budget)? } else { None };
        let written = budget.lend(|allowance| {
            let cells = pattern.as_ref().map_or(&[][..], |pattern| &pattern.cells);
            let bounds = Bounds::new(target.clone(), &classes, cells, allowance)?;
            let (pattern, queues) = (pattern.as_ref(), Default::default());
            let mut writer = Writer { bounds, pattern, allowance, claim, queues };
            writer.run(if may_have_pattern { patience } else { usize::MAX }, ledger)
        })?;
        if let Some(distances) = written {
            return Ok(Distances { classes, ..distances });
        }
    }
    Err(Failure::TooLarge)
}

struct Writer<'a> {
    bounds: Bounds<'a>,
    /// The true distances on the cells of the first table.
    pattern: Option<&'a bitboard::Pattern>,
    allowance: Allowance<'a>,
    /// Of the layer that is being written.
    claim: u32,
    /// The positions that wait for this layer and for the next, each with its table.
    queues: [VecDeque<(usize, Key)>; 2],
}

impl Writer<'_> {
    /// `None` after so many positions.
    fn run(&mut self, patience: usize, ledger: &Ledger) -> Result<Option<Distances>, Failure> {
        let (puzzle, whole) = (self.bounds.target.puzzle, self.bounds.tables.len() - 1);
        let steps =
            self.bounds.tables.iter().map(|own| Steps::new(puzzle, own.0.cells(), self.allowance));
        let mut steps = steps.collect::<Result<Vec<_>, _>>()?;
        let (mut layers, mut learner) = (vec![Vec::new(); whole + 1], Learner::new(&ledger.budget));
        let (mut listed, mut lesson) = (0, FIRST_LESSON);
        self.ensure(whole, puzzle.position(), self.claim, self.claim)?;
        while self.queues.iter().any(|queue| !queue.is_empty()) {
            let (claim, mut lines) = (self.claim, vec![Lines::new(); whole + 1]);
            while let Some((table, key)) = self.queues[0].pop_front() {
                let (keys, known) = &self.bounds.tables[table];
                let position = keys.position(&key);
                let mut potentials = self.bounds.potentials.iter().filter(|_| table == whole);
                if known[&key] > claim || potentials.any(|own| own.bound(&key) >= claim) {
                    continue;
                }
                if self.bounds.may_hold(table, &position) {
                    return Err("a position that it needs meets the goal".into());
                }
                ledger.list(keys, &key, &mut lines[table])?;
                steps[table].expand(&position, claim, &mut |child, needed, enough| {
                    self.ensure(table, child, needed, enough)
                })?;
                listed += 1;
                if listed > patience {
                    return Ok(None);
                } else if listed == lesson {
                    lesson *= 2;
                    let samples = self.samples();
                    learner.learn(&mut self.bounds, samples, listed);
                }
            }
            let moves = Some(claim).filter(|&claim| claim != NEVER);
            for (layers, lines) in layers.iter_mut().zip(lines) {
                layers.extend(lines.into_iter().map(|positions| Layer { moves, positions }));
            }
            self.queues.swap(0, 1);
            self.claim -= 1;
        }
        Ok(Some(Distances {
            potentials: learner.kept,
            pattern: puzzle.board().names(self.pattern.map_or(&[], |own| &own.cells)),
            layers: layers.pop().unwrap_or_default(),
            pattern_layers: layers.pop().unwrap_or_default(),
            ..Distances::default()
        }))
    }

    /// Lists a position if nothing else shows that it takes the `needed` moves.
    fn ensure(
        &mut self,
        table: usize,
        position: &Position,
        needed: u32,
        enough: u32,
    ) -> Result<bool, Failure> {
        let known = self.bounds.least(table, position, enough);
        if known < needed {
            let is_shown =
                self.pattern.is_some_and(|own| u32::from(own.moves_from(position)) >= needed);
            let table = if is_shown { 0 } else { table };
            let (keys, listed) = &mut self.bounds.tables[table];
            (self.allowance.hold)(2 * keys.bytes())?;
            let key = keys.of(position);
            listed.insert(key.clone(), needed);
            self.queues[usize::from(needed < self.claim)].push_back((table, key));
        }
        Ok(known.max(needed) >= enough)
    }

    /// Some whole positions that wait, each with the moves that it must be shown to take.
    fn samples(&self) -> Vec<(Key, u32)> {
        const SAMPLES: usize = 400;
        let waiting = self.queues.iter().flatten();
        let whole = self.bounds.tables.len() - 1;
        let known = &self.bounds.tables[whole].1;
        let some = waiting.step_by((self.queues[0].len() + self.queues[1].len()) / SAMPLES + 1);
        some.filter(|own| own.0 == whole).map(|(_, key)| (key.clone(), known[key])).collect()
    }
}
