//! One name for all the positions that are the same to the rules.

use crate::model::{Cell, Content, Contents, Kind, Position, Puzzle};
use crate::verify::Failure;

/// A byte for each cell that counts: 0 if it is empty, else one more than the index of the kind.
pub type Key = Box<[u8]>;

pub struct Keys<'a> {
    puzzle: &'a Puzzle,
    /// The cells that count, as each symmetry orders them. The first is the identity.
    views: Vec<Vec<Cell>>,
    /// Whether it matters not which of two alike blocks is which.
    anonymises: bool,
    bits_a_cell: u32,
}

impl<'a> Keys<'a> {
    /// Uses the symmetries that keep the moves, the goal, the start and the set of these cells.
    pub fn new(puzzle: &'a Puzzle, cells: &[Cell]) -> Self {
        let views = puzzle
            .symmetries_of(puzzle.position())
            .into_iter()
            .map(|symmetry| cells.iter().map(|&cell| symmetry.cell(cell)).collect::<Vec<_>>());
        Self {
            puzzle,
            views: views.filter(|view| view.iter().all(|cell| cells.contains(cell))).collect(),
            anonymises: puzzle.blocks().kinds() != Contents::NONE
                && puzzle.board().cells().eq(cells.iter().copied()),
            bits_a_cell: puzzle.pieces().len().max(1).ilog2() + 1,
        }
    }

    pub fn whole(puzzle: &'a Puzzle) -> Self {
        Self::new(puzzle, &puzzle.board().cells().collect::<Vec<_>>())
    }

    pub fn cells(&self) -> &[Cell] {
        &self.views[0]
    }

    /// About what a key costs in a hash table that may have to grow.
    pub fn bytes(&self) -> usize {
        self.cells().len() + 128
    }

    /// The least of a position's images.
    pub fn of(&self, position: &Position) -> Key {
        let contents = position.contents();
        let read = |view| -> std::iter::Map<std::slice::Iter<Cell>, _> {
            <[Cell]>::iter(view).map(|cell| contents[cell.index()])
        };
        let views = self.views.iter().map(Vec::as_slice);
        if self.anonymises {
            let anonymous = |view| {
                let mut image = Position::new(read(view).collect());
                self.puzzle.blocks().anonymise(&mut image);
                image.contents().iter().copied().map(digit).collect()
            };
            return views.map(anonymous).min().unwrap_or_default();
        }
        let least = views.min_by(|one, other| read(one).cmp(read(other)));
        read(least.unwrap_or_default()).map(digit).collect()
    }

    /// With the other cells empty.
    pub fn position(&self, key: &[u8]) -> Position {
        let mut position = Position::empty(self.puzzle.board().cell_count());
        for (&cell, &digit) in self.cells().iter().zip(key) {
            position[cell] = usize::from(digit).checked_sub(1).map(Kind::new);
        }
        position
    }

    /// The bits of each digit in turn, in hexadecimal.
    pub fn write(&self, key: &[u8]) -> String {
        let (mut text, mut waiting, mut count) = (String::new(), 0, 0);
        for &digit in key {
            (waiting, count) =
                (waiting << self.bits_a_cell | u32::from(digit), count + self.bits_a_cell);
            while count >= 4 {
                count -= 4;
                text.extend(char::from_digit(waiting >> count & 15, 16));
            }
        }
        text.extend(char::from_digit(waiting << (4 - count) & 15, 16).filter(|_| count > 0));
        text
    }

    pub fn read(&self, word: &str) -> Result<Position, Failure> {
        const FOREIGN: &str = "its certificate lists a position that is not of this puzzle";
        let (bits, length) = (self.bits_a_cell, self.cells().len());
        let (mut key, mut waiting, mut count) = (Vec::with_capacity(length), 0u16, 0);
        for figure in word.chars().map(|figure| figure.to_digit(16)) {
            let figure = figure.and_then(|figure| u16::try_from(figure).ok()).ok_or(FOREIGN)?;
            (waiting, count) = (waiting << 4 | figure, count + 4);
            while count >= bits && key.len() < length {
                count -= bits;
                key.push((waiting >> count).to_le_bytes()[0]);
                waiting &= (1 << count) - 1;
            }
        }
        let is_known = |&digit: &u8| usize::from(digit) <= self.puzzle.pieces().len();
        let fits = key.len() == length && count < 4 && waiting == 0 && key.iter().all(is_known);
        if fits { Ok(self.position(&key)) } else { Err(FOREIGN.into()) }
    }

    /// Of this very position, and no image.
    pub fn text(&self, position: &Position) -> String {
        self.write(&self.cells().iter().map(|&cell| digit(position[cell])).collect::<Key>())
    }
}

#[expect(clippy::cast_possible_truncation, reason = "a puzzle has at most 126 symbols")]
fn digit(content: Content) -> u8 {
    content.map_or(0, |kind| kind.index() as u8 + 1)
}
