//! Writes a puzzle in any format that can hold all of it.

use super::{Format, digits, json, puzzle, read_str, ron, sgf};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::Puzzle;

pub fn convert(original: &Puzzle, format: Format) -> Result<String, Diagnostic> {
    let (name, written) = match format {
        Format::Puzzle | Format::Ron if original.setup().start.passes > 1 => {
            let error =
                Diagnostic::new(Code::CannotConvert, "only SGF can hold a draw by free passes");
            return Err(error.help("`--ply` stops before them"));
        }
        Format::Puzzle => return Ok(puzzle::write(original)),
        Format::Ron => return Ok(ron::write(original)),
        Format::Json => return Ok(json::write(original)),
        Format::Digits => ("digits", digits::write(original)),
        Format::Sgf => ("SGF", sgf::write(original).and_then(|text| with_title_of(original, text))),
        Format::Psq | Format::Tagged | Format::Sokoban => {
            ("this format", Err("anything: it is only read"))
        }
    };
    written.map_err(|loss| {
        Diagnostic::new(Code::CannotConvert, format!("{name} cannot hold {loss}"))
            .help("`--to puzzle` and `--to ron` keep everything; `--with` replaces a statement")
    })
}

fn with_title_of(original: &Puzzle, text: String) -> Result<String, &'static str> {
    let is_kept = read_str(&text).is_ok_and(|copy| copy.title() == original.title());
    if is_kept { Ok(text) } else { Err("this title") }
}
