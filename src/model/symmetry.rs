//! The turns and reflections that change nothing about a game.

use rustc_hash::FxHashSet;

use super::{
    Board, Cell, Condition, Contents, Direction, Effect, Fact, Grid, Move, Offset, Placements,
    Point, Position, Puzzle, Side, Test,
};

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

    fn keeps_placements(&self, placements: &Placements) -> bool {
        let image = |own: &[(Cell, Contents)]| {
            own.iter().map(|&(cell, needs)| (self.cell(cell), needs)).collect()
        };
        placements.iter().map(image).collect::<Placements>() == *placements
    }

    fn keeps_fact(&self, fact: &Fact) -> bool {
        match fact {
            Fact::Cells(condition) => self.keeps(condition),
            Fact::Anywhere(placements) => self.keeps_placements(placements),
            Fact::Connects(connection) => connection.terminals.iter().all(|cells| {
                let mut image: Vec<_> = cells.iter().map(|&cell| self.cell(cell)).collect();
                image.sort_unstable();
                connection.terminals.contains(&image)
            }),
        }
    }
}

impl Puzzle {
    /// The symmetries of the board that keep the moves, how they count, what is never allowed and
    /// the goals. The identity is the first.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let mut all = self.board().symmetries();
        // The order of a repetition follows the picture.
        if self.rules().iter().any(|rule| rule.manner.repeats()) {
            all.truncate(1);
        }
        all.retain(|own| Side::BOTH.iter().all(|&side| own.keeps_placements(self.nevers(side))));
        all.retain(|symmetry| {
            self.endings().iter().all(|ending| match &ending.test {
                Test::Holds(_, condition) => symmetry.keeps(condition),
                Test::Facts(facts) => facts.iter().flatten().all(|own| symmetry.keeps_fact(own)),
                Test::Line(_) | Test::NoMove | Test::Majority(_) => true,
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
                (action.side, action.part),
                (action.counting, action.manner),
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
        let mut maps = Vec::new();
        let home = corner(self.cells().map(|cell| place(self, cell)));
        for orientation in Orientation::all(self.grid()) {
            let map = orientation.places(self).into_iter().map(|place| {
                let Offset { rows, columns } = place + home;
                self.cell_at(Point { row: rows.cast_unsigned(), column: columns.cast_unsigned() })
            });
            let map = map.collect::<Option<_>>().map(Symmetry);
            maps.extend(
                map.filter(|map| !maps.contains(map) && self.keeps_steps(map, orientation)),
            );
        }
        maps
    }

    /// Whether walls and the edges that wrap come to lie on their like.
    fn keeps_steps(&self, map: &Symmetry, orientation: Orientation) -> bool {
        let keeps = |way: Direction| {
            let step = way.offset(self.grid()).map(|step| orientation.of(step));
            step.and_then(|step| Direction::of(step, self.grid())).is_none_or(|turned| {
                self.cells().all(|cell| {
                    self.neighbour(cell, way).map(|next| map.cell(next))
                        == self.neighbour(map.cell(cell), turned)
                })
            })
        };
        self.is_plain() || Direction::ALL.into_iter().all(keeps)
    }
}

/// A turn or a reflection of a grid: what becomes of a step down, and of one to the right.
#[derive(Clone, Copy)]
pub(super) struct Orientation([Offset; 2]);

impl Orientation {
    /// The identity first.
    pub fn all(grid: Grid) -> impl Iterator<Item = Self> {
        let turns = if grid == Grid::Hex { 6 } else { 4 };
        (1..=2 * turns).scan(Self([Offset::new(1, 0), Offset::new(0, 1)]), move |next, step| {
            let turn = |Offset { rows, columns }| match grid {
                _ if step == turns => Offset::new(columns, rows),
                Grid::Square => Offset::new(columns, -rows),
                Grid::Hex => Offset::new(columns, columns - rows),
            };
            Some(std::mem::replace(next, Self(next.0.map(turn))))
        })
    }

    pub fn of(self, Offset { rows, columns }: Offset) -> Offset {
        let [down, right] = self.0;
        Offset::new(
            rows * down.rows + columns * right.rows,
            rows * down.columns + columns * right.columns,
        )
    }

    /// Where each cell comes to lie, counted from the corner of the box around them.
    pub fn places(self, board: &Board) -> Vec<Offset> {
        let places = board.cells().map(|cell| self.of(place(board, cell)));
        let corner = corner(places.clone());
        places.map(|place| place - corner).collect()
    }
}

fn place(board: &Board, cell: Cell) -> Offset {
    let Point { row, column } = board.point(cell);
    Offset::new(row.cast_signed(), column.cast_signed())
}

fn corner(places: impl Iterator<Item = Offset>) -> Offset {
    places.fold(Offset::new(isize::MAX, isize::MAX), |least, place| {
        Offset::new(least.rows.min(place.rows), least.columns.min(place.columns))
    })
}
