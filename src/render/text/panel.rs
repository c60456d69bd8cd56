//! Boards with captions, set side by side as far as they fit.

use super::{WIDTH, blocks, style};
use crate::render::words::wrapped;

const GAP: usize = 4;

/// Lines of styled text that stay together.
#[derive(Clone, Debug)]
pub struct Panel {
    captions: Vec<String>,
    picture: Vec<String>,
}

impl Panel {
    pub fn new(picture: Vec<String>) -> Self {
        Self { captions: Vec::new(), picture }
    }

    /// Adds a line above the picture.
    pub fn captioned(mut self, caption: &str) -> Self {
        let lines = wrapped(caption, self.width().max(24));
        self.captions.extend(lines.iter().map(|line| style::paint(style::STRONG, line)));
        self
    }

    pub fn text(&self) -> String {
        [&self.captions[..], &self.picture].concat().join("\n")
    }

    fn width(&self) -> usize {
        self.captions.iter().chain(&self.picture).map(|line| style::width(line)).max().unwrap_or(0)
    }
}

pub fn side_by_side(panels: impl IntoIterator<Item = Panel>) -> String {
    let panels: Vec<_> = panels.into_iter().collect();
    let pitch = panels.iter().map(Panel::width).max().unwrap_or(0) + GAP;
    blocks(panels.chunks(((WIDTH + GAP) / pitch).max(1)).map(|row| {
        let joined = |part: fn(&Panel) -> &[String]| {
            let height = row.iter().map(|panel| part(panel).len()).max().unwrap_or(0);
            (0..height).map(move |index| {
                let pieces = row.iter().map(|panel| part(panel).get(index).map_or("", |line| line));
                pieces.map(|piece| style::pad(piece, pitch)).collect::<String>()
            })
        };
        let lines = joined(|panel| &panel.captions).chain(joined(|panel| &panel.picture));
        lines.map(|line| line.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    }))
}
