//! A level as JSON, for an app to load.

use serde::Deserialize;

use super::level::Level;
use super::versioned;
use crate::diagnostic::wording::clip;
use crate::diagnostic::{Code, Diagnostic, Span, Spanned};
use crate::model::Puzzle;
use crate::syntax::Statement;

const HELP: &str = "`pegstone convert english --to json` writes a sound level";

/// The first version of a level that JSON could hold.
const FIRST_VERSION: u64 = 2;

/// Other JSON may be rows of digits.
pub fn has_fields(text: &str) -> bool {
    ["\"version\"", "\"pieces\"", "\"rules\""].iter().all(|name| text.contains(name))
}

pub fn write(puzzle: &Puzzle) -> String {
    serde_json::to_string_pretty(&Level::from(puzzle)).expect("plain data can always be written")
        + "\n"
}

pub fn read(file: &Spanned<&str>) -> Result<Vec<Statement>, Diagnostic> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }

    let field = |name: &str| {
        let key = format!("\"{name}\"");
        let mut ends = file.value.match_indices(&key).map(|(at, _)| at + key.len());
        let end = ends.find(|&end| file.value[end..].trim_start().starts_with(':'));
        end.map_or(Span::default(), |end| file.span.part(end - key.len()..end))
    };
    let Versioned { version } =
        serde_json::from_str(file.value).map_err(|error| explain(file, &error))?;
    let known = versioned::PUZZLE.version;
    if version > u64::from(known) {
        return Err(
            Diagnostic::newer_version("puzzle format", known as usize).at(field("version"), "")
        );
    }
    if version < FIRST_VERSION {
        let error =
            Diagnostic::new(Code::BadJson, format!("there is no version {version} in JSON"));
        return Err(error
            .at(field("version"), "")
            .help(format!("write `\"version\": {FIRST_VERSION}`")));
    }
    let level: Level = serde_json::from_str(file.value).map_err(|error| explain(file, &error))?;
    level.statements(&field, Code::BadJson, HELP)
}

fn explain(file: &Spanned<&str>, error: &serde_json::Error) -> Diagnostic {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    let place =
        file.lines().nth(error.line().saturating_sub(1)).map_or(file.span.after(), |line| {
            let start = line.value.floor_char_boundary(error.column().saturating_sub(1));
            line.part(start..line.value.ceil_char_boundary(start + 1)).span
        });
    Diagnostic::new(Code::BadJson, format!("this is not a JSON level: {}", clip(cause, 240)))
        .at(place, "")
        .help(HELP)
}
