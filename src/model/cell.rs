use std::ops::{Add, Mul, Neg, Sub};

/// A cell of a board, numbered from 0 in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u16);

impl Cell {
    #[expect(clippy::cast_possible_truncation, reason = "a board has at most 1,024 cells")]
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A place in the picture, counted from 0 at the top left. It need not be a cell.
///
/// The columns of a hex grid run down to the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub row: usize,
    pub column: usize,
}

/// From one [`Point`] to another. The order is that of reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Offset {
    pub rows: isize,
    pub columns: isize,
}

impl Offset {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(rows: isize, columns: isize) -> Self {
        Self { rows, columns }
    }

    pub fn is_zero(self) -> bool {
        self == Self::ZERO
    }

    /// A quarter turn clockwise, on a square grid.
    pub fn turned(self) -> Self {
        Self::new(self.columns, -self.rows)
    }

    pub fn is_parallel_to(self, other: Self) -> bool {
        self.rows * other.columns == self.columns * other.rows
    }
}

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.rows + other.rows, self.columns + other.columns)
    }
}

impl Sub for Offset {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.rows - other.rows, self.columns - other.columns)
    }
}

impl Neg for Offset {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<usize> for Offset {
    type Output = Self;

    fn mul(self, times: usize) -> Self {
        Self::new(self.rows * times.cast_signed(), self.columns * times.cast_signed())
    }
}

/// `a` for column 0, `z` for 25, `aa` for 26.
pub fn column_name(column: usize) -> String {
    let letter = ('a'..='z').nth(column % 26).unwrap_or_default();
    match column / 26 {
        0 => letter.to_string(),
        lap => format!("{}{letter}", column_name(lap - 1)),
    }
}

/// The inverse of [`column_name`], in either letter case.
pub(super) fn column_index(letters: &str) -> Option<usize> {
    let number = letters.bytes().try_fold(0usize, |number, letter| {
        let digit = letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a' + 1)?;
        number.checked_mul(26)?.checked_add(digit.into())
    })?;
    number.checked_sub(1)
}
