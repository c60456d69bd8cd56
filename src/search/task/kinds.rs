//! Which kind of the task each kind of the model is.

use crate::model::{Cell, Content, Contents, Kind, Puzzle, Reach, Side, Write};

pub struct Kinds {
    pub count: usize,
    /// By the model's kind. `None` for one that is never there, or only ever in the way.
    firsts: Vec<Content>,
    /// The same for the further cells of a block. They differ where the block has a twin.
    bodies: Vec<Content>,
    /// What each cell may hold, in the model's kinds.
    pub held: Vec<Contents>,
    /// What of the model's an empty cell stands for. Where no cell is ever empty, it may be a piece.
    pub blank: Content,
}

impl Kinds {
    /// Pieces that are `counted` stay, even if they never move.
    pub fn new(puzzle: &Puzzle, held: Vec<Contents>, counted: Contents, blank: Content) -> Self {
        let union = |all, set: &Contents| all | *set;
        let present = held.iter().fold(Contents::NONE, union);
        let moving = held.iter().filter(|set| set.only().is_none()).fold(Contents::NONE, union);
        let stones = Side::BOTH.map(Side::stone).into_iter().filter(|_| puzzle.has_two_players());
        let blocks = puzzle.blocks();
        let kept = moving | (present & (counted | blocks.kinds())) | stones.collect();
        let none = vec![None; puzzle.pieces().len()];
        let mut kinds = Self { count: 0, firsts: none.clone(), bodies: none, held, blank };
        for kind in puzzle.kinds().filter(|&kind| kept.contains(Some(kind)) && Some(kind) != blank)
        {
            if kinds.firsts[kind.index()].is_some() {
                continue;
            }
            let alike = blocks.with_alike(kind.into());
            let is_large = blocks.shapes().any(|(own, shape)| own == kind && shape.len() > 1);
            let body = kinds.count + usize::from(is_large && alike.only().is_none());
            for member in alike.kinds() {
                kinds.firsts[member.index()] = Some(Kind::new(kinds.count));
                kinds.bodies[member.index()] = Some(Kind::new(body));
            }
            kinds.count = body + 1;
        }
        kinds
    }

    pub fn of(&self, kind: Kind) -> Content {
        self.firsts[kind.index()]
    }

    pub fn body_of(&self, kind: Kind) -> Content {
        self.bodies[kind.index()]
    }

    /// Those of these contents that the task has.
    pub fn image(&self, contents: Contents) -> Contents {
        let kinds = contents.kinds().take_while(|kind| kind.index() < self.firsts.len());
        let own = kinds.flat_map(|kind| [self.of(kind), self.body_of(kind)]).flatten();
        let empty = if contents.contains(self.blank) { Contents::EMPTY } else { Contents::NONE };
        empty | own.collect()
    }

    /// The same on one cell, which counts as empty if it holds a piece that is only in the way.
    pub fn image_on(&self, cell: Cell, contents: Contents) -> Contents {
        match self.held[cell.index()].only().flatten().filter(|&kind| self.of(kind).is_none()) {
            Some(obstacle) if contents.contains(Some(obstacle)) => Contents::EMPTY,
            Some(_) => Contents::NONE,
            None => self.image(contents),
        }
    }

    /// The same, as far as the cell may hold them.
    pub fn narrowed(&self, cell: Cell, contents: Contents) -> Contents {
        self.image_on(cell, contents & self.held[cell.index()])
    }

    /// The model's kinds that are this one.
    pub fn members(&self, kind: Kind) -> impl Iterator<Item = Kind> {
        (0..self.firsts.len()).map(Kind::new).filter(move |&own| self.of(own) == Some(kind))
    }

    pub fn rename(&mut self, new: &[Kind]) {
        for kind in self.firsts.iter_mut().chain(&mut self.bodies).flatten() {
            *kind = new[kind.index()];
        }
        self.count = new.iter().map(|kind| kind.index() + 1).max().unwrap_or(0);
    }
}

/// Where no cell is ever empty, the piece that serves as the gap or the floor: most moves need it,
/// they make more of it rather than less, and there is much of it. None of the `counted` can.
pub fn background(puzzle: &Puzzle, reach: &Reach, counted: Contents) -> Content {
    let present = reach.contents();
    if present.contains(None) || puzzle.has_two_players() {
        return None;
    }
    let supplied = puzzle.supplies().iter().map(|own| own.0).collect();
    // A clause asks for pieces, never for an empty cell.
    let clause = puzzle.condition().map_or(&[][..], |own| &own.one_of);
    let sought = clause.iter().fold(counted, |all, own| all | own.1);
    let rank = |&kind: &Kind| {
        let (mut needing, mut gain) = (0, 0_isize);
        for action in reach.moves.iter().map(|&own| puzzle.action(own)) {
            needing += usize::from(action.effects.iter().any(|own| own.needs == kind.into()));
            for own in action.writes() {
                gain += isize::from(own.write == Write::Put(Some(kind)))
                    - isize::from(own.needs == kind.into());
            }
        }
        (needing, gain, puzzle.position().count(kind))
    };
    (present - sought - supplied - puzzle.blocks().kinds()).kinds().max_by_key(rank)
}
