//! The board on the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::Session;
use super::session::Intent;
use crate::model::{Cell, Content, Game, Grid, Piece, Puzzle, Side, column_name};
use crate::render::layout::{Layout, Place};
use crate::render::text::{ban_sign, symbol};
use crate::render::travel;

const WOOD: Style = Style::new().bg(Color::Indexed(180)).fg(Color::Indexed(94));
const GUTTER: usize = 4;

/// A board laid out at one size.
pub struct BoardView {
    layout: Layout,
    /// The columns from one cell to the next.
    pitch: usize,
    /// The lines from one row to the next.
    rise: usize,
    is_hex: bool,
}

impl BoardView {
    /// The board at each of its sizes, largest first.
    pub fn sizes(puzzle: &Puzzle) -> Vec<Self> {
        let board = puzzle.board();
        let is_hex = board.grid() == Grid::Hex;
        let symbols =
            puzzle.kinds().map(Some).chain([None]).map(|kind| symbol(puzzle, kind).width());
        let widest = symbols.chain([column_name(board.columns() - 1).len()]).max().unwrap_or(1);
        let pitches = [(6, 2), (4, 2), (4, 1), (3, 1), (2, 1)].into_iter();
        let suits = |&(pitch, _): &(usize, _)| {
            if is_hex { pitch >= 4 } else { (widest + 1..6).contains(&pitch) }
        };
        let view = |(pitch, rise)| Self { layout: Layout::new(board), pitch, rise, is_hex };
        pitches.filter(suits).map(view).collect()
    }

    pub fn size(&self) -> Size {
        let corner = self.offset(Place { x: self.layout.right, row: self.layout.bottom });
        Size::new(corner.x + 4, corner.y + 1)
    }

    /// Draws it, and returns the part of the screen that belongs to each cell.
    pub fn draw(
        &self,
        buffer: &mut Buffer,
        area: Rect,
        session: &Session,
        colour: bool,
    ) -> Vec<Rect> {
        let on_screen = |place| {
            let Position { x, y } = self.offset(place);
            Position::new(area.x + x, area.y + y)
        };
        let faint = Style::new().dim();
        for (place, letters) in &self.layout.letters {
            let Position { x, y } = on_screen(*place);
            buffer.set_string(
                x,
                y,
                format!("{letters}{}", if self.is_hex { "/" } else { "" }),
                faint,
            );
        }
        for (row, number) in &self.layout.numbers {
            buffer.set_string(
                area.x,
                on_screen(Place { x: 0, row: *row }).y,
                format!("{number:>2}"),
                faint,
            );
        }
        let cells = session.puzzle().board().cells();
        let centres: Vec<_> = cells.map(|cell| on_screen(self.layout.place(cell))).collect();
        let (pitch, rise) = (length(self.pitch), length(self.rise));
        let tile = |centre: &Position| Rect::new(centre.x - (pitch - 1) / 2, centre.y, pitch, rise);
        let tiles: Vec<_> = centres.iter().map(tile).collect();
        if colour {
            self.lay_wood(buffer, &tiles);
        }
        for (centre, (text, style)) in centres.iter().zip(faces(session, self.pitch)) {
            let style = if colour { style } else { Style { fg: None, bg: None, ..style } };
            buffer.set_string(centre.x, centre.y, text, style);
        }
        let mut bracket = |cell: Cell, [open, close]: [&str; 2]| {
            let Position { x, y } = centres[cell.index()];
            let width = length(buffer[(x, y)].symbol().width()).max(1);
            let style = if colour { WOOD.fg(Color::Indexed(16)) } else { Style::new() }.bold();
            buffer.set_string(x - 1, y, open, style);
            buffer.set_string(x + width, y, close, style);
        };
        bracket(session.cursor, ["[", "]"]);
        if let Intent::Holding(held) = session.intent {
            bracket(held, ["(", ")"]);
        }
        tiles
    }

    /// Where rows are two lines apart, half blocks keep each piece in the middle of its tile.
    fn lay_wood(&self, buffer: &mut Buffer, tiles: &[Rect]) {
        for tile in tiles {
            for x in tile.left() - u16::from(self.pitch.is_multiple_of(2))..tile.right() {
                buffer[(x, tile.y)].set_style(WOOD);
                for (y, half) in [(tile.y.wrapping_sub(1), "▄"), (tile.y + 1, "▀")] {
                    let Some(edge) = buffer.cell_mut((x, y)).filter(|_| self.rise == 2) else {
                        continue;
                    };
                    match edge.symbol() {
                        " " => edge.set_symbol(half).set_fg(WOOD.bg.unwrap_or_default()),
                        same if same == half => edge,
                        _ => edge.set_symbol("█").set_bg(WOOD.bg.unwrap_or_default()),
                    };
                }
            }
        }
    }

    fn offset(&self, place: Place) -> Position {
        let margin = self.rise - 1;
        Position::new(
            length(GUTTER + margin + place.x * self.pitch / 2),
            length(place.row * self.rise + margin),
        )
    }
}

/// What each cell shows.
fn faces(session: &Session, pitch: usize) -> Vec<(String, Style)> {
    let (puzzle, position) = (session.puzzle(), session.position());
    let mut faces: Vec<_> =
        position.contents().iter().map(|&content| face(puzzle, content)).collect();
    let alert = Style::new().fg(Color::Indexed(124)).bold();
    for (cell, ban) in puzzle.forbidden_cells(position) {
        faces[cell.index()] = ((if pitch > 3 { ban_sign(ban) } else { "×" }).to_owned(), alert);
    }
    let mut lit = puzzle.lines(position).concat();
    lit.extend(position.foul.map(|foul| foul.cell));
    let offered = match &session.intent {
        Intent::Holding(held) => session.moves_from(*held),
        Intent::Choosing(moves) => moves.clone(),
        Intent::Hint => session.advice().and_then(|advice| advice.best).into_iter().collect(),
        _ => Vec::new(),
    };
    for (from, to) in offered.into_iter().map(|offer| travel(puzzle, offer)) {
        if position[to].is_none() {
            faces[to.index()] = ("*".to_owned(), Style::new().fg(Color::Indexed(22)));
        }
        lit.extend([from, to]);
    }
    for cell in lit {
        let style = &mut faces[cell.index()].1;
        *style = style.bg(Color::Indexed(114)).bold().underlined();
    }
    faces
}

fn face(puzzle: &Puzzle, content: Content) -> (String, Style) {
    const INKS: [u8; 6] = [19, 22, 124, 54, 16, 23];
    let Some(kind) = content else { return ("·".to_owned(), Style::new()) };
    let (text, ink) = match puzzle.game() {
        Game::Line(_) if kind == Side::Black.stone() => ("●".to_owned(), 16),
        Game::Line(_) => ("○".to_owned(), 231),
        Game::Solitaire(_) if puzzle.piece(kind).name == Piece::PEG => ("●".to_owned(), INKS[0]),
        Game::Solitaire(_) => (symbol(puzzle, content), INKS[kind.index() % INKS.len()]),
    };
    (text, Style::new().fg(Color::Indexed(ink)).bold())
}

fn length(cells: usize) -> u16 {
    u16::try_from(cells).unwrap_or(u16::MAX)
}
