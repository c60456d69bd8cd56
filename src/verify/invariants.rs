//! Checks a proof that a one-player puzzle is unsolvable.
//!
//! No move may change the parity of a class or raise the total of a pagoda. Then no position
//! that differs from the start in a parity, or outweighs it, can be reached; and every position
//! that meets the goal must be one of those.

use std::collections::{BTreeMap, HashSet};

use crate::model::{Cell, Content, Goal, Kind, Move, Notation, Position, Puzzle, Solitaire};

/// A number for each piece on each cell.
struct Weights(BTreeMap<(Cell, Kind), i128>);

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

    fn of(&self, cell: Cell, content: Content) -> i128 {
        content.and_then(|kind| self.0.get(&(cell, kind))).copied().unwrap_or(0)
    }

    fn total(&self, position: &Position) -> i128 {
        position.pieces().map(|(cell, kind)| self.of(cell, Some(kind))).sum()
    }

    /// A move whose effect on the total is not allowed.
    fn broken_by(
        &self,
        puzzle: &Puzzle,
        game: &Solitaire,
        allowed: fn(i128) -> bool,
    ) -> Option<String> {
        let step = game.steps(puzzle.board()).find(|&step| {
            let changes = game.changes(puzzle.board(), step);
            !allowed(changes.map(|c| self.of(c.cell, c.after) - self.of(c.cell, c.before)).sum())
        })?;
        Some(puzzle.move_text(Move::Step(step), Notation::Cells))
    }
}

pub fn check(
    puzzle: &Puzzle,
    game: &Solitaire,
    saved_classes: &[BTreeMap<String, Vec<String>>],
    saved_pagodas: &[BTreeMap<String, Vec<(String, i64)>>],
) -> Result<String, String> {
    let most = puzzle.board().cell_count() * puzzle.pieces().len();
    if saved_classes.len().max(saved_pagodas.len()) > most {
        return Err("it has more parts than any proof for this board needs".to_owned());
    }
    let mut proof = Invariants { puzzle, classes: Vec::new(), pagodas: Vec::new() };
    for saved in saved_classes {
        let entries =
            saved.iter().flat_map(|(kind, cells)| cells.iter().map(move |cell| (kind, cell, 1)));
        let class = Weights::read(puzzle, entries)?;
        if let Some(step) = class.broken_by(puzzle, game, |change| change % 2 == 0) {
            return Err(format!("the move {step} changes the parity of a class"));
        }
        proof.classes.push(class);
    }
    for saved in saved_pagodas {
        let entries = saved.iter().flat_map(|(kind, cells)| {
            cells.iter().map(move |(cell, weight)| (kind, cell, *weight))
        });
        let pagoda = Weights::read(puzzle, entries)?;
        if let Some(step) = pagoda.broken_by(puzzle, game, |change| change <= 0) {
            return Err(format!("the move {step} raises the pagoda's total"));
        }
        proof.pagodas.push(pagoda);
    }
    if !proof.rules_out(game.goal()) {
        return Err("the proof does not rule out this puzzle's goal".to_owned());
    }
    Ok(if proof.pagodas.is_empty() {
        "no move changes these parities, and the goal's differ from the start's"
    } else {
        "no move raises the pagoda's total, and the goal needs more than the start has"
    }
    .to_owned())
}

struct Invariants<'a> {
    puzzle: &'a Puzzle,
    classes: Vec<Weights>,
    pagodas: Vec<Weights>,
}

impl Invariants<'_> {
    /// Most parities that a goal of several pieces is checked against, since each doubles the work.
    const MOST_CLASSES: usize = 12;

    fn rules_out(&self, goal: &Goal) -> bool {
        let board = self.puzzle.board();
        let alone = |kind, cell| {
            let mut position = Position::empty(board.cell_count());
            position[cell] = Some(kind);
            self.excludes(&position)
        };
        match *goal {
            Goal::Exact(ref target) => self.excludes(target),
            Goal::LastAt { kind, ref cells } => cells.iter().all(|&cell| alone(kind, cell)),
            Goal::Count { kind, count: 1 } => board.cells().all(|cell| alone(kind, cell)),
            Goal::Count { kind, count } => {
                self.too_heavy(|pagoda| {
                    let mut weights: Vec<_> =
                        board.cells().map(|cell| pagoda.of(cell, Some(kind))).collect();
                    weights.sort_unstable();
                    weights.into_iter().take(count).sum()
                }) || self.no_parity_fits(kind, count)
            }
            Goal::Reach { ref cells } => cells.iter().all(|&cell| {
                self.puzzle
                    .kinds()
                    .all(|kind| self.too_heavy(|pagoda| self.lightest_with(pagoda, cell, kind)))
            }),
            Goal::Fewest { .. } => false,
        }
    }

    fn excludes(&self, target: &Position) -> bool {
        let start = self.puzzle.position();
        self.classes.iter().any(|class| (class.total(start) - class.total(target)) % 2 != 0)
            || self.too_heavy(|pagoda| pagoda.total(target))
    }

    fn too_heavy(&self, least_total: impl Fn(&Weights) -> i128) -> bool {
        self.pagodas.iter().any(|pagoda| least_total(pagoda) > pagoda.total(self.puzzle.position()))
    }

    /// The least total of any position that has this piece on this cell.
    fn lightest_with(&self, pagoda: &Weights, cell: Cell, kind: Kind) -> i128 {
        let lightest =
            |other| self.puzzle.kinds().map(|kind| pagoda.of(other, Some(kind))).fold(0, i128::min);
        let others = self.puzzle.board().cells().filter(|&other| other != cell);
        pagoda.of(cell, Some(kind)) + others.map(lightest).sum::<i128>()
    }

    /// Whether no `count` pieces, wherever they stand, have all the parities of the start.
    fn no_parity_fits(&self, kind: Kind, count: usize) -> bool {
        let parities = |number: &dyn Fn(&Weights) -> i128| {
            let classes = self.classes.iter().take(Self::MOST_CLASSES);
            classes.fold(0u32, |bits, class| bits << 1 | u32::from(number(class) % 2 != 0))
        };
        if count > self.puzzle.board().cell_count() {
            return true;
        }
        // The parities that each number of pieces can have, on the cells seen so far.
        let mut possible = vec![HashSet::new(); count + 1];
        possible[0].insert(0);
        for cell in self.puzzle.board().cells() {
            let own = parities(&|class| class.of(cell, Some(kind)));
            for placed in (0..count).rev() {
                let (fewer, more) = possible.split_at_mut(placed + 1);
                more[0].extend(fewer[placed].iter().map(|bits| bits ^ own));
            }
        }
        !possible[count].contains(&parities(&|class| class.total(self.puzzle.position())))
    }
}
