//! A number that two puzzles share if one is the other turned, reflected or shifted.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::symmetry::Orientation;
use super::{Action, Cell, Condition, Content, Contents, Offset, Puzzle, Test, Write};

impl Puzzle {
    /// A hash of the board, the position, the moves and the goals. Pieces go by their names, so
    /// symbols, the names of rules and which of two alike blocks is which do not matter.
    pub fn fingerprint(&self) -> u64 {
        let board = self.board();
        let fits = |action: &&Action| board.cells().any(|cell| action.fits(board, cell));
        let actions: Vec<_> = self.actions().iter().filter(fits).collect();
        let label = |kind| match self.piece(kind) {
            block if block.is_block => hash(&block.name),
            _ => hash(self.kind_name(kind)),
        };
        let labels: Vec<_> = self.kinds().map(label).collect();
        let seen = |orientation: Orientation| {
            let view = View {
                puzzle: self,
                labels: &labels,
                orientation,
                places: orientation.places(board),
            };
            let actions = set(actions.iter().map(|action| view.action(action)));
            hash((view.position(), actions, view.endings()))
        };
        let least = Orientation::all(board.grid()).map(seen).min();
        hash((least, board.grid() as u8, self.position().turn))
    }
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// A hash that ignores order and repeats.
fn set<T: Hash + Ord>(items: impl Iterator<Item = T>) -> u64 {
    hash(items.collect::<BTreeSet<_>>())
}

struct View<'a> {
    puzzle: &'a Puzzle,
    /// For each kind.
    labels: &'a [u64],
    orientation: Orientation,
    /// For each cell.
    places: Vec<Offset>,
}

impl View<'_> {
    fn label(&self, content: Content) -> u64 {
        content.map_or(0, |kind| self.labels[kind.index()])
    }

    fn contents(&self, contents: Contents) -> u64 {
        let known = contents & self.puzzle.setup().contents();
        set(known
            .iter()
            .map(|content| self.label(content))
            .chain(contents.allows_missing().then_some(1)))
    }

    fn cells(&self, cells: impl Iterator<Item = Cell>) -> u64 {
        set(cells.map(|cell| self.places[cell.index()]))
    }

    fn position(&self) -> u64 {
        let position = self.puzzle.position();
        let contents = position.contents().iter().map(|&content| self.label(content));
        let blocks =
            self.puzzle.blocks().shapes().map(|(kind, _)| self.cells(position.cells_of(kind)));
        hash((set(self.places.iter().zip(contents)), set(blocks)))
    }

    fn action(&self, action: &Action) -> u64 {
        let effects = action.effects.iter();
        let effects =
            effects.filter(|own| own.needs != Contents::ANYTHING || own.write != Write::Keep);
        let first = effects.clone().map(|effect| self.orientation.of(effect.at)).min();
        let place = |at| self.orientation.of(at) - first.unwrap_or(Offset::ZERO);
        let effects = effects.map(|effect| {
            let write = match &effect.write {
                Write::Keep => 0,
                Write::Put(content) => hash(self.label(*content)),
                Write::Carry(source) => hash(place(*source)),
                Write::Cycle(order) => {
                    hash(order.iter().map(|&own| self.label(own)).collect::<Vec<_>>())
                }
            };
            (place(effect.at), self.contents(effect.needs), write)
        });
        // A block's first cell does not stay the first, but its effects say which way it goes.
        let is_block = self.puzzle.rules()[action.rule].form.is_slide_block();
        let ends = (action.counting.is_chain() && !is_block).then(|| action.ends.map(place));
        hash((action.side, action.counting, ends, set(effects)))
    }

    fn endings(&self) -> Vec<u64> {
        let goal = self.puzzle.goal();
        let endings = self.puzzle.endings().iter().map(|ending| {
            let test = match &ending.test {
                Test::Holds(side, Condition { allowed, one_of, occupied, blocks }) => {
                    let allowed =
                        self.places.iter().zip(allowed.iter().map(|&own| self.contents(own)));
                    let one_of = one_of
                        .iter()
                        .map(|&(cell, own)| (self.places[cell.index()], self.contents(own)));
                    let blocks = blocks.iter().map(|cells| self.cells(cells.iter().copied()));
                    hash((side, set(allowed), set(one_of), occupied, set(blocks)))
                }
                Test::Line(line) => hash(line),
                Test::NoMove => hash(
                    goal.optimised()
                        .map(|kinds| (self.contents(kinds), std::mem::discriminant(goal))),
                ),
            };
            hash((test, ending.loses))
        });
        endings.collect()
    }
}
