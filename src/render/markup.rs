use super::words::printable;

/// A user's text as SVG or HTML that stays text, in an element or in an attribute.
pub fn escaped(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
        // XML cannot hold these two at all.
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
