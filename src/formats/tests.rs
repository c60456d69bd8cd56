use super::{Format, convert, read_str};
use crate::bundled;

#[test]
fn bundled_puzzles_are_unchanged_by_convert() {
    for (name, text) in bundled::all() {
        let original = read_str(text).unwrap_or_else(|errors| panic!("{name}: {errors}"));
        for format in [Format::Puzzle, Format::Ron] {
            let copy = read_str(&convert(&original, format).unwrap());
            assert_eq!(copy.unwrap(), original, "{name} as {format:?}");
        }
    }
}
