//! What each cell may ever hold, if nothing that a move brings were ever taken away again.

use super::{Feature, Features};
use crate::answer::Stop;
use crate::model::{Cell, Content, Contents, Kind, Move, Puzzle, Write};
use crate::search::Budget;

/// More moves than this would hardly leave few enough operators.
const MAX_MOVES: usize = 1 << 17;

/// Of alike blocks it knows only the first.
pub struct Reach<'a> {
    puzzle: &'a Puzzle,
    start: Vec<Content>,
    pub held: Vec<Contents>,
    /// The blocks that may have their first cell here.
    anchored: Vec<Contents>,
    /// The moves that may ever be legal.
    pub moves: Vec<Move>,
}

impl<'a> Reach<'a> {
    pub fn new(puzzle: &'a Puzzle, budget: &Budget) -> Result<Option<Self>, Stop> {
        let (blocks, position) = (puzzle.blocks(), puzzle.position());
        let first_alike = |kind: Kind| blocks.with_alike(kind.into()).kinds().next();
        let firsts: Vec<_> = puzzle.kinds().map(first_alike).collect();
        let start: Vec<_> =
            position.contents().iter().map(|held| firsts[(*held)?.index()]).collect();
        let mut anchored = vec![Contents::NONE; start.len()];
        for (kind, _) in blocks.shapes() {
            let Some(first) = position.cells_of(kind).next() else { continue };
            anchored[first.index()] = Contents::of(start[first.index()]);
        }
        let held = start.iter().copied().map(Contents::of).collect();
        let mut reach = Self { puzzle, start, held, anchored, moves: Vec::new() };
        for played in puzzle.moves() {
            if reach.slider(played).is_none_or(|kind| firsts[kind.index()] == Some(kind)) {
                reach.moves.push(played);
                if reach.moves.len() > MAX_MOVES {
                    return Ok(None);
                }
                if reach.moves.len().is_multiple_of(256) {
                    budget.spend(0)?;
                }
            }
        }
        reach.spread(budget)?;
        Ok(Some(reach))
    }

    /// The block that a move slides.
    pub fn slider(&self, played: Move) -> Option<Kind> {
        let is_slide = self.puzzle.rule(played).form.is_slide_block();
        is_slide.then(|| self.puzzle.action(played).effects[0].needs.kinds().next())?
    }

    fn spread(&mut self, budget: &Budget) -> Result<(), Stop> {
        let mut moves = std::mem::take(&mut self.moves);
        let mut open = moves.clone();
        loop {
            let before = (self.held.clone(), self.anchored.clone());
            let mut waiting = Vec::new();
            for some in open.chunks(1024) {
                budget.spend(0)?;
                waiting.extend(some.iter().filter(|&&played| !self.play(played)));
            }
            if (&before.0, &before.1) == (&self.held, &self.anchored) {
                break;
            }
            // Pieces travel against the reading order as well.
            waiting.reverse();
            open = waiting;
        }
        moves.retain(|&played| self.allows(played));
        self.moves = moves;
        Ok(())
    }

    fn allows(&self, played: Move) -> bool {
        let is_placed = |kind| self.anchored[played.cell.index()].contains(Some(kind));
        self.slider(played).is_none_or(is_placed)
            && self.puzzle.effects(played).all(|own| own.needs.meets(self.held[own.at.index()]))
    }

    /// Adds what a move may bring, and says whether it can never bring more.
    fn play(&mut self, played: Move) -> bool {
        if !self.allows(played) {
            return false;
        }
        if let Some(kind) = self.slider(played) {
            let anchored = &mut self.anchored[self.puzzle.ends(played)[1].index()];
            *anchored = *anchored | kind.into();
        }
        let mut is_spent = true;
        for effect in self.puzzle.effects(played) {
            let held = self.held[effect.at.index()];
            let brought = match effect.write {
                Write::Keep => continue,
                Write::Put(content) => Contents::of(content),
                Write::Carry(source) => {
                    is_spent = false;
                    let taken = self.puzzle.effects(played).find(|other| other.at == source);
                    self.held[source.index()] & taken.map_or(Contents::ANYTHING, |its| its.needs)
                }
                Write::Cycle(_) => {
                    is_spent = false;
                    let next = |before| effect.write.result(before, |_| before);
                    (held & effect.needs).iter().map(next).collect()
                }
            };
            self.held[effect.at.index()] = held | brought;
        }
        is_spent
    }

    /// Whether a cell always holds the same piece, and that no block: a wall, in effect.
    pub fn is_fixed(&self, cell: Cell) -> bool {
        let held = self.held[cell.index()];
        held.only().is_some() && !held.meets(self.puzzle.blocks().kinds())
    }

    /// `None` if there are too many.
    pub fn features(&self) -> Option<Vec<Feature>> {
        let (board, blocks) = (self.puzzle.board(), self.puzzle.blocks());
        let mut features = Vec::new();
        for cell in board.cells().filter(|&cell| !self.is_fixed(cell)) {
            let loose = self.held[cell.index()] - blocks.kinds();
            features.extend(loose.kinds().map(|kind| Feature { kind, cells: vec![cell] }));
            for (kind, shape) in blocks.shapes() {
                if self.anchored[cell.index()].contains(Some(kind)) {
                    let cells = shape.iter().filter_map(|&part| board.shifted(cell, part));
                    features.push(Feature { kind, cells: cells.collect() });
                }
            }
            if features.len() > Features::SIZE {
                return None;
            }
        }
        Some(features)
    }

    pub fn is_at_start(&self, Feature { kind, cells }: &Feature) -> bool {
        let position = self.puzzle.position();
        self.start[cells[0].index()] == Some(*kind)
            && cells.iter().all(|&cell| position[cell] == position[cells[0]])
    }
}
