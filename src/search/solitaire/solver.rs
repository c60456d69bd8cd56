//! Decides one task, in rounds of doubling effort that the scout and a complete search share.
//!
//! Effort is counted in positions, never in time, so one thread always gives the same answer.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use fastrand::Rng;

use super::bitboard::{Machine, Sieve, Task, Way};
use super::breadth::Step;
use super::complete::Complete;
use super::playout;
use super::scout::{Judge, Taste, Trip};
use super::theory::{Aim, Path, pagoda, parity};
use crate::answer::{Feature, Proof, Stop};
use crate::model::Position;
use crate::search::{Budget, crew};

pub enum Outcome {
    Solved(Path),
    Unsolvable(Proof),
}

/// A search that can be left and taken up again.
pub trait Rounds: Send {
    /// Does about as much work as all earlier rounds together.
    fn round(&mut self, budget: &Budget) -> Result<Option<Outcome>, Stop>;

    /// Gives back the memory of the complete search, if it is much. That search starts anew.
    fn rest(&mut self);

    fn finish(&mut self, budget: &Budget) -> Result<Outcome, Stop> {
        loop {
            if let Some(outcome) = self.round(budget)? {
                return Ok(outcome);
            }
        }
    }
}

const FIRST_WIDTH: usize = 4;
/// From this width on, trips are worth a thread each.
const WIDTH_FOR_THREADS: usize = 256;
/// A linear program costs about as much as this many positions, for each move of the board.
const POSITIONS_A_MOVE: u64 = 200;

pub struct Solver<'a, const N: usize> {
    task: Task<'a, N>,
    /// The same problem played backwards, with pegs and holes exchanged.
    dual: Option<Task<'a, N>>,
    /// The parity classes that narrowed the aim.
    classes: Vec<Vec<Feature>>,
    /// `None` without the scout, or when no memory is left for it.
    width: Option<usize>,
    sieves: [Sieve<N>; 2],
    complete: Complete<N>,
    tried_pagoda: bool,
    /// The positions that the scout has searched, or would have.
    effort: u64,
    round: usize,
    rng: Rng,
}

impl<'a, const N: usize> Solver<'a, N> {
    pub fn new(
        machine: &'a Machine<'a, N>,
        start: &Position,
        aim: &Aim,
        scout: bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let task = Task::new(machine, start, aim, budget)?;
        Ok(Self {
            classes: parity::narrow(machine.ground, start, aim).classes,
            dual: if scout { dual_of(&task, budget)? } else { None },
            task,
            width: scout.then_some(FIRST_WIDTH),
            sieves: [Sieve::new(Way::Forward), Sieve::new(Way::Forward)],
            complete: Complete::new(!scout),
            tried_pagoda: false,
            effort: 0,
            round: 0,
            rng: Rng::with_seed(0),
        })
    }

    fn programs_affordable(&self) -> usize {
        let cost = POSITIONS_A_MOVE * self.task.machine.ground.moves.len() as u64;
        (self.effort / cost.max(1)) as usize
    }

    fn pagoda_proof(&mut self, budget: &Budget) -> Option<Proof> {
        if std::mem::replace(&mut self.tried_pagoda, true) {
            return None;
        }
        let machine = self.task.machine;
        let pagodas = pagoda::refute(
            machine.ground,
            &machine.layout.decode(&self.task.start),
            &self.task.aim,
            budget,
        )?;
        Some(Proof::Invariants { classes: self.classes.clone(), pagodas })
    }

    fn train_sieves(&mut self, programs: usize, budget: &Budget) {
        for (task, sieve) in std::iter::once(&self.task).chain(&self.dual).zip(&mut self.sieves) {
            let samples = playout::samples(task, sieve, (16 * programs).min(1024), &mut self.rng);
            sieve.learn(task, &samples, programs, budget);
        }
    }

    /// Sends out a trip for each taste. Returns a solution, and counts the positions searched.
    fn scout(&mut self, width: usize, budget: &Budget) -> Result<Option<Path>, Stop> {
        budget.set_stage(format!("scouting {width} positions wide"));
        let trips: Vec<_> = Taste::all()
            .into_iter()
            .enumerate()
            .map(|(number, taste)| (number + self.round, taste, self.rng.u64(..)))
            .collect();
        let (found, recalled, effort) =
            (Mutex::new(None), AtomicBool::new(false), AtomicU64::new(0));
        let alone = budget.on_one_thread();
        let outcome = crew::for_each(
            if width < WIDTH_FOR_THREADS { &alone } else { budget },
            trips.into_iter(),
            |(turn, taste, seed)| {
                if recalled.load(Relaxed) {
                    return Ok(());
                }
                let dual = self.dual.as_ref().filter(|_| turn % 2 == 1);
                let (task, sieve) =
                    dual.map_or((&self.task, &self.sieves[0]), |dual| (dual, &self.sieves[1]));
                let judge = Judge::new(task, taste, turn);
                let mut report =
                    Trip { task, judge: &judge, sieve, width, seed, recalled: &recalled }
                        .run(budget)?;
                effort.fetch_add(report.positions, Relaxed);
                if report.arrived {
                    if dual.is_some() {
                        report.path.reverse();
                    }
                    recalled.store(true, Relaxed);
                    crew::lock(&found).get_or_insert(report.path);
                }
                Ok(())
            },
        );
        self.effort += effort.into_inner();
        crew::unlock(found).map_or(outcome.map(|()| None), |path| Ok(Some(path)))
    }
}

impl<const N: usize> Rounds for Solver<'_, N> {
    fn round(&mut self, budget: &Budget) -> Result<Option<Outcome>, Stop> {
        if self.task.is_goal(&self.task.start) {
            return Ok(Some(Outcome::Solved(Path::new())));
        }
        if self.task.goals().is_some_and(<[_]>::is_empty) {
            let classes = self.classes.clone();
            return Ok(Some(Outcome::Unsolvable(Proof::Invariants {
                classes,
                pagodas: Vec::new(),
            })));
        }
        let before = self.effort;
        // Where positions can repeat, the complete search gives a shorter solution, so it goes first.
        let head_start = self.round == 0 && self.task.machine.ground.slope.is_none();
        if let Some(width) = self.width.filter(|_| !head_start) {
            match self.scout(width, budget) {
                Ok(Some(path)) => return Ok(Some(Outcome::Solved(path))),
                Ok(None) => self.width = Some(2 * width),
                Err(Stop::Memory) => {
                    self.width = Some(width / 2).filter(|&width| width >= FIRST_WIDTH);
                }
                Err(stop) => return Err(stop),
            }
        }
        self.round += 1;
        self.effort = self.effort.max(before + before / 2 + 256);
        let programs = self.programs_affordable();
        if programs >= 2
            && let Some(proof) = self.pagoda_proof(budget)
        {
            return Ok(Some(Outcome::Unsolvable(proof)));
        }
        if programs >= 8 {
            self.train_sieves((programs / 8).min(64), budget);
        }
        let allowance = if head_start { 100_000 } else { self.effort };
        Ok(match self.complete.work(&self.task, &self.sieves[0], allowance, budget)? {
            Step::Found(path) => Some(Outcome::Solved(path)),
            // A proof that can be checked is worth one more try.
            Step::Exhausted => {
                Some(Outcome::Unsolvable(self.pagoda_proof(budget).unwrap_or(Proof::Exhaustion)))
            }
            Step::Going => None,
        })
    }

    fn rest(&mut self) {
        self.complete.rest();
    }
}

/// Only a nearly full board gains from its dual: that of a sparse one is a far harder problem.
fn dual_of<'a, const N: usize>(
    task: &Task<'a, N>,
    budget: &Budget,
) -> Result<Option<Task<'a, N>>, Stop> {
    let machine = task.machine;
    let complement = |state| machine.layout.decode(&(state ^ machine.pieces));
    match task.goals() {
        Some(&[goal])
            if machine.ground.is_self_dual()
                && (task.start ^ machine.pieces).count() <= 2 * goal.count() =>
        {
            Task::new(
                machine,
                &complement(goal),
                &Aim::Positions(vec![complement(task.start)]),
                budget,
            )
            .map(Some)
        }
        _ => Ok(None),
    }
}
