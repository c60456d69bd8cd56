//! The file that `solve --save` writes and `verify` reads.

use ron::ser::PrettyConfig;

use super::{text, versioned};
use crate::answer::{SavedAnswer, SavedProof};
use crate::diagnostic::Diagnostics;

/// `name` is for messages. An answer may be far larger than a puzzle.
pub fn read(name: &str, bytes: &[u8]) -> Result<SavedAnswer, Diagnostics> {
    let text = text::decode(bytes).map_err(|fault| Diagnostics::about(name, fault))?;
    let mut diagnostics = Diagnostics::default();
    let file = diagnostics.add_source(name, &text).holding(text.as_str());
    let answer = versioned::read(&file, &versioned::ANSWER, |saved: &SavedAnswer| saved.version);
    diagnostics.keep(answer).ok_or(diagnostics)
}

pub fn write(answer: &SavedAnswer) -> String {
    // A line for each node of a strategy, each class or pagoda, and each line of positions.
    let depth = match answer.proof {
        _ if answer.certificate.is_some() => 4,
        Some(SavedProof::Strategy(_) | SavedProof::Sign { .. }) => 2,
        Some(
            SavedProof::Parity { .. } | SavedProof::Pagoda { .. } | SavedProof::Residue { .. },
        ) => 3,
        _ => 1,
    };
    let moves_apart = PrettyConfig::new().indentor("  ").depth_limit(depth);
    versioned::write(answer, &versioned::ANSWER, moves_apart)
}

/// Whether a file starts as [`write`] starts it.
pub fn is_answer(bytes: &[u8]) -> bool {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).starts_with(b"Answer(")
}

/// At most how much memory [`read`] takes for this part of a file.
pub fn footprint(part: &[u8]) -> usize {
    // The text is held four times over. A node, a map and a string cost more than their text.
    let cost = |byte: &u8| match byte {
        b'(' => 100,
        b'{' => 400,
        b'"' => 44,
        0x80.. => 10,
        _ => 4,
    };
    part.iter().map(cost).sum()
}
