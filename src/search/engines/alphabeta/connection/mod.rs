//! Stones that go on any empty cell, and a connection that wins: Hex, Y and their like, on any board.
//!
//! A stone never harms its side. So each bound comes with a *relevance zone*: it would stand if the
//! side that it goes against had all other empty cells. A move outside the zone that refuted its
//! sibling is refuted too, which leaves the *mustplay* (Hayward and others, 2003). Virtual
//! connections give zones without a search.

mod h_search;
mod playouts;
mod proofs;

use h_search::{HSearch, must_cross};
use playouts::{BATCHES, MAX_CELLS, Playouts};
use proofs::Proofs;

use super::driver::Prover;
use super::score::Score;
use super::word::Word;
use super::{Declined, Engine, Made, is_stone, mostly, open_to_both, require, single_moves};
use crate::answer::Stop;
use crate::model::{Cell, Position, Side};
use crate::search::base::Budget;
use crate::search::task::{Fact, Task, Test};

pub const CONNECTION: Engine = Engine { name: "connection", is_near, prover, weights: &[] };

struct Connection {
    playouts: [Playouts; 2],
    /// For a side that joins two terminals, which leaves the other no way.
    h_searches: [Option<HSearch>; 2],
    /// The cells that may hold a stone.
    board: u128,
    proofs: Proofs,
    expanded: u64,
}

#[derive(Clone, Copy)]
struct Stones {
    cells: [u128; 2],
    turn: Side,
}

#[derive(Clone, Copy)]
struct Bound {
    score: Score,
    zone: u128,
}

/// A position that needs a search.
struct Open {
    /// The mustplay, with the most influence first.
    moves: Vec<u128>,
    /// Each holds for all moves outside its zone.
    refutations: Vec<Bound>,
    /// How promising it is for the side that has just moved.
    order: i32,
}

fn is_near(task: &Task) -> bool {
    let connects = |own: &Option<Fact>| matches!(own, Some(Fact::Connects { .. }));
    let mut tests = task.endings.iter().map(|own| &own.test);
    tests.any(|own| matches!(own, Test::Facts(facts) if facts.iter().any(connects)))
        && mostly(task, is_stone)
}

fn prover(task: &Task, _: &[i32], budget: &Budget) -> Made {
    single_moves(task)?;
    let is_free_stone = |own: &_| is_stone(own) && own.effects.len() == 1;
    task.require(is_free_stone, "does not put a stone on just any empty cell")?;
    open_to_both(task)?;
    require(task.board.cell_count() <= MAX_CELLS, "the board has more than 128 cells")?;
    let set = |cells: &Vec<Cell>| u128::of(cells.iter().map(|cell| cell.index() as u32));
    let rng = &mut fastrand::Rng::with_seed(0);
    let mut playouts = Side::BOTH.map(|_| Playouts::new(task.board, rng));
    for ending in &task.endings {
        let further = || Declined::from("the goal is not just to connect one's stones");
        let (Test::Facts(facts), false) = (&ending.test, ending.loses) else {
            return Err(further());
        };
        for side in Side::BOTH {
            match &facts[side.index()] {
                Some(Fact::Connects { kinds, terminals }) if *kinds == side.stone().into() => {
                    playouts[side.index()].goals.push(terminals.iter().map(set).collect());
                }
                Some(_) => return Err(further()),
                None => {}
            }
        }
    }
    let board = set(&task.open_cells().collect());
    let h_searches = [0, 1].map(|side| {
        let [own] = &playouts[side].goals[..] else { return None };
        let is_cut = |other: &Vec<_>| {
            must_cross(task.board, own, other) || must_cross(task.board, other, own)
        };
        playouts[1 - side].goals.iter().all(is_cut).then(|| HSearch::new(task.board, own))?
    });
    let proofs = Proofs::new(budget).map_err(Declined::Stopped)?;
    Ok(Box::new(Connection { playouts, h_searches, board, proofs, expanded: 0 }))
}

impl Stones {
    fn of(position: &Position) -> Self {
        let cells = |side: Side| position.cells_of(side.stone()).map(|cell| cell.index() as u32);
        Self { cells: Side::BOTH.map(|side| u128::of(cells(side))), turn: position.turn }
    }

    fn after(mut self, cell: u128) -> Self {
        self.cells[self.turn.index()] |= cell;
        Self { turn: self.turn.opponent(), ..self }
    }
}

impl Connection {
    /// What only a search would repay is left out unless it `is_searched`.
    fn evaluate(&mut self, stones: Stones, beta: Score, is_searched: bool) -> Result<Bound, Open> {
        let (empty, mover) = (self.board & !(stones.cells[0] | stones.cells[1]), stones.turn);
        let influence = &mut [0; MAX_CELLS];
        let mut run = |side: Side, empty, influence: &mut _| {
            self.playouts[side.index()].run(0, stones.cells[side.index()], empty, influence)
        };
        let [own, other] = [mover, mover.opponent()].map(|side| run(side, empty, influence));
        // A win at once needs no other cell, if its stone leaves the loser no way.
        let mut zone = |cell: u128, loser| {
            if run(loser, empty ^ cell, &mut [0; MAX_CELLS]).may_win { empty } else { cell }
        };
        let settled = |score, zone| Ok(Bound { score, zone });
        if other.has_won {
            return settled(Score::loss(0), empty);
        } else if own.threats != 0 {
            return settled(Score::win(1), zone(own.threats.lowest(), mover.opponent()));
        } else if !if beta > Score::DRAW { own.may_win } else { other.may_win } {
            return settled(Score::DRAW, 0);
        } else if beta <= Score::loss(2) {
            return settled(Score::loss(2), empty);
        }
        let (mut mustplay, mut refutations) = (empty, Vec::new());
        for threat in other.threats.bits().take(2) {
            mustplay &= threat;
            refutations.push(Bound { score: Score::loss(2), zone: zone(threat, mover) });
        }
        if mustplay != 0 && beta > Score::win(3) {
            return settled(Score::win(3), empty);
        }
        // A side may have to fill a whole carrier, which seldom answers a question about a few plies.
        if is_searched && mustplay.count() > 1 && beta.plies() >= 2 * empty.count().min(8) {
            let mut carriers = |side: Side| {
                let search = self.h_searches[side.index()].as_mut();
                let found =
                    search.map(|own| own.run(stones.cells[side.index()], empty, side == mover));
                found.cloned().unwrap_or_default()
            };
            let bound = |score: fn(u32) -> Score, zone: u128| Bound {
                score: score(2 * zone.count()),
                zone,
            };
            let wins = carriers(mover).into_iter().flatten();
            let mut wins = wins.map(|zone| bound(|plies| Score::win(plies - 1), zone));
            if let Some(win) = wins.find(|own| own.score >= beta) {
                return Ok(win);
            }
            let [mut full, semi] = carriers(mover.opponent()).map(|zones| {
                zones
                    .into_iter()
                    .map(|zone| bound(Score::loss, zone))
                    .filter(|own| own.score < beta)
            });
            if let Some(loss) = full.next() {
                return Ok(loss);
            }
            refutations.extend(semi.inspect(|own| mustplay &= own.zone));
        }
        // The order matters the more, the more cells are left.
        let batches = if is_searched && mustplay.count() > 1 {
            (empty.count() as usize / 4).min(BATCHES)
        } else {
            0
        };
        for (batch, side) in (1..batches).flat_map(|batch| [(batch, 0), (batch, 1)]) {
            self.playouts[side].run(batch, stones.cells[side], empty, influence);
        }
        let mut cells: Vec<_> = mustplay.bits().collect();
        cells.sort_unstable_by_key(|cell| !influence[cell.first() as usize]);
        Err(Open { moves: cells, refutations, order: other.wins - own.wins })
    }

    fn search(&mut self, stones: Stones, beta: Score, budget: &Budget) -> Result<Bound, Stop> {
        if let Some(bound) = self.proofs.get(stones, beta) {
            return Ok(bound);
        }
        let began = self.expanded;
        self.expanded += 1;
        budget.spend(1)?;
        let bound = self
            .evaluate(stones, beta, true)
            .or_else(|open| self.expand(stones, open, beta, budget))?;
        self.proofs.put(stones, beta, bound, self.expanded - began);
        Ok(bound)
    }

    /// The moves that the table knows of come first.
    fn expand(
        &mut self,
        stones: Stones,
        Open { moves, mut refutations, .. }: Open,
        beta: Score,
        budget: &Budget,
    ) -> Result<Bound, Stop> {
        let (mut mustplay, later) = (u128::MAX, beta.beta_after(1));
        for may_search in [false, true] {
            for &cell in &moves {
                let Bound { score, zone } = match stones.after(cell) {
                    _ if mustplay & cell == 0 => continue,
                    next if may_search => self.search(next, later, budget)?,
                    next if let Some(bound) = self.proofs.get(next, later) => bound,
                    _ => continue,
                };
                if score.before(1) >= beta {
                    return Ok(Bound { score: score.before(1), zone: zone | cell });
                }
                mustplay &= zone;
                refutations.push(Bound { score: score.before(1), zone });
            }
        }
        // A refutation that the others make needless would only widen the zone.
        for index in (0..refutations.len()).rev() {
            let others = refutations.iter().enumerate().filter(|own| own.0 != index);
            if others.fold(u128::MAX, |common, own| common & own.1.zone) == 0 {
                refutations.swap_remove(index);
            }
        }
        Ok(refutations.iter().fold(Bound { score: Score::WORST, zone: 0 }, |all, one| Bound {
            score: all.score.max(one.score),
            zone: all.zone | one.zone,
        }))
    }
}

impl Prover for Connection {
    fn accepts(&self, _: &Position, _: bool) -> bool {
        true
    }

    fn bound(&mut self, position: &Position, beta: Score, budget: &Budget) -> Result<Score, Stop> {
        Ok(self.search(Stones::of(position), beta, budget)?.score)
    }

    fn probe(&mut self, position: &Position, beta: Score) -> Result<Score, i32> {
        let stones = Stones::of(position);
        let bound =
            self.proofs.get(stones, beta).map_or_else(|| self.evaluate(stones, beta, false), Ok);
        bound.map(|own| own.score).map_err(|open| open.order)
    }
}
