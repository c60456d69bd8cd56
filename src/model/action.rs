//! Rules as the interpreter runs them.

use std::sync::Arc;

use super::{Board, Cell, Content, Contents, Counting, Offset, Side};

/// One rule for one side, turned one way, with one length of run or for one block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    /// An index into [`Setup::rules`](super::Setup::rules).
    pub rule: usize,
    /// Black in a one-player puzzle.
    pub side: Side,
    pub counting: Counting,
    /// The way that it faces: one step along its pattern, or the step that a block makes.
    pub stride: Offset,
    /// What it needs and writes, counted from the cell on which it is laid. A pass has none.
    pub effects: Vec<Effect<Offset>>,
    /// Where its piece starts and arrives, or else its first and its last cell.
    pub(super) ends: [Offset; 2],
    /// An earlier action gives all the same moves, and no dearer.
    pub(super) is_repeat: bool,
}

/// What an action needs at one place, and what it does there.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Effect<At> {
    pub at: At,
    pub needs: Contents,
    pub write: Write<At>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Write<At> {
    Keep,
    Put(Content),
    /// What that place held before the move.
    Carry(At),
    /// The next of these, and after the last the first. Anything else stays.
    Cycle(Arc<[Content]>),
}

/// An action laid on a cell: a single jump, say, or a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The first cell in its name.
    pub cell: Cell,
    /// An index into [`Puzzle::actions`](super::Puzzle::actions).
    pub action: usize,
}

/// What one cell holds before a move and after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Change {
    pub cell: Cell,
    pub before: Content,
    pub after: Content,
}

/// A piece of one of these kinds goes to an empty cell, and nothing else changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    pub from: Offset,
    pub to: Offset,
    pub kinds: Contents,
}

impl Action {
    pub fn is_pass(&self) -> bool {
        self.effects.is_empty()
    }

    /// Whether the board has cells, and lacks them, where this action laid on `cell` needs it.
    pub fn fits(&self, board: &Board, cell: Cell) -> bool {
        self.effects.iter().all(|effect| match board.shifted(cell, effect.at) {
            Some(_) => effect.needs != Contents::MISSING,
            None => effect.needs.allows_missing(),
        })
    }

    /// Its effects that may change something.
    pub fn writes(&self) -> impl DoubleEndedIterator<Item = &Effect<Offset>> + Clone {
        self.effects.iter().filter(|effect| effect.write != Write::Keep)
    }

    /// What it does, if that is a slide.
    pub fn slide(&self) -> Option<Slide> {
        let [one, other] = self.writes().collect::<Vec<_>>()[..] else { return None };
        let (from, to) = if one.needs == Contents::EMPTY { (other, one) } else { (one, other) };
        let arrives = to.write == Write::Carry(from.at)
            || from.needs.only().is_some_and(|piece| to.write == Write::Put(piece));
        let leaves = from.write == Write::Put(None) || from.write == Write::Carry(to.at);
        let fits = to.needs == Contents::EMPTY && !from.needs.allows_missing();
        let kinds = from.needs & Contents::PIECES;
        (arrives && leaves && fits).then_some(Slide { from: from.at, to: to.at, kinds })
    }

    /// Whether it could leave more of these contents on the board than it found.
    pub fn may_add(&self, contents: Contents) -> bool {
        let (mut gained, mut lost) = (0, 0);
        for effect in &self.effects {
            let carried =
                self.writes().filter(|other| other.write == Write::Carry(effect.at)).count();
            let (made, stays) = match &effect.write {
                Write::Keep => (false, true),
                Write::Put(content) => (contents.contains(*content), false),
                Write::Carry(_) => (false, false),
                Write::Cycle(order) => {
                    (order.iter().any(|&content| contents.contains(content)), true)
                }
            };
            gained += usize::from(made);
            match carried + usize::from(stays) {
                0 => lost += usize::from(effect.needs - contents == Contents::NONE),
                copies if effect.needs.meets(contents) => gained += copies - 1,
                _ => {}
            }
        }
        gained > lost
    }

    /// Whether it always leaves more cells empty than it found.
    pub fn takes_a_piece(&self) -> bool {
        let is_emptied = |own: &&Effect<Offset>| {
            own.write == Write::Put(None) && own.needs - Contents::PIECES == Contents::NONE
        };
        let may_be_filled = |own: &&Effect<Offset>| own.needs.contains(None);
        self.writes().filter(is_emptied).count() > self.writes().filter(may_be_filled).count()
    }

    /// Whether the two, laid on one cell, can be legal at once and yet do different things.
    pub fn conflicts_with(&self, other: &Self) -> bool {
        let agrees = |own: &Effect<Offset>| {
            other.effects.iter().all(|its| its.at != own.at || its.needs.meets(own.needs))
        };
        let is_within = |one: &Self, other: &Self| {
            one.writes()
                .all(|own| other.writes().any(|its| (its.at, &its.write) == (own.at, &own.write)))
        };
        self.side == other.side
            && self.effects.iter().all(agrees)
            && !(is_within(self, other) && is_within(other, self))
    }
}

impl<At: Copy> Write<At> {
    /// What it leaves on a cell that held `before`. `held` tells what another place held.
    pub fn result(&self, before: Content, held: impl FnOnce(At) -> Content) -> Content {
        match self {
            Self::Keep => before,
            Self::Put(content) => *content,
            Self::Carry(source) => held(*source),
            Self::Cycle(order) => {
                let place = order.iter().position(|&content| content == before);
                place.map_or(before, |place| order[(place + 1) % order.len()])
            }
        }
    }

    /// The same write, with its source named in another way.
    pub fn map<To>(&self, rename: impl FnOnce(At) -> To) -> Write<To> {
        match self {
            Self::Keep => Write::Keep,
            Self::Put(content) => Write::Put(*content),
            Self::Carry(source) => Write::Carry(rename(*source)),
            Self::Cycle(order) => Write::Cycle(Arc::clone(order)),
        }
    }
}

impl Effect<Cell> {
    /// What it does, if it allows one content alone and does not carry another cell's.
    pub fn exact(&self) -> Option<Change> {
        let before = self.needs.only().filter(|_| !matches!(self.write, Write::Carry(_)))?;
        Some(Change { cell: self.at, before, after: self.write.result(before, |_| before) })
    }
}
