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
