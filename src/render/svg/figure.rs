//! What goes on a board: pieces, arrows, numbers, and the marks of a proof.

use super::scene::PITCH;
use super::{Scene, pieces};
use crate::model::{Cell, Kind, Move, Position};
use crate::render::markup::escaped;
use crate::render::text::ban_sign;
use crate::render::why::{Exhibit, Mark};
use crate::render::{Frame, travel};

const RED: &str = "#d92b1c";

/// One board of a picture.
pub struct Figure {
    pub captions: Vec<String>,
    /// What lies on top of the scene's backdrop.
    pub markup: String,
}

impl Figure {
    pub fn captioned(mut self, caption: &str) -> Self {
        self.captions.push(caption.to_owned());
        self
    }
}

impl From<String> for Figure {
    fn from(markup: String) -> Self {
        Self { captions: Vec::new(), markup }
    }
}

impl Scene<'_> {
    /// A position with its winning lines and forbidden cells.
    pub fn position(&self, position: &Position) -> Figure {
        let bans = self.puzzle.forbidden_cells(position);
        let signs = bans.iter().map(|&(cell, ban)| self.badge(cell, RED, "#fff", ban_sign(ban)));
        (self.stones(position) + &signs.collect::<String>()).into()
    }

    /// The position before some moves, with an arrow for each. What they remove is faded.
    pub fn moves(&self, frames: &[Frame]) -> Figure {
        let (Some(first), Some(last)) = (frames.first(), frames.last()) else {
            return String::new().into();
        };
        let moves = frames.iter().flat_map(|frame| frame.turn);
        let paths: Vec<_> = moves.map(|&played| travel(self.puzzle, played)).collect();
        let piece = |(cell, kind)| {
            let is_taken = last.after[cell].is_none() && paths.iter().all(|path| path.0 != cell);
            self.piece(cell, kind, if is_taken { " opacity=\".4\"" } else { "" })
        };
        let arrows = paths.iter().map(|&(from, to)| self.arrow(from, to));
        first.before.pieces().map(piece).chain(arrows).collect::<String>().into()
    }

    /// The end of a line of stones, each with its number.
    pub fn numbered(&self, moves: &[Move]) -> Figure {
        let end = Frame::end(self.puzzle, moves);
        let numbers = moves.iter().zip(1..).filter_map(|(&played, number): (_, usize)| {
            let cell = travel(self.puzzle, played).1;
            Some(self.writing(cell, pieces::ink(self.puzzle, end[cell]?), &number.to_string()))
        });
        (self.stones(&end) + &numbers.collect::<String>()).into()
    }

    pub fn exhibit(&self, exhibit: &Exhibit) -> Figure {
        let mark = |(cell, mark): (Cell, &Option<Mark>)| {
            let Mark { text, counts } = mark.as_ref()?;
            let (fill, ink) = if *counts { ("#b3261e", "#fff") } else { ("#fff6e3", "#b3261e") };
            Some(self.badge(cell, fill, ink, text))
        };
        let marks = self.puzzle.board().cells().zip(&exhibit.marks).filter_map(mark);
        Figure { captions: exhibit.captions.clone(), markup: marks.collect() }
    }

    /// The pieces, with a ring round each stone that ended the game.
    fn stones(&self, position: &Position) -> String {
        let lines = self.puzzle.lines(position).into_iter().flatten().map(|cell| (cell, "#17a34a"));
        let decisive = lines.chain(position.foul.map(|foul| (foul.cell, RED)));
        let rings = decisive.map(|(cell, colour)| self.ring(cell, colour));
        position.pieces().map(|(cell, kind)| self.piece(cell, kind, "")).chain(rings).collect()
    }

    fn piece(&self, cell: Cell, kind: Kind, attributes: &str) -> String {
        let (x, y) = self.centre(cell);
        format!("<use href=\"#piece-{}\" x=\"{x}\" y=\"{y}\"{attributes}/>", kind.index())
    }

    fn arrow(&self, from: Cell, to: Cell) -> String {
        if from == to {
            return self.ring(to, RED);
        }
        let ((x1, y1), (x2, y2)) = (self.centre(from), self.centre(to));
        // A jump is an arch, and every arrow starts off centre, so that no symbol is covered.
        let (across, down) = (x1.abs_diff(x2), y1.abs_diff(y2));
        let length = (across * across + down * down).isqrt();
        let radius = if length < PITCH * 3 / 2 { 0 } else { length * 3 / 4 };
        let line = format!(
            "d=\"M{x1} {y1}A{radius} {radius} 0 0 {} {x2} {y2}\" fill=\"none\" \
             stroke-linecap=\"round\" stroke-dasharray=\"9999 20\" stroke-dashoffset=\"-13\"",
            u8::from(x1 < x2)
        );
        format!(
            "<path {line} stroke=\"#fff\" stroke-width=\"8\" opacity=\".75\"/>\
             <path {line} stroke=\"{RED}\" stroke-width=\"5\" marker-end=\"url(#head)\"/>"
        )
    }

    fn ring(&self, cell: Cell, colour: &str) -> String {
        let (x, y) = self.centre(cell);
        format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"18.5\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"3\"/>"
        )
    }

    fn badge(&self, cell: Cell, fill: &str, ink: &str, text: &str) -> String {
        let (x, y) = self.centre(cell);
        let tile = format!(
            "<rect x=\"{}\" y=\"{}\" width=\"32\" height=\"32\" rx=\"9\" fill=\"{fill}\"/>",
            x - 16,
            y - 16
        );
        tile + &self.writing(cell, ink, text)
    }

    fn writing(&self, cell: Cell, ink: &str, text: &str) -> String {
        let (x, y) = self.centre(cell);
        let size = (46 / text.chars().count().max(1)).clamp(4, 17);
        format!(
            "<text x=\"{x}\" y=\"{}\" fill=\"{ink}\" font-size=\"{size}\" font-weight=\"700\" \
             text-anchor=\"middle\">{}</text>",
            y + size * 3 / 8,
            escaped(text)
        )
    }
}
