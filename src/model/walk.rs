//! Finds the turns that are not plain: those of several parts, that go on by themselves, or that a
//! restriction may forbid.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cell, Counting, Joint, Manner, Move, Offset, Part, Position, Puzzle, limits};

/// Moves, and where they lead.
pub type Outcome = (Vec<Move>, Position);

/// [`limits::STEPS`] or [`limits::TRIES`] has been passed, so nothing is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLong;

/// Why a walk stops early.
#[derive(Clone, Copy)]
pub(super) enum Halt {
    Found(Move),
    TooLong,
}

type Flow<T = ()> = Result<T, Halt>;
type Visit<'v, 'a> = &'v mut dyn FnMut(&mut Walk<'a>, &[Move], &Position) -> Flow;

/// Counts the work that is spent on one position.
pub(super) struct Walk<'a> {
    puzzle: &'a Puzzle,
    steps: usize,
    tries: usize,
}

impl Puzzle {
    /// [`Self::legal_turns`], each with the position that follows it.
    pub fn outcomes(&self, position: &Position) -> Result<Vec<Outcome>, TooLong> {
        let (mut outcomes, is_cut) = self.walk(position);
        for (_, end) in outcomes.iter_mut().filter(|_| self.has_two_players()) {
            end.turn = end.turn.opponent();
        }
        if is_cut { Err(TooLong) } else { Ok(outcomes) }
    }

    /// The legal turns with the cells that they leave, and whether some are missing.
    pub(super) fn walk(&self, position: &Position) -> (Vec<Outcome>, bool) {
        let (mut walk, mut found) = (Walk::new(self), Found::new(self));
        for tier in &self.schedule().tiers {
            let walked = walk.tier(tier, position, &mut |_, turn, end| {
                found.add(turn, end);
                Ok(())
            });
            if walked.is_err() || !found.outcomes.is_empty() {
                return (found.outcomes, walked.is_err());
            }
        }
        let Some(pass) = self.pass(position.turn) else { return (Vec::new(), false) };
        let must_pass =
            if self.counts_stones() { self.has_turn(&position.passed()) } else { Ok(false) };
        let pass = (must_pass == Ok(true)).then(|| (vec![pass], position.clone()));
        (pass.into_iter().collect(), must_pass.is_err())
    }

    /// Whether the side to move has a legal turn, other than a pass for lack of one.
    pub fn has_turn(&self, position: &Position) -> Result<bool, TooLong> {
        if self.has_plain_turns() {
            return Ok(self.possible_moves(position).next().is_some());
        }
        Ok(Walk::new(self).first_turn(&self.schedule().tiers, position)?.is_some())
    }

    /// Whether some chain may stop after any link, and go on with the next turn.
    pub fn has_loose_links(&self) -> bool {
        self.schedule().links_are_turns
            && self.rules().iter().any(|own| own.counting.is_chain() && own.manner == Manner::Usual)
    }

    /// Whether it is known to have none.
    pub(super) fn is_stuck(&self, position: &Position) -> bool {
        self.has_turn(position) == Ok(false)
    }

    /// The moves of one of [`Schedule::parts`](super::Schedule::parts), one for each outcome, and
    /// not more than `most`.
    pub fn part_outcomes(
        &self,
        part: usize,
        position: &Position,
        most: usize,
    ) -> Result<Vec<Outcome>, TooLong> {
        let (part, mut found) = (&self.schedule().parts[part], Vec::<Outcome>::new());
        settled(Walk::new(self).part(part, position, &mut |_, moves, end| {
            if found.iter().all(|(_, other)| other != end) {
                found.push((moves.to_vec(), end.clone()));
            }
            if found.len() < most { Ok(()) } else { Err(Halt::Found(moves[0])) }
        }))?;
        Ok(found)
    }

    /// The steps of a repetition, in the direction of `stride` if it is straight. Nothing if there
    /// is none, or no end.
    pub fn repetition(
        &self,
        part: usize,
        stride: Offset,
        position: &Position,
    ) -> Result<Option<Outcome>, TooLong> {
        let part = &self.schedule().parts[part];
        Walk::new(self).repetition(part, stride, position).map_err(|_| TooLong)
    }

    /// The directions that the side to move can pick for a repetition, or one that means nothing.
    pub fn strides(&self, part: &Part, position: &Position) -> Vec<Offset> {
        let actions = part.actions.iter().map(|&action| &self.actions()[action]);
        let mut strides = Vec::new();
        for action in actions.filter(|action| action.side == position.turn) {
            if !strides.contains(&action.stride) {
                strides.push(action.stride);
            }
        }
        strides.truncate(if part.manner == Manner::Repeat { 1 } else { usize::MAX });
        strides
    }
}

/// The move at which a walk stopped.
fn settled(flow: Flow) -> Result<Option<Move>, TooLong> {
    match flow {
        Ok(()) => Ok(None),
        Err(Halt::Found(first)) => Ok(Some(first)),
        Err(Halt::TooLong) => Err(TooLong),
    }
}

impl<'a> Walk<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, steps: 0, tries: 0 }
    }

    /// How the first legal turn of these tiers starts.
    pub fn first_turn(
        &mut self,
        tiers: &[Vec<Vec<usize>>],
        position: &Position,
    ) -> Result<Option<Move>, TooLong> {
        let stop: Visit = &mut |_, turn, _| Err(Halt::Found(turn[0]));
        settled(tiers.iter().try_for_each(|tier| self.tier(tier, position, stop)))
    }

    /// How the first move of a part starts.
    pub fn first_move(
        &mut self,
        part: &Part,
        position: &Position,
    ) -> Result<Option<Move>, TooLong> {
        settled(self.part(part, position, &mut |_, moves, _| Err(Halt::Found(moves[0]))))
    }

    /// Visits the legal turns of one tier, some more than once.
    fn tier(&mut self, tier: &[Vec<usize>], start: &Position, visit: Visit<'_, 'a>) -> Flow {
        let legal: Visit = &mut |walk, turn, end| {
            let is_legal = end != start && walk.puzzle.allows(end).is_ok();
            if is_legal { visit(walk, turn, end) } else { Ok(()) }
        };
        let mut alternatives = tier.iter();
        alternatives.try_for_each(|parts| {
            self.sequence(parts, &[], start, &mut FxHashSet::default(), legal)
        })
    }

    /// Goes on from the moves `so_far` with these parts. What has been `seen` with as many parts to
    /// come, and at the same cost, has nothing new ahead of it.
    fn sequence(
        &mut self,
        parts: &[usize],
        so_far: &[Move],
        position: &Position,
        seen: &mut FxHashSet<(usize, usize, Position)>,
        visit: Visit<'_, 'a>,
    ) -> Flow {
        let (puzzle, Some((&part, rest))) = (self.puzzle, parts.split_first()) else {
            return visit(self, so_far, position);
        };
        if let Some(&first) = so_far.first()
            && !seen.insert((parts.len(), puzzle.cost(None, first), position.clone()))
        {
            return Ok(());
        }
        let mut has_move = false;
        self.part(&puzzle.schedule().parts[part], position, &mut |walk, moves, end| {
            has_move = true;
            let mut turn = [so_far, moves].concat();
            if !so_far.is_empty() {
                turn[so_far.len()].joint = Joint::Part;
            }
            walk.spend(16 * turn.len())?;
            walk.sequence(rest, &turn, end, seen, visit)
        })?;
        if has_move || so_far.is_empty() {
            Ok(())
        } else {
            self.sequence(rest, so_far, position, seen, visit)
        }
    }

    /// Visits the moves of a part.
    fn part(&mut self, part: &Part, position: &Position, visit: Visit<'_, 'a>) -> Flow {
        if !part.manner.repeats() {
            return self.choices(part, position, visit);
        }
        for stride in self.puzzle.strides(part, position) {
            if let Some((moves, end)) = self.repetition(part, stride, position)? {
                visit(self, &moves, &end)?;
            }
        }
        Ok(())
    }

    /// Single moves, and then chains, breadth first.
    fn choices(&mut self, part: &Part, start: &Position, visit: Visit<'_, 'a>) -> Flow {
        let puzzle = self.puzzle;
        let is_named = puzzle.setup().each_turn.is_some();
        let joint = if is_named { Joint::Link } else { Joint::Opens };
        let is_usual = |position: &Position, next| is_named || puzzle.is_possible(position, next);
        let (mut open, mut arrivals) = (VecDeque::new(), FxHashSet::default());
        let mut arrive =
            |walk: &mut Self, open: &mut VecDeque<Outcome>, chain: Vec<Move>, end: Position| {
                let last = chain[chain.len() - 1];
                let goes_on = puzzle.action(last).counting.is_chain() && !puzzle.may_rest(last);
                walk.spend(16 * chain.len())?;
                // A chain that comes to a position by the same last move has nothing new ahead of it.
                if goes_on && !arrivals.insert((last, end.clone())) {
                    return Ok(());
                }
                if end != *start && !walk.must_go_on(last, &end) {
                    visit(walk, &chain, &end)?;
                }
                open.extend(goes_on.then_some((chain, end)));
                Ok(())
            };
        let actions = self.actions(part, start, None);
        self.spend(actions.len() * puzzle.board().cell_count())?;
        for next in self.steps(&actions, start).filter(|&next| is_usual(start, next)) {
            let end = self.after(start, next)?;
            arrive(self, &mut open, vec![next], end)?;
        }
        while let Some((chain, position)) = open.pop_front() {
            self.spend(actions.len())?;
            for next in self.onward(chain[chain.len() - 1], &position) {
                if is_usual(&position, next) {
                    let end = self.after(&position, next)?;
                    arrive(self, &mut open, [&chain[..], &[next.joined(joint)]].concat(), end)?;
                }
            }
        }
        Ok(())
    }

    fn must_go_on(&self, last: Move, position: &Position) -> bool {
        self.forced_link(last, position).is_some()
    }

    /// A link that can follow `last`, if that is forced.
    pub fn forced_link(&self, last: Move, position: &Position) -> Option<Move> {
        let is_forced = self.puzzle.action(last).manner == Manner::Forced;
        is_forced.then(|| self.onward(last, position).next())?
    }

    /// The links that can follow `last`.
    fn onward<'p>(
        &self,
        last: Move,
        position: &'p Position,
    ) -> impl Iterator<Item = Move> + use<'a, 'p> {
        let puzzle = self.puzzle;
        let (arrival, part) = (puzzle.ends(last)[1], puzzle.action(last).part);
        let laid = puzzle.schedule().parts[part].actions.iter().filter_map(move |&action| {
            let cell = puzzle.board().shifted(arrival, -puzzle.actions()[action].ends[0])?;
            Some(Move::new(cell, action))
        });
        laid.filter(move |&next| puzzle.check(position, next).is_ok() && puzzle.links(last, next))
    }

    /// Each step depends on the position alone, so a repetition is endless just if it comes back
    /// to one. Brent's method sees that with a single position kept.
    pub fn repetition(
        &mut self,
        part: &Part,
        stride: Offset,
        start: &Position,
    ) -> Flow<Option<Outcome>> {
        let actions =
            self.actions(part, start, (part.manner == Manner::RepeatStraight).then_some(stride));
        let (mut moves, mut position, mut mark) = (Vec::new(), start.clone(), start.clone());
        loop {
            let next = self.steps(&actions, &position).next();
            let cells = next.map_or(position.contents().len(), |next| next.cell.index() + 1);
            self.spend(cells * actions.len())?;
            let Some(next) = next else {
                return Ok((!moves.is_empty()).then_some((moves, position)));
            };
            position = self.after(&position, next)?;
            moves.push(next.joined(if moves.is_empty() { Joint::Opens } else { Joint::Link }));
            if position == mark {
                return Ok(None);
            }
            if moves.len().is_power_of_two() {
                mark.copy_cells(&position);
            }
        }
    }

    /// Those of a part that the side to move has, with this stride if there is one.
    fn actions(&self, part: &Part, position: &Position, stride: Option<Offset>) -> Vec<usize> {
        let suits = |&action: &usize| {
            let action = &self.puzzle.actions()[action];
            action.side == position.turn && stride.is_none_or(|stride| action.stride == stride)
        };
        part.actions.iter().copied().filter(suits).collect()
    }

    /// The moves of these actions that fit and change something, cell by cell.
    fn steps<'p>(
        &self,
        actions: &'p [usize],
        position: &'p Position,
    ) -> impl Iterator<Item = Move> + use<'a, 'p> {
        let puzzle = self.puzzle;
        let laid = puzzle
            .board()
            .cells()
            .flat_map(|cell| actions.iter().map(move |&action| Move::new(cell, action)));
        laid.filter(move |&next| {
            puzzle.action(next).head.contains(position[next.cell])
                && puzzle.check(position, next).is_ok()
        })
    }

    fn after(&mut self, position: &Position, next: Move) -> Flow<Position> {
        self.steps += 1;
        self.spend(position.contents().len())?;
        let mut end = position.clone();
        for change in self.puzzle.changes(position, next) {
            end[change.cell] = change.after;
        }
        Ok(end)
    }

    /// What is copied counts by the byte, so that the limit bounds memory too.
    fn spend(&mut self, tries: usize) -> Flow {
        self.tries += tries;
        if self.steps > limits::STEPS || self.tries > limits::TRIES {
            Err(Halt::TooLong)
        } else {
            Ok(())
        }
    }
}

/// What decides whether a chain goes on from another at this end.
type Coupling = (Cell, Offset, Counting);

/// Keeps one turn for each outcome.
struct Found<'a> {
    puzzle: &'a Puzzle,
    outcomes: Vec<Outcome>,
    /// Where each position is in that list, with the ends of a chain that a neighbour may join.
    places: FxHashMap<(Position, Option<[Coupling; 2]>), usize>,
    has_loose_links: bool,
}

impl<'a> Found<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let has_loose_links = puzzle.has_loose_links();
        Self { puzzle, outcomes: Vec::new(), places: FxHashMap::default(), has_loose_links }
    }

    fn add(&mut self, turn: &[Move], end: &Position) {
        let (puzzle, first) = (self.puzzle, self.puzzle.action(turn[0]));
        let may_join = self.has_loose_links && first.counting.is_chain();
        let coupling = |link: Move, end: usize| {
            (puzzle.ends(link)[end], puzzle.action(link).stride, puzzle.action(link).counting)
        };
        let ends = may_join.then(|| [coupling(turn[0], 0), coupling(turn[turn.len() - 1], 1)]);
        // Two single moves are one only by their usual form, as where turns are plain.
        let is_single =
            |turn: &[Move]| turn.len() == 1 && (!puzzle.has_parts() || puzzle.may_rest(turn[0]));
        let is_free = |turn: &[Move]| puzzle.action(turn[0]).counting == Counting::Free;
        match self.places.entry((end.clone(), ends)) {
            Entry::Vacant(place) => drop(place.insert(self.outcomes.len())),
            Entry::Occupied(place)
                if is_single(turn) && is_single(&self.outcomes[*place.get()].0) => {}
            Entry::Occupied(place) => {
                let earlier = &mut self.outcomes[*place.get()].0;
                if is_free(turn) && !is_free(earlier) {
                    *earlier = turn.to_vec();
                }
                return;
            }
        }
        self.outcomes.push((turn.to_vec(), end.clone()));
    }
}
