//! Bytes to text, however an editor saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::{Code, Diagnostic};
use crate::model::limits;

/// Like [`decode`], for a file that must be small and hold something.
pub fn decode_puzzle(bytes: &[u8]) -> Result<String, Diagnostic> {
    if bytes.len() > limits::FILE_BYTES {
        let message = format!("a puzzle file has at most {} MiB", limits::FILE_BYTES >> 20);
        let help = "this one is larger: make sure that it is the file you meant";
        return Err(Diagnostic::new(Code::Limit, message).help(help));
    }
    let text = decode(bytes)?;
    if text.trim().is_empty() {
        let help = "a puzzle has a `board`, a `move` and a `goal`; `pegstone new FILE` writes one";
        return Err(Diagnostic::new(Code::EmptyFile, "there is nothing in this file").help(help));
    }
    Ok(text)
}

/// The text without a byte-order mark, and with `\n` at the end of its lines.
pub fn decode(bytes: &[u8]) -> Result<String, Diagnostic> {
    let (text, _, _) = encoding(bytes).decode(bytes);
    // DOS ends a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    let is_noise = |c: &char| c.is_ascii_control() && !c.is_whitespace();
    let noise = text.chars().filter(is_noise).count();
    if text.contains('\0') || (noise > 16 && noise > text.len() / 20) {
        return Err(binary());
    }
    Ok(unify_line_ends(text))
}

pub fn binary() -> Diagnostic {
    Diagnostic::new(Code::NotText, "this is a binary file, not text")
        .help("save it as plain text, in UTF-8 or UTF-16")
}

/// The encoding that a byte-order mark names, or else the one that fits.
pub fn encoding(bytes: &[u8]) -> &'static Encoding {
    let head = &bytes[..bytes.len().min(256)];
    let is_half_zero = |skip| {
        4 * head.iter().skip(skip).step_by(2).filter(|&&byte| byte == 0).count() > head.len()
    };
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        None if is_half_zero(1) => UTF_16LE,
        None if is_half_zero(0) => UTF_16BE,
        None if str::from_utf8(bytes).is_ok() => UTF_8,
        None => WINDOWS_1252,
    }
}

pub fn unify_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace(['\r', '\u{85}', '\u{2028}', '\u{2029}'], "\n")
}
