use super::{puzzle, read_str};
use crate::bundled;

#[test]
fn bundled_puzzles_read_back_as_they_are_written() {
    for (name, text) in bundled::all() {
        let original = read_str(text).unwrap_or_else(|errors| panic!("{name}: {errors}"));
        assert_eq!(read_str(&puzzle::write(&original)).unwrap(), original, "{name}");
    }
}
