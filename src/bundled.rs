//! The puzzles that are built in: every file in `puzzles/`.

const PUZZLES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/bundled.rs"));

/// Each puzzle's name and text, in order of name.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> + Clone {
    PUZZLES.iter().copied()
}

pub fn names() -> impl Iterator<Item = &'static str> + Clone {
    all().map(|(name, _)| name)
}

/// The text of the puzzle with this name, in either letter case.
pub fn text(name: &str) -> Option<&'static str> {
    all().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, text)| text)
}
