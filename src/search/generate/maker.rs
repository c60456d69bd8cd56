//! Drafts levels, improves them, and keeps those that the solvers pass.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::grade::{Candidate, pieces_left_at_random};
use super::stock::{Stock, below};
use super::{Difficulty, Level, Request, rewind};
use crate::answer::{Stop, Verdict};
use crate::model::{Action, Contents, Expectation, Move, Position, Puzzle, Setup};
use crate::search::{self, Budget, Question, Reservation, Unanswered, bitboard};

/// What a search may spend on one draft at first. It grows while no level turns up.
const POSITIONS_A_DRAFT: u64 = 200_000;
/// What setting a search up costs, in positions.
const SET_UP: u64 = 1000;
/// How much more a position costs a count of solutions than a solver.
const COUNTING: u64 = 8;
/// What may go into having a choice, for each level and for so many besides.
const POSITIONS_A_LEVEL: u64 = 400_000;
const SPARE_LEVELS: usize = 4;
/// The candidates for each level.
const CHOICE: usize = 3;
/// Climbing towards one solution tells no more than so many apart.
const MANY_SOLUTIONS: u64 = 64;

pub struct Maker<'a> {
    given: &'a Puzzle,
    /// The same with the blocks of the stock, once they have been dealt.
    game: Option<Puzzle>,
    stock: Stock<'a>,
    has_room: bool,
    moves: Vec<Move>,
    request: Request,
    rng: Rng,
    /// For progress. The searches get `budget`, which keeps their stages to themselves.
    whole: &'a Budget,
    budget: Budget,
    memory: Reservation,
    allowance: u64,
    /// The starts that were tried, and the drafts since the last that became a level.
    tried: u64,
    failures: u64,
    /// The positions that went into counting solutions.
    counted: u64,
    pool: Vec<Candidate>,
    fingerprints: FxHashSet<u64>,
}

/// A start that can be solved.
#[derive(Clone)]
struct Draft {
    start: Position,
    /// The fewest, unless that was too much work.
    moves: Option<usize>,
}

impl<'a> Maker<'a> {
    pub fn new(given: &'a Puzzle, request: Request, whole: &'a Budget) -> Result<Self, Unanswered> {
        let (mut stock, mut rng) = (Stock::new(given), Rng::with_seed(request.seed));
        let has_room = stock.resize(request.pieces.unwrap_or(stock.len()), &mut rng);
        Ok(Self {
            given,
            game: None,
            has_room: has_room.map_err(Unanswered::Unsuitable)?,
            stock,
            moves: Vec::new(),
            request,
            rng,
            whole,
            budget: whole.on_one_thread().without_stages(),
            memory: whole.nothing_reserved(),
            allowance: POSITIONS_A_DRAFT,
            tried: 0,
            failures: 0,
            counted: 0,
            pool: Vec::new(),
            fingerprints: FxHashSet::default(),
        })
    }

    pub fn piece_count(&self) -> usize {
        self.request.pieces.unwrap_or(self.stock.len())
    }

    pub fn into_pool(self) -> Vec<Candidate> {
        self.pool
    }

    /// Goes on until there is a choice of levels, or there are no more.
    pub fn fill(&mut self) -> Result<(), Stop> {
        if !self.has_room || self.most_moves().is_some_and(|most| most < self.request.moves.max(1))
        {
            return Ok(());
        }
        let levels = self.request.count.saturating_add(SPARE_LEVELS);
        let (given, most_starts) = (self.given.fingerprint(), self.stock.most_starts());
        self.fingerprints.insert(given);
        while self.pool.len() < levels.saturating_mul(CHOICE) {
            let (found, count) = (self.pool.len(), self.request.count);
            self.whole.set_stage(if found < count {
                format!("{found} of {count} found")
            } else {
                format!("choosing {count} of {found}")
            });
            // By now a look at every start costs no more than has gone into guessing.
            let is_played_out =
                self.tried / 2 > most_starts || self.failures.saturating_sub(50) * 20 > most_starts;
            let work = self.budget.positions() + self.tried * SET_UP + self.counted * COUNTING;
            if found >= count && (is_played_out || work / POSITIONS_A_LEVEL > levels as u64) {
                break;
            } else if is_played_out {
                self.fingerprints.remove(&given);
                return self.try_every_start();
            }
            self.failures += 1;
            self.budget.spend(1)?;
            if let Some(draft) = self.draft()?
                && let Some(draft) = self.climb(draft)?
            {
                self.offer(&draft)?;
            }
        }
        Ok(())
    }

    /// Where every move takes a piece, the pieces limit the moves.
    fn most_moves(&self) -> Option<usize> {
        let left = self
            .given
            .condition()
            .and_then(|goal| goal.occupied)
            .filter(|_| self.given.blocks().kinds() == Contents::NONE);
        self.given
            .actions()
            .iter()
            .all(Action::takes_a_piece)
            .then(|| self.stock.cell_count().saturating_sub(left.unwrap_or(0)))
    }

    fn try_every_start(&mut self) -> Result<(), Stop> {
        // A draft that is passed over might be the last level there is.
        self.allowance = u64::MAX;
        let mut stock = Stock::new(self.given);
        std::mem::swap(&mut stock, &mut self.stock);
        let result = stock.for_each_start(&mut |start| {
            if let Some(draft) = self.rate(start.clone())?
                && draft.moves >= Some(self.request.moves)
                && (!self.request.unique || self.solutions(&draft, 1)? == Some(1))
            {
                self.offer(&draft)?;
            }
            Ok(self.pool.len() >= self.request.count)
        });
        self.stock = stock;
        result
    }

    /// The game from this start. The first start settles which blocks there are.
    fn at(&mut self, start: &Position) -> Result<Option<Puzzle>, Stop> {
        if self.game.is_none() {
            let setup =
                Setup { start: start.clone(), played: Vec::new(), ..self.given.setup().clone() };
            self.game = Puzzle::new(setup).ok();
            let count = self.game.iter().flat_map(Puzzle::moves).count();
            self.memory = self.budget.reserve(count * size_of::<Move>())?;
            self.moves = self.game.iter().flat_map(Puzzle::moves).collect();
        }
        Ok(self.game.as_ref().map(|game| game.at(start)))
    }

    fn draft(&mut self) -> Result<Option<Draft>, Stop> {
        self.tried += 1;
        if self.game.is_none()
            && let Some(start) = self.stock.deal(&mut self.rng)
        {
            self.at(&start)?;
        }
        for _ in 0..8 {
            if let Some(end) = self.stock.ending(&mut self.rng)
                && let Some(start) = self.rewind(end, 4 * self.given.board().cell_count())?
            {
                return self.rate(start);
            }
        }
        let start = if self.failures.is_multiple_of(8)
            && self.stock.is_all_in(self.given.position())
        {
            // On a crowded board the given start may be the only way in.
            Some(self.given.position().clone())
                .and_then(|start| self.stock.vary(&start, &mut self.rng))
        } else if bitboard::is_plain_pegs(self.given) {
            bitboard::crowded_start(self.given, self.stock.len(), self.rng.u64(..), &self.budget)?
        } else {
            self.stock.deal(&mut self.rng)
        };
        start.map_or(Ok(None), |start| self.rate(start))
    }

    /// The last position with all the pieces on a random way backwards, of up to so many moves.
    fn rewind(&mut self, mut position: Position, most: usize) -> Result<Option<Position>, Stop> {
        let Some(game) = &self.game else { return Ok(None) };
        let missing = self.stock.cell_count().abs_diff(position.piece_count());
        let only_grows = !game.actions().iter().any(|action| action.may_add(Contents::PIECES));
        let mut start = None;
        for _ in 0..=missing + below(most, &mut self.rng) {
            let Some(before) = rewind::step(game, &self.moves, &position, &mut self.rng) else {
                break;
            };
            self.budget.spend(1 + self.moves.len() as u64 / 16)?;
            position = before;
            if self.stock.is_all_in(&position) {
                start = Some(position.clone());
            } else if only_grows && position.piece_count() > self.stock.cell_count() {
                break;
            }
        }
        Ok(start)
    }

    /// `None` unless the start is known to be solvable, and not solved already.
    fn rate(&mut self, start: Position) -> Result<Option<Draft>, Stop> {
        self.tried += 1;
        let Some(puzzle) = self.at(&start)?.filter(|puzzle| !puzzle.meets_goal(&start)) else {
            return Ok(None);
        };
        let question = Question { shortest: true, ..Question::verdict() };
        let answer = search::solve(&puzzle, question, &self.budget.for_positions(self.allowance));
        self.budget.spend(0)?;
        if let Some(stop) = answer.stop.filter(|_| self.allowance == u64::MAX) {
            return Err(stop);
        }
        let moves = answer.stop.is_none().then(|| puzzle.move_count(&answer.moves));
        let is_enough = moves.is_some() || (self.request.moves <= 1 && !self.request.unique);
        let is_level = answer.verdict == Verdict::Solved && !answer.moves.is_empty() && is_enough;
        if answer.stop.is_some() && !is_level {
            self.allow_more();
        }
        Ok(is_level.then_some(Draft { start, moves }))
    }

    fn allow_more(&mut self) {
        if self.failures > 2 {
            self.allowance = self.allowance.saturating_add(self.allowance / 8).min(u64::MAX / 2);
        }
    }

    /// The distinct solutions, if there are no more than `most` and they are soon counted.
    fn solutions(&mut self, draft: &Draft, most: u64) -> Result<Option<u64>, Stop> {
        let Some(puzzle) = self.at(&draft.start)? else { return Ok(None) };
        let began = self.budget.positions();
        let found = self
            .budget
            .attempt(self.allowance / COUNTING, |budget| search::distinct(&puzzle, most, budget));
        self.counted += self.budget.positions() - began;
        match found {
            Ok(Some(found)) => Ok(found.map(|found| found.count)),
            Err(stop) if stop != Stop::Memory || self.allowance == u64::MAX => Err(stop),
            _ => {
                self.allow_more();
                Ok(None)
            }
        }
    }

    fn neighbour(&mut self, draft: &Draft) -> Result<Option<Draft>, Stop> {
        let start = if self.stock.consumable == Contents::NONE && self.rng.bool() {
            self.rewind(draft.start.clone(), 12)?
        } else {
            self.stock.vary(&draft.start, &mut self.rng)
        };
        start.map_or(Ok(None), |start| self.rate(start))
    }

    /// First to enough moves, and then to one solution.
    fn climb(&mut self, mut draft: Draft) -> Result<Option<Draft>, Stop> {
        let Request { moves: least, unique, difficulty, .. } = self.request;
        // Where pieces are taken, a new draft is as good as a changed one. Where none is, most
        // drafts are solved in a move or two.
        let (patience, mut polish) = match difficulty {
            _ if self.stock.consumable != Contents::NONE => (self.failures / 8, 0),
            Difficulty::Easy => (50 * self.failures, below(30, &mut self.rng)),
            Difficulty::Normal => (50 * self.failures, 20 + below(200, &mut self.rng)),
            Difficulty::Hard => (50 * self.failures, 200 + below(200, &mut self.rng)),
        };
        let (mut idle, began) = (0, self.budget.positions());
        let is_short = |draft: &Draft| draft.moves.is_some_and(|moves| moves < least);
        while is_short(&draft)
            || (polish > 0 && self.budget.positions() - began < 2 * POSITIONS_A_LEVEL)
        {
            if is_short(&draft) && idle > patience {
                return Ok(None);
            }
            (idle, polish) = (idle + 1, polish.saturating_sub(1));
            if let Some(next) = self.neighbour(&draft)?.filter(|next| next.moves >= draft.moves) {
                idle *= u64::from(next.moves == draft.moves);
                draft = next;
            }
        }
        if !unique {
            return Ok(Some(draft));
        }
        let most = if patience == 0 { 1 } else { MANY_SOLUTIONS };
        let least = least.max(draft.moves.unwrap_or_default() * 2 / 3);
        let mut solutions = self.solutions(&draft, most)?;
        idle = 0;
        while solutions != Some(1) && idle < patience {
            idle += 1;
            let Some(next) = self.neighbour(&draft)?.filter(|next| next.moves >= Some(least))
            else {
                continue;
            };
            let found = self.solutions(&next, solutions.unwrap_or(most))?;
            if found.is_some() || solutions.is_none() {
                idle *= u64::from(found == solutions);
                (draft, solutions) = (next, found);
            }
        }
        Ok((solutions == Some(1)).then_some(draft))
    }

    /// Adds a draft that is all that was asked for to the pool, unless it is there already.
    fn offer(&mut self, draft: &Draft) -> Result<(), Stop> {
        let Some(puzzle) = self.at(&draft.start)? else { return Ok(()) };
        let fingerprint = puzzle.fingerprint();
        if self.fingerprints.contains(&fingerprint) {
            return Ok(());
        }
        let brief = |budget: &Budget| budget.for_positions(POSITIONS_A_DRAFT);
        // Without a chance for each level, none is of use.
        let wants_chance = self.pool.iter().all(|other| other.level.chance.is_some());
        let count = wants_chance.then(|| search::count(&puzzle, true, &brief(&self.budget)).ok());
        let chance = count.flatten().and_then(|count| count.chance);
        let left = match self.stock.consumable {
            Contents::NONE => 0,
            _ => pieces_left_at_random(&puzzle, &mut self.rng, &self.budget)?,
        };
        let unique = self.request.unique.then(|| Expectation::Solutions(1_u8.into()));
        let claims = [Some(Expectation::Solvable), draft.moves.map(Expectation::Moves), unique];
        let level =
            Level { puzzle: puzzle.expecting(claims.into_iter().flatten().collect()), chance };
        let each = 4096 + 64 * self.given.board().cell_count();
        self.memory.resize(size_of_val(&self.moves[..]) + (self.pool.len() + 1) * each)?;
        self.fingerprints.insert(fingerprint);
        self.pool.push(Candidate { level, moves: draft.moves, left });
        self.failures = 0;
        Ok(())
    }
}
