//! Checks a proof that a one-player puzzle is unsolvable.
//!
//! No move may change the parity of a class or raise the total of a pagoda. Then no position
//! that differs from the start in a parity, or outweighs it, can be reached; and every position
//! that meets the goal must be one of those. What no cell can ever come to hold is left aside.

use std::collections::{BTreeMap, HashSet};

use crate::model::{
    Cell, Condition, Content, Contents, Effect, Kind, Move, Position, Puzzle, Reach, Write,
};
use crate::notation::Notation;

/// A number for each piece on each cell.
pub struct Weights(BTreeMap<(Cell, Kind), i128>);

impl Weights {
    fn read<'a>(
        puzzle: &Puzzle,
        entries: impl Iterator<Item = (&'a String, &'a String, i64)>,
    ) -> Result<Self, String> {
        let mut weights = BTreeMap::new();
        for (kind, cell, weight) in entries {
            let kind = puzzle.kind_named(kind).ok_or("it names a piece that this puzzle lacks")?;
            let cell =
                puzzle.board().cell_named(cell).ok_or("it names a cell that this board lacks")?;
            if weights.insert((cell, kind), weight.into()).is_some() {
                return Err(format!("it lists {} twice", puzzle.board().name(cell)));
            }
        }
        Ok(Self(weights))
    }

    pub fn listed(
        puzzle: &Puzzle,
        saved: &BTreeMap<String, Vec<(String, i64)>>,
    ) -> Result<Self, String> {
        let entries = saved.iter().flat_map(|(kind, cells)| {
            cells.iter().map(move |(cell, weight)| (kind, cell, *weight))
        });
        Self::read(puzzle, entries)
    }

    pub fn of(&self, cell: Cell, content: Content) -> i128 {
        content.and_then(|kind| self.0.get(&(cell, kind))).copied().unwrap_or(0)
    }

    pub fn total(&self, position: &Position) -> i128 {
        position.pieces().map(|(cell, kind)| self.of(cell, Some(kind))).sum()
    }

    /// What a move may add to the total through each of its cells, for each thing that it may hold.
    pub fn gains(&self, puzzle: &Puzzle, played: Move, held: &[Contents]) -> Vec<Vec<i128>> {
        gains(puzzle, played, held, |terms| {
            terms.map(|(cell, content, sign)| i128::from(sign) * self.of(cell, content)).sum()
        })
    }

    /// What each cell may add to the total of a position that holds only what is `allowed`.
    pub fn options(&self, allowed: &[Contents]) -> Vec<Vec<i128>> {
        let weights = |(index, set): (usize, &Contents)| {
            set.iter().map(|held| self.of(Cell::new(index), held)).collect()
        };
        allowed.iter().enumerate().map(weights).collect()
    }

    /// A move whose gains are not allowed.
    fn broken_by(&self, proof: &Invariants, allowed: fn(&[Vec<i128>]) -> bool) -> Option<String> {
        let (puzzle, Reach { held, moves, .. }) = (proof.puzzle, &proof.reach);
        let &played = moves.iter().find(|&&played| !allowed(&self.gains(puzzle, played, held)))?;
        Some(puzzle.move_text(played, Notation::Cells))
    }
}

/// A content that a move brings to a cell (1) or takes from it (-1).
pub type Term = (Cell, Content, i8);

/// For each cell of a move and each thing that it may hold, the `sum` of what becomes of that. The
/// cells are independent of one another.
pub fn gains<T>(
    puzzle: &Puzzle,
    played: Move,
    held: &[Contents],
    sum: impl Fn(&mut dyn Iterator<Item = Term>) -> T,
) -> Vec<Vec<T>> {
    let effects: Vec<_> = puzzle.effects(played).collect();
    let gain = |&Effect { at, ref write, .. }: &Effect<Cell>, held: Content| {
        let carried = effects.iter().filter(|other| other.write == Write::Carry(at));
        let own = [(at, write.result(held, |_| None), 1), (at, held, -1)];
        sum(&mut carried.map(|other| (other.at, held, 1)).chain(own))
    };
    let gains = |effect: &Effect<Cell>| {
        (effect.needs & held[effect.at.index()]).iter().map(|own| gain(effect, own)).collect()
    };
    effects.iter().map(gains).collect()
}

/// Whether a sum of one option from each list is odd, unless that depends on the choice.
fn parity(options: &[Vec<i128>]) -> Option<bool> {
    options.iter().try_fold(false, |is_odd, own| {
        let first = own.first().is_some_and(|first| first % 2 != 0);
        own.iter().all(|other| (other % 2 != 0) == first).then_some(is_odd ^ first)
    })
}

pub fn greatest(options: &[Vec<i128>]) -> i128 {
    options.iter().filter_map(|own| own.iter().max()).sum()
}

pub fn least(options: &[Vec<i128>]) -> i128 {
    options.iter().filter_map(|own| own.iter().min()).sum()
}

pub fn check(
    puzzle: &Puzzle,
    saved_classes: &[BTreeMap<String, Vec<String>>],
    saved_pagodas: &[BTreeMap<String, Vec<(String, i64)>>],
) -> Result<String, String> {
    let proof = Invariants::new(puzzle, saved_classes, saved_pagodas)?;
    if !puzzle.condition().is_some_and(|goal| proof.rules_out(goal)) {
        return Err("the proof does not rule out this puzzle's goal".to_owned());
    }
    Ok(if proof.pagodas.is_empty() {
        "no move changes these parities, and the goal's differ from the start's"
    } else {
        "no move raises the pagoda's total, and the goal needs more than the start has"
    }
    .to_owned())
}

/// Classes and pagodas that every move is known to respect.
pub struct Invariants<'a> {
    puzzle: &'a Puzzle,
    reach: Reach,
    classes: Vec<Weights>,
    pagodas: Vec<Weights>,
}

impl<'a> Invariants<'a> {
    /// Most parities that a goal of several pieces is checked against, since each doubles the work.
    const MAX_CLASSES: usize = 12;

    pub fn new(
        puzzle: &'a Puzzle,
        saved_classes: &[BTreeMap<String, Vec<String>>],
        saved_pagodas: &[BTreeMap<String, Vec<(String, i64)>>],
    ) -> Result<Self, String> {
        let most = puzzle.board().cell_count() * puzzle.pieces().len();
        if saved_classes.len().max(saved_pagodas.len()) > most {
            return Err("it has more parts than any proof for this board needs".to_owned());
        }
        let reach = if saved_classes.is_empty() && saved_pagodas.is_empty() {
            Reach { held: puzzle.anything(), ..Reach::default() }
        } else {
            puzzle.reach_from_here()
        };
        let mut proof = Self { puzzle, reach, classes: Vec::new(), pagodas: Vec::new() };
        for saved in saved_classes {
            let entries = saved
                .iter()
                .flat_map(|(kind, cells)| cells.iter().map(move |cell| (kind, cell, 1)));
            let class = Weights::read(puzzle, entries)?;
            if let Some(step) = class.broken_by(&proof, |gains| parity(gains) == Some(false)) {
                return Err(format!("the move {step} changes the parity of a class"));
            }
            proof.classes.push(class);
        }
        for saved in saved_pagodas {
            let pagoda = Weights::listed(puzzle, saved)?;
            if let Some(step) = pagoda.broken_by(&proof, |gains| greatest(gains) <= 0) {
                return Err(format!("the move {step} raises the pagoda's total"));
            }
            proof.pagodas.push(pagoda);
        }
        Ok(proof)
    }

    fn possible(&self, allowed: &[Contents]) -> Vec<Contents> {
        allowed.iter().zip(&self.reach.held).map(|(&allowed, &held)| allowed & held).collect()
    }

    fn rules_out(&self, goal: &Condition) -> bool {
        let goal = &Condition { allowed: self.possible(&goal.allowed), ..goal.clone() };
        let Some(count) = goal.occupied.filter(|&count| count != 1 && goal.one_of.is_empty())
        else {
            return goal.cases().all(|case| self.excludes(&case));
        };
        goal.allowed.contains(&Contents::NONE)
            || self.no_parity_fits(goal, count)
            || self.too_heavy(|pagoda| {
                let lightest = |cell: Cell| {
                    goal.allowed[cell.index()].kinds().map(|kind| pagoda.of(cell, Some(kind))).min()
                };
                let mut weights: Vec<_> =
                    self.puzzle.board().cells().filter_map(lightest).collect();
                weights.sort_unstable();
                weights.into_iter().take(count).sum()
            })
    }

    /// Whether every position that holds only what is `allowed` is out of reach.
    pub fn excludes(&self, allowed: &[Contents]) -> bool {
        let (start, allowed) = (self.puzzle.position(), &self.possible(allowed));
        let differs =
            |class: &Weights| parity(&class.options(allowed)) == Some(class.total(start) % 2 == 0);
        allowed.contains(&Contents::NONE)
            || self.classes.iter().any(differs)
            || self.too_heavy(|pagoda| least(&pagoda.options(allowed)))
    }

    fn too_heavy(&self, least_total: impl Fn(&Weights) -> i128) -> bool {
        self.pagodas.iter().any(|pagoda| least_total(pagoda) > pagoda.total(self.puzzle.position()))
    }

    /// Whether no `count` pieces, wherever they stand, have all the parities of the start.
    fn no_parity_fits(&self, goal: &Condition, count: usize) -> bool {
        let parities = |number: &dyn Fn(&Weights) -> i128| {
            let classes = self.classes.iter().take(Self::MAX_CLASSES);
            classes.fold(0u32, |bits, class| bits << 1 | u32::from(number(class) % 2 != 0))
        };
        if count > self.puzzle.board().cell_count() {
            return true;
        }
        // The parities that each number of pieces can have, on the cells seen so far.
        let mut possible = vec![HashSet::new(); count + 1];
        possible[0].insert(0);
        for cell in self.puzzle.board().cells() {
            let kinds = goal.allowed[cell.index()].kinds();
            let own: HashSet<_> =
                kinds.map(|kind| parities(&|class| class.of(cell, Some(kind)))).collect();
            for placed in (0..count).rev() {
                let (fewer, more) = possible.split_at_mut(placed + 1);
                more[0].extend(
                    fewer[placed].iter().flat_map(|bits| own.iter().map(move |own| bits ^ own)),
                );
            }
        }
        !possible[count].contains(&parities(&|class| class.total(self.puzzle.position())))
    }
}
