//! Puzzles and answers as people see them: text, SVG and HTML.

pub mod words;
