//! What goes on a board: pieces, arrows, numbers, and the marks of a proof.

use super::Scene;
use crate::model::{Cell, Effect, Goal, Move, Position, Term};
use crate::render::markup::escaped;
use crate::render::text::ban_sign;
use crate::render::why::{Exhibit, Mark};
use crate::render::{Frame, describe, travel};

pub const RED: &str = "#d92b1c";
pub const CREAM: &str = "#fff6e3";
pub const FAINT: &str = "#7a5220";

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

    /// The goal, if it is a picture.
    pub fn goal(&self) -> Option<Figure> {
        let Goal::Picture(terms) = self.puzzle.goal() else { return None };
        let content = |&term: &Term| if let Term::Is(content) = term { content } else { None };
        let drawn = self.pieces(&Position::new(terms.iter().map(content).collect()), |_| false);
        let open = self.puzzle.board().cells().zip(terms).filter_map(|(cell, &term)| match term {
            Term::Is(_) => None,
            Term::Anything => Some(self.writing(cell, FAINT, "?")),
            _ => Some(self.badge(cell, CREAM, FAINT, &describe::term(self.puzzle, term))),
        });
        Some(Figure::from(drawn + &open.collect::<String>()).captioned("goal"))
    }

    /// The position before some moves, with an arrow for each. What they remove is faded.
    pub fn moves(&self, frames: &[Frame]) -> Figure {
        let (Some(first), Some(last)) = (frames.first(), frames.last()) else {
            return String::new().into();
        };
        let mut position = first.before.clone();
        let (mut marks, mut starts) = (String::new(), Vec::new());
        let moves = frames.iter().flat_map(|frame| frame.turn);
        let moves: Vec<_> = moves.filter(|&&own| !self.puzzle.action(own).is_pass()).collect();
        // A block that goes on in the same direction gets one long arrow.
        let glides = |&&one: &&Move, &&next: &&Move| {
            self.puzzle.rule(one).form.is_slide_block() && one.action == next.action
        };
        for run in moves.chunk_by(glides) {
            let from = travel(self.puzzle, *run[0]).0;
            let to = travel(self.puzzle, *run[run.len() - 1]).1;
            marks += &self.movement(&position, *run[0], from, to);
            starts.push(from);
            for &&played in run {
                self.puzzle.apply(&mut position, played);
            }
        }
        let is_taken = |cell| {
            let count = |at: &Position| first.before[cell].map(|kind| at.count(kind));
            last.after[cell].is_none()
                && !starts.contains(&cell)
                && count(&last.after) < count(&first.before)
        };
        (self.pieces(&first.before, is_taken) + &marks).into()
    }

    fn movement(&self, position: &Position, played: Move, from: Cell, to: Cell) -> String {
        let Some(kind) = position[from].filter(|_| from != to) else {
            return self.ring(from, RED)
                + &if from == to { String::new() } else { self.ring(to, RED) };
        };
        let (start, end) = (self.centre(from), self.centre(to));
        if self.puzzle.piece(kind).is_block {
            let (x, y) = self.middle(position, kind);
            return arrow((x, y), (x + end.0 - start.0, y + end.1 - start.1), false);
        }
        let passes_a_piece = |effect: Effect<Cell>| {
            ![from, to].contains(&effect.at)
                && position[effect.at].is_some()
                && (effect.at < from) != (effect.at < to)
        };
        arrow(start, end, self.puzzle.effects(played).any(passes_a_piece))
    }

    pub fn exhibit(&self, exhibit: &Exhibit) -> Figure {
        let mark = |(cell, mark): (Cell, &Option<Mark>)| {
            let Mark { text, counts } = mark.as_ref()?;
            let (fill, ink) = if *counts { ("#b3261e", "#fff") } else { (CREAM, "#b3261e") };
            Some(self.badge(cell, fill, ink, text))
        };
        let marks = self.puzzle.board().cells().zip(&exhibit.marks).filter_map(mark);
        Figure { captions: exhibit.captions.clone(), markup: marks.collect() }
    }

    /// The pieces, with a ring round each stone that ended the game.
    pub(super) fn stones(&self, position: &Position) -> String {
        let lines = self.puzzle.lines(position).into_iter().flatten().map(|cell| (cell, "#17a34a"));
        let decisive = lines.chain(position.foul.map(|foul| (foul.cell, RED)));
        let rings = decisive.map(|(cell, colour)| self.ring(cell, colour));
        self.pieces(position, |_| false) + &rings.collect::<String>()
    }

    fn pieces(&self, position: &Position, is_faded: impl Fn(Cell) -> bool) -> String {
        let loose = position.pieces().filter(|&(_, kind)| !self.puzzle.piece(kind).is_block);
        let loose = loose.map(|(cell, kind)| {
            let ((x, y), index) = (self.centre(cell), kind.index());
            let faded = if is_faded(cell) { " opacity=\".4\"" } else { "" };
            format!("<use href=\"#piece-{index}\" x=\"{x}\" y=\"{y}\"{faded}/>")
        });
        let blocks = self.puzzle.blocks().kinds().kinds().map(|kind| self.block(position, kind));
        loose.chain(blocks).collect()
    }

    pub(super) fn ring(&self, cell: Cell, colour: &str) -> String {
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

    pub(super) fn writing(&self, cell: Cell, ink: &str, text: &str) -> String {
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

/// A jump is an arch, and every arrow starts off centre, so that no symbol is covered.
fn arrow((x1, y1): (usize, usize), (x2, y2): (usize, usize), is_jump: bool) -> String {
    let (across, down) = (x1.abs_diff(x2), y1.abs_diff(y2));
    let radius = if is_jump { (across * across + down * down).isqrt() * 3 / 4 } else { 0 };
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
