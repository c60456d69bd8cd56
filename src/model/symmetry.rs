//! The turns and reflections that change nothing about a game.

use rustc_hash::FxHashSet;

use super::{Board, Cell, Condition, Effect, Grid, Move, Point, Position, Puzzle, Test};

/// A way to lay a board on itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry(Vec<Cell>);

impl Symmetry {
    pub fn cell(&self, cell: Cell) -> Cell {
        self.0[cell.index()]
    }

    pub fn is_identity(&self) -> bool {
        self.0.is_sorted()
    }

    pub fn image(&self, position: &Position) -> Position {
        let mut image = position.clone();
        for (&cell, &content) in self.0.iter().zip(position.contents()) {
            image[cell] = content;
        }
        image
    }

    fn keeps(&self, Condition { allowed, one_of, blocks, .. }: &Condition) -> bool {
        let is_block = |cells: &Vec<Cell>| {
            let mut image: Vec<_> = cells.iter().map(|&cell| self.cell(cell)).collect();
            image.sort_unstable();
            blocks.contains(&image)
        };
        self.0.iter().zip(allowed).all(|(image, own)| allowed[image.index()] == *own)
            && one_of.iter().all(|&(cell, wanted)| one_of.contains(&(self.cell(cell), wanted)))
            && blocks.iter().all(is_block)
    }
}

impl Puzzle {
    /// The symmetries of the board that keep the moves, how they count, and the goals. The identity
    /// is the first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let mut all = self.board().symmetries();
        all.retain(|symmetry| {
            self.endings().iter().all(|ending| match &ending.test {
                Test::Holds(_, condition) => symmetry.keeps(condition),
                Test::Line(_) | Test::NoMove => true,
            })
        });
        if all.len() == 1 {
            return all;
        }
        let image = |played: Move, symmetry: &Symmetry| {
            let moved = self.effects(played).map(|Effect { at, needs, write }| Effect {
                at: symmetry.cell(at),
                needs,
                write: write.map(|source| symmetry.cell(source)),
            });
            let mut effects: Vec<_> = moved.collect();
            effects.sort_by_key(|effect| effect.at);
            let (action, ends) =
                (self.action(played), self.ends(played).map(|end| symmetry.cell(end)));
            // A block's first cell does not stay the first, but its effects say which way it goes.
            let is_block = self.rule(played).form.is_slide_block();
            (
                action.side,
                action.counting,
                (action.counting.is_chain() && !is_block).then_some(ends),
                effects,
            )
        };
        let moves: FxHashSet<_> = self.moves().map(|played| image(played, &all[0])).collect();
        all.retain(|symmetry| self.moves().all(|played| moves.contains(&image(played, symmetry))));
        all
    }

    /// Those of [`Self::symmetries`] that keep this position too.
    pub fn symmetries_of(&self, position: &Position) -> Vec<Symmetry> {
        let anonymous = |mut position| {
            self.blocks().anonymise(&mut position);
            position
        };
        let mut all = self.symmetries();
        all.retain(|symmetry| anonymous(symmetry.image(position)) == anonymous(position.clone()));
        all
    }
}

impl Board {
    /// The distinct ways to lay the board on itself, the identity first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let signed = |Point { row, column }| (row.cast_signed(), column.cast_signed());
        let mut points: Vec<_> = self.cells().map(|cell| signed(self.point(cell))).collect();
        let home = corner(&points);
        let turns = if self.grid() == Grid::Hex { 6 } else { 4 };
        let mut maps = Vec::new();
        for step in 1..=2 * turns {
            let moved = corner(&points);
            let map = points.iter().map(|&(row, column)| {
                let row = (row - moved.0 + home.0).cast_unsigned();
                self.cell_at(Point { row, column: (column - moved.1 + home.1).cast_unsigned() })
            });
            maps.extend(map.collect::<Option<_>>().map(Symmetry).filter(|map| !maps.contains(map)));
            for (row, column) in &mut points {
                (*row, *column) = match self.grid() {
                    _ if step == turns => (*column, *row),
                    Grid::Square => (*column, -*row),
                    Grid::Hex => (*column, *column - *row),
                };
            }
        }
        maps
    }
}

fn corner(points: &[(isize, isize)]) -> (isize, isize) {
    points
        .iter()
        .fold((isize::MAX, isize::MAX), |least, point| (least.0.min(point.0), least.1.min(point.1)))
}
