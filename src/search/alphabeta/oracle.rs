//! Puts each question to the fastest search that can answer it.

use super::general::General;
use super::prover::{Prover, prover};
use super::score::{Bounds, MAX_PLIES, Score};
use crate::answer::Stop;
use crate::model::{Move, Position, Puzzle, limits};
use crate::search::Budget;
use crate::search::duel::{Oracle, Value};
use crate::search::plain::two_players::Retrograde;

pub struct AlphaBeta<'a> {
    puzzle: &'a Puzzle,
    /// The first that accepts a question gets it. The general search joins them once none does.
    provers: Vec<Box<dyn Prover>>,
    has_tried_general: bool,
    plain: Retrograde<'a>,
    budget: Budget,
}

impl<'a> AlphaBeta<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        special: Option<Box<dyn Prover>>,
        budget: &Budget,
    ) -> Option<Self> {
        let (provers, plain) = (special.into_iter().collect(), Retrograde::new(puzzle));
        let mut oracle =
            Self { puzzle, provers, has_tried_general: false, plain, budget: budget.clone() };
        oracle.prover(puzzle.position(), false);
        (!oracle.provers.is_empty()).then_some(oracle)
    }

    fn prover(
        &mut self,
        position: &Position,
        needs_plies: bool,
    ) -> Option<&mut (dyn Prover + 'static)> {
        let suits = |prover: &mut Box<dyn Prover>| prover.accepts(position, needs_plies);
        let index = self.provers.iter_mut().position(suits).or_else(|| {
            if std::mem::replace(&mut self.has_tried_general, true) {
                return None;
            }
            self.provers.push(prover(General::of(self.puzzle)?, &self.budget)?);
            Some(self.provers.len() - 1)
        })?;
        Some(&mut *self.provers[index])
    }

    /// `None` if the question is left to the plain solver.
    fn ask<T>(
        &mut self,
        position: &Position,
        needs_plies: bool,
        question: impl FnOnce(&mut (dyn Prover + 'static)) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        match self.prover(position, needs_plies).map(question).transpose() {
            // A full table is no stop, so this is a position with too many turns.
            Err(Stop::Memory) => {
                self.provers.pop();
                Ok(None)
            }
            outcome => outcome,
        }
    }

    /// The turns, and the position after each. A prover sees for itself where the game has ended,
    /// far sooner than the model would.
    fn turns(&self, position: &Position) -> (Vec<Vec<Move>>, Vec<Position>) {
        let turns = self.puzzle.legal_turns(position).take(limits::TURNS);
        let played = turns.map(|turn| {
            let mut next = position.clone();
            for &step in &turn {
                self.puzzle.apply(&mut next, step);
            }
            next.turn = position.turn.opponent();
            (turn, next)
        });
        played.unzip()
    }
}

impl Oracle for AlphaBeta<'_> {
    fn value(&mut self, position: &Position, exact: bool, budget: &Budget) -> Result<Value, Stop> {
        let found = self.ask(position, exact, |prover| {
            if exact {
                return prover.score(position, budget);
            }
            let Bounds { lower, upper } = prover.outcome(position, budget)?;
            Ok(Score::DRAW.clamp(lower, upper))
        })?;
        let Some(score) = found else { return self.plain.value(position, exact, budget) };
        let plies = exact.then_some(score.plies() as usize);
        Ok(match score.cmp(&Score::DRAW) {
            std::cmp::Ordering::Greater => Value::Win(plies),
            std::cmp::Ordering::Equal => Value::Draw,
            std::cmp::Ordering::Less => Value::Loss(plies),
        })
    }

    fn is_won(
        &mut self,
        position: &Position,
        by_mover: bool,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let goal = if by_mover { Score::ANY_WIN } else { Score::DRAW };
        match self.ask(position, false, |prover| prover.decide(position, goal, budget))? {
            Some(score) => Ok((score >= goal) == by_mover),
            None => self.plain.is_won(position, by_mover, budget),
        }
    }

    fn is_won_within(
        &mut self,
        position: &Position,
        by_mover: bool,
        plies: usize,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        let last = plies.min(MAX_PLIES as usize) as u32;
        let goal = if by_mover { Score::win(last) } else { Score::loss(last).next() };
        match self.ask(position, true, |prover| prover.decide(position, goal, budget))? {
            Some(score) => Ok((score >= goal) == by_mover),
            None => self.plain.is_won_within(position, by_mover, plies, budget),
        }
    }

    fn turn(
        &mut self,
        position: &Position,
        value: Value,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let goal = match value {
            Value::Win(plies) => plies.map_or(Score::ANY_WIN, |plies| Score::win(plies as u32)),
            Value::Draw => Score::DRAW,
            Value::Loss(Some(plies)) => Score::loss(plies as u32),
            Value::Loss(None) => return Ok(self.suggestion(position)),
        };
        let (mut turns, positions) = self.turns(position);
        if turns.len() == limits::TURNS {
            return Ok(None);
        }
        let found = self.ask(position, value.plies().is_some(), |prover| {
            prover.short_of(&positions, goal.goal_after(1), budget)
        })?;
        Ok(found.map(|index| turns.swap_remove(index)))
    }

    /// The turn with the best bounds so far, and of those the one that a search would try first.
    fn suggestion(&mut self, position: &Position) -> Option<Vec<Move>> {
        let (turns, positions) = self.turns(position);
        let Some(prover) = self.prover(position, false) else {
            return self.plain.suggestion(position);
        };
        let mut rank = |next: &Position| {
            let (mut bounds, mut promise) = (Bounds::UNKNOWN, 0);
            for goal in [Score::DRAW, Score::ANY_WIN] {
                match prover.glance(next, goal) {
                    Ok(score) => bounds = bounds.and(Bounds::shown(score, goal)),
                    Err(order) => promise = order,
                }
            }
            ((-bounds.upper).max(Score::DRAW.min(-bounds.lower)), -bounds.upper, promise)
        };
        turns
            .into_iter()
            .zip(&positions)
            .rev()
            .max_by_key(|(_, next)| rank(next))
            .map(|(turn, _)| turn)
    }
}
