//! A move on certain cells.

use crate::model::{
    Cell, Content, Contents, Counting, Effect, Manner, Move, Offset, Position, Side, Write,
};

#[derive(Clone, Debug)]
pub struct Operator {
    /// In reading order. Each needs only what its cell may hold, and one that always holds is there
    /// only to be written or carried.
    pub effects: Vec<Effect<Cell>>,
    pub side: Side,
    /// An index into the parts of the task's schedule.
    pub part: usize,
    pub manner: Manner,
    pub counting: Counting,
    pub stride: Offset,
    /// Where its piece starts and arrives.
    pub ends: [Cell; 2],
    /// The block that it slides, and the placements from which and to which.
    pub slide: Option<(usize, [usize; 2])>,
    /// The model's moves that it stands for, that of the earliest action first.
    pub(super) moves: Vec<Move>,
    /// A hash of the cells that its name covers, if it has such a name. The model then tells it
    /// from one on other cells, even where the two make the same change.
    pub(super) named_cells: Option<u64>,
    /// The model tells it so from its own action, laid on another cell.
    pub(super) is_named_by_its_place: bool,
}

/// How an operator joins a chain.
#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub ends: [Cell; 2],
    side: Side,
    part: usize,
    stride: Offset,
    is_straight: bool,
}

impl Link {
    /// What decides whether another link joins it at its start (0) or at its end (1).
    pub fn coupling(&self, end: usize) -> (Cell, Offset, bool) {
        (self.ends[end], self.stride, self.is_straight)
    }

    pub fn is_continued_by(&self, next: &Self) -> bool {
        (self.side, self.part, self.ends[1]) == (next.side, next.part, next.ends[0])
            && (self.stride == next.stride || !(self.is_straight || next.is_straight))
    }
}

impl Operator {
    /// Its effects that may change something.
    pub fn writes(&self) -> impl Iterator<Item = &Effect<Cell>> + Clone {
        self.effects.iter().filter(|effect| effect.write != Write::Keep)
    }

    /// The first of the model's actions that it stands for.
    pub fn action(&self) -> usize {
        self.moves[0].action
    }

    pub fn effect(&self, cell: Cell) -> Option<&Effect<Cell>> {
        let index = self.effects.binary_search_by_key(&cell, |effect| effect.at).ok()?;
        Some(&self.effects[index])
    }

    pub fn needs(&self, cell: Cell) -> Contents {
        self.effect(cell).map_or(Contents::ANYTHING, |effect| effect.needs)
    }

    /// What it may leave on the cell of one of its effects.
    pub fn results(&self, effect: &Effect<Cell>) -> Contents {
        match effect.write {
            Write::Keep => effect.needs,
            Write::Put(content) => Contents::of(content),
            Write::Carry(source) => self.needs(source),
            Write::Cycle(_) => {
                effect.needs.iter().map(|before| effect.write.result(before, |_| None)).collect()
            }
        }
    }

    /// Whether one of its effects changes its cell whatever that holds.
    pub fn surely_changes(&self, effect: &Effect<Cell>) -> bool {
        match &effect.write {
            Write::Cycle(order) => {
                order.len() > 1 && effect.needs.is_within(order.iter().copied().collect())
            }
            _ => !self.results(effect).meets(effect.needs),
        }
    }

    /// Whether it is a move wherever its cells hold what it needs.
    pub fn always_changes(&self) -> bool {
        self.writes().any(|effect| self.surely_changes(effect))
    }

    pub fn is_carried(&self, cell: Cell) -> bool {
        self.effects.iter().any(|effect| effect.write == Write::Carry(cell))
    }

    /// The cell that it fills and the one that it empties, if it only moves a piece to an empty cell.
    pub fn step(&self) -> Option<[Cell; 2]> {
        let mut writes = self.writes();
        let (Some(one), Some(other), None) = (writes.next(), writes.next(), writes.next()) else {
            return None;
        };
        let (from, to) = if one.needs == Contents::EMPTY { (other, one) } else { (one, other) };
        let arrives = to.write == Write::Carry(from.at)
            || from.needs.only().map(Write::Put).as_ref() == Some(&to.write);
        let leaves = from.write == Write::Put(None) && !from.needs.contains(None);
        (arrives && leaves && to.needs == Contents::EMPTY).then_some([to.at, from.at])
    }

    pub fn link(&self) -> Option<Link> {
        let &Self { ends, side, part, stride, counting, .. } = self;
        let is_straight = counting == Counting::StraightChain;
        counting.is_chain().then_some(Link { ends, side, part, stride, is_straight })
    }

    /// Whether `next` is a further link in its chain, where that applies.
    pub fn is_continued_by(&self, next: &Self) -> bool {
        self.link().zip(next.link()).is_some_and(|(own, next)| own.is_continued_by(&next))
    }

    /// What it adds to the number of moves, unless it continues a chain.
    pub fn cost(&self) -> u16 {
        u16::from(self.counting != Counting::Free)
    }

    /// The most that it can add to the total of these weights.
    pub fn greatest_gain(&self, weight: &dyn Fn(Cell, Content) -> i64) -> i64 {
        let gain = |effect: &Effect<Cell>, held: Content| {
            let carried = self.writes().filter(|other| other.write == Write::Carry(effect.at));
            let elsewhere: i64 = carried.map(|other| weight(other.at, held)).sum();
            let here = match effect.write {
                Write::Carry(_) => 0,
                _ => weight(effect.at, effect.write.result(held, |_| None)),
            };
            elsewhere + here - weight(effect.at, held)
        };
        let effects = self.effects.iter();
        effects.filter_map(|effect| effect.needs.iter().map(|held| gain(effect, held)).max()).sum()
    }

    /// The most that it can add to the number of cells that are not empty.
    pub fn pieces_gained(&self) -> i64 {
        self.greatest_gain(&|_, content| content.is_some().into())
    }

    pub fn apply(&self, position: &mut Position) {
        let result = |effect: &Effect<Cell>| {
            (effect.at, effect.write.result(position[effect.at], |source| position[source]))
        };
        for (cell, content) in self.writes().map(result).collect::<Vec<_>>() {
            position[cell] = content;
        }
    }

    /// Spells each write in the plainest way, and drops the tests that always hold.
    pub(super) fn simplify(&mut self, held: &[Contents]) {
        for index in 0..self.effects.len() {
            let effect = &self.effects[index];
            let is_idle = match &effect.write {
                Write::Keep => continue,
                Write::Cycle(order) => {
                    order.len() < 2 || !order.iter().any(|&own| effect.needs.contains(own))
                }
                write => *write == Write::Carry(effect.at),
            };
            let results = self.results(effect);
            if is_idle || (results == effect.needs && results.only().is_some()) {
                self.effects[index].write = Write::Keep;
            } else if let Some(content) = results.only() {
                self.effects[index].write = Write::Put(content);
            }
        }
        let mut index = 0;
        while let Some(Effect { at, needs, write }) = self.effects.get(index) {
            if *write == Write::Keep && *needs == held[at.index()] && !self.is_carried(*at) {
                self.effects.remove(index);
            } else {
                index += 1;
            }
        }
    }
}
