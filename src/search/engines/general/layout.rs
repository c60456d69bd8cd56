//! A position in two forms: a key of few bits for the tables, and planes for matching patterns.
//!
//! A key has a field for each cell, as wide as what the cell may hold. A plane has a bit for each
//! point of the board's picture, in reading order, and there is one for each content and for each
//! set of contents that some pattern tests.

use crate::model::{Cell, Content, Contents, Kind, Position, Symmetry};
use crate::search::task::Task;

const NO_CELL: u16 = u16::MAX;
/// So many planes of one word are updated as a vector, with no branch on which of them change.
const LANES: usize = 8;

pub struct Layout {
    /// The length of a key, which leaves one bit after the last field for the turn.
    pub words: usize,
    pub bits: usize,
    fields: Vec<Field>,
    /// By cell and content, and by cell and code. Contents are numbered from 0 for "empty".
    codes: Vec<u8>,
    values: Vec<u8>,
    contents: usize,
    cell_of_bit: Vec<u16>,
    /// The words of one plane.
    pub span: usize,
    /// The sets whose planes follow those of the contents.
    unions: Vec<Contents>,
    /// By content: where the planes of its unions begin.
    unions_of: Vec<Vec<u32>>,
}

#[derive(Clone, Copy)]
struct Field {
    mask: u64,
    word: u32,
    shift: u32,
    point: u32,
}

/// One position in both forms, with the content of each cell.
pub struct Unpacked {
    pub key: Vec<u64>,
    pub contents: Vec<u8>,
    /// With a spare word at each end, so that 64 bits can be read from wherever a plane has one.
    pub planes: Vec<u64>,
    /// If the planes fit the lanes: by content, all ones for each plane that it is on.
    lanes: Vec<[u64; LANES]>,
}

pub fn number(content: Content) -> usize {
    content.map_or(0, |kind| kind.index() + 1)
}

pub fn content(number: u8) -> Content {
    usize::from(number).checked_sub(1).map(Kind::new)
}

impl Layout {
    pub fn new(task: &Task) -> Self {
        let (board, contents) = (task.board, task.kind_count() + 1);
        let mut codes = vec![0; board.cell_count() * contents];
        let (mut values, mut fields, mut cell_of_bit) = (codes.clone(), Vec::new(), Vec::new());
        for (cell, held) in board.cells().zip(&task.held) {
            for (code, own) in held.iter().enumerate() {
                codes[cell.index() * contents + number(own)] = code as u8;
                values[cell.index() * contents + code] = number(own) as u8;
            }
            let width = held.iter().count().next_power_of_two().ilog2() as usize;
            if cell_of_bit.len() % 64 + width > 64 {
                cell_of_bit.resize(cell_of_bit.len().next_multiple_of(64), NO_CELL);
            }
            let (first, point) = (cell_of_bit.len() as u32, board.point(cell));
            let point = (point.row * board.columns() + point.column) as u32;
            let (word, shift) = (first / 64, first % 64);
            fields.push(Field { mask: ((1 << width) - 1) << shift, word, shift, point });
            cell_of_bit.resize(cell_of_bit.len() + width, cell.index() as u16);
        }
        let (bits, words) = (cell_of_bit.len(), cell_of_bit.len() / 64 + 1);
        cell_of_bit.resize(64 * words, NO_CELL);
        let span = (board.rows() * board.columns()).div_ceil(64);
        let (unions, unions_of) = (Vec::new(), vec![Vec::new(); contents]);
        Self { words, bits, fields, codes, values, contents, cell_of_bit, span, unions, unions_of }
    }

    pub fn point(&self, cell: Cell) -> usize {
        self.fields[cell.index()].point as usize
    }

    /// Where the plane of a content begins.
    pub fn plane(&self, content: Content) -> usize {
        1 + number(content) * self.span
    }

    /// The same for a plane that tells whether a cell holds what is needed, of all that it may hold.
    pub fn plane_for(&mut self, needs: Contents, held: Contents) -> usize {
        if let Some(content) = needs.only().filter(|_| needs != held) {
            return self.plane(content);
        }
        let known = self.unions.iter().position(|&set| set & held == needs);
        let index = known.unwrap_or(self.unions.len());
        let plane = 1 + (self.contents + index) * self.span;
        if known.is_none() {
            let everything = (0..self.contents as u8).map(content).collect();
            let set = if needs == held { everything } else { needs };
            self.unions.push(set);
            set.iter().for_each(|own| self.unions_of[number(own)].push(plane as u32));
        }
        plane
    }

    /// The word of a key that holds this cell, and its bits for this content.
    #[inline(always)]
    pub fn code(&self, cell: usize, content: usize) -> (usize, u64) {
        let Field { word, shift, .. } = self.fields[cell];
        (word as usize, u64::from(self.codes[cell * self.contents + content]) << shift)
    }

    /// The bits of that word that this cell has.
    pub fn mask(&self, cell: Cell) -> u64 {
        self.fields[cell.index()].mask
    }

    /// Without the turn.
    pub fn pack(&self, position: &Position) -> Vec<u64> {
        let mut key = vec![0; self.words];
        for (cell, &own) in position.contents().iter().enumerate() {
            let (word, bits) = self.code(cell, number(own));
            key[word] |= bits;
        }
        key
    }

    /// The word and the bit that are set where white is to move.
    pub fn turn(&self) -> (usize, u64) {
        (self.bits / 64, 1 << (self.bits % 64))
    }

    /// Where a symmetry of the task takes each bit of a key.
    pub fn images(&self, symmetry: &Symmetry) -> Vec<u32> {
        let first = |field: Field| 64 * field.word + field.shift;
        let image = |(bit, &cell): (u32, &u16)| {
            let Some(&own) = self.fields.get(usize::from(cell)) else { return bit };
            bit - first(own) + first(self.fields[symmetry.cell(Cell::new(cell.into())).index()])
        };
        (0..).zip(&self.cell_of_bit).map(image).collect()
    }

    /// The position whose key is all zeros.
    pub fn unpacked(&self) -> Unpacked {
        let count = self.contents + self.unions.len();
        let planes = vec![0; 2 + LANES.max(count * self.span)];
        let contents: Vec<_> = self.values.iter().step_by(self.contents).copied().collect();
        let lanes = |content: usize| {
            let is_on =
                |lane| lane == content || self.unions_of[content].contains(&(1 + lane as u32));
            std::array::from_fn(|lane| if is_on(lane) { u64::MAX } else { 0 })
        };
        let fits = self.span == 1 && count <= LANES;
        let lanes = (0..if fits { self.contents } else { 0 }).map(lanes).collect();
        let mut own = Unpacked { key: vec![0; self.words], contents, planes, lanes };
        for (field, &content) in self.fields.iter().zip(&own.contents) {
            self.toggle(&mut own.planes, field.point, content);
        }
        own
    }

    /// Goes to the position with this key, at a cost for each cell that differs.
    #[inline(always)]
    pub fn load(&self, own: &mut Unpacked, key: &[u64]) {
        let Unpacked { key: old, contents, planes, lanes } = own;
        if lanes.is_empty() {
            return self.for_each_change(old, key, contents, |point, before, after| {
                self.toggle(planes, point, before);
                self.toggle(planes, point, after);
            });
        }
        let mut flips = [0; LANES];
        self.for_each_change(
            old,
            key,
            contents,
            #[inline(always)]
            |point, before, after| {
                let (before, after) = (&lanes[usize::from(before)], &lanes[usize::from(after)]);
                for lane in 0..LANES {
                    flips[lane] ^= (before[lane] ^ after[lane]) & 1 << (point % 64);
                }
            },
        );
        let planes = &mut planes[1..=LANES];
        (0..LANES).for_each(|lane| planes[lane] ^= flips[lane]);
    }

    /// Updates a key and its contents. `visit` gets the point of each cell that differs, and what
    /// that held and holds.
    #[inline(always)]
    fn for_each_change(
        &self,
        old: &mut [u64],
        key: &[u64],
        contents: &mut [u8],
        mut visit: impl FnMut(u32, u8, u8),
    ) {
        for (index, (old, &new)) in old.iter_mut().zip(key).enumerate() {
            let mut differing = std::mem::replace(old, new) ^ new;
            while differing != 0 {
                let cell = self.cell_of_bit[64 * index + differing.trailing_zeros() as usize];
                // The turn is the last bit of a key.
                let Some(field) = self.fields.get(usize::from(cell)) else { break };
                differing &= !field.mask;
                let code = ((new & field.mask) >> field.shift) as usize;
                let after = self.values[usize::from(cell) * self.contents + code];
                visit(
                    field.point,
                    std::mem::replace(&mut contents[usize::from(cell)], after),
                    after,
                );
            }
        }
    }

    #[inline(always)]
    fn toggle(&self, planes: &mut [u64], point: u32, content: u8) {
        let (word, bit) = (point as usize / 64, 1 << (point % 64));
        planes[1 + usize::from(content) * self.span + word] ^= bit;
        if !self.unions.is_empty() {
            for &plane in &self.unions_of[usize::from(content)] {
                planes[plane as usize + word] ^= bit;
            }
        }
    }
}

impl Unpacked {
    pub fn position(&self) -> Position {
        Position::new(self.contents.iter().copied().map(content).collect())
    }
}
