//! The whole screen: title, board, rules, the verdict's mark and the keys.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::style::{Style, Stylize};
use ratatui::text::Span;
use ratatui::widgets::{Paragraph, Wrap};

use super::board::BoardView;
use super::message::{outlook, prompt};
use super::panel::notes;
use super::session::Cell;
use super::{Keyboard, Session};

/// The title above the board; the mark, a message and the keys below it.
const OTHER_LINES: u16 = 4;
const NARROWEST: u16 = 40;
const SIDEBAR: u16 = 24;
const KEYS: &str = "arrows, Enter or click · u undo · r redo · h hint · m move · n anew · q quit";
const FEWER_KEYS: &str = "u undo · h hint · m move · q quit";

pub struct Screen {
    colour: bool,
    /// Where each cell was last drawn.
    tiles: Vec<Rect>,
}

impl Screen {
    pub fn new(colour: bool) -> Self {
        Self { colour, tiles: Vec::new() }
    }

    pub fn shows_board(&self) -> bool {
        !self.tiles.is_empty()
    }

    pub fn cell_at(&self, column: u16, row: u16) -> Option<Cell> {
        self.tiles.iter().position(|tile| tile.contains(Position::new(column, row)))
    }

    pub fn draw(&mut self, frame: &mut Frame, session: &Session, keyboard: &Keyboard) {
        let window = frame.area();
        let sizes = BoardView::sizes(&session.board);
        let needs = |view: &BoardView| {
            Size::new((view.size().width + 1).max(NARROWEST), view.size().height + OTHER_LINES)
        };
        let fits = |view: &&BoardView, beside: u16| {
            let wide_enough = needs(view).width.max(view.size().width + beside) <= window.width;
            wide_enough && needs(view).height <= window.height
        };
        let largest = |beside| sizes.iter().find(|view| fits(view, beside));
        let Some(view) = largest(SIDEBAR + 3).or_else(|| largest(0)) else {
            self.tiles.clear();
            let least = sizes.last().map(needs).unwrap_or_default();
            let plea = format!(
                "The window is too small: this board needs {} columns and {} lines. q quits.",
                least.width, least.height
            );
            return frame.render_widget(Paragraph::new(plea).wrap(Wrap { trim: true }), window);
        };

        let inside = Rect { x: window.x + 1, width: window.width - 1, ..window };
        let line = Constraint::Length(1);
        let middle = Constraint::Max(view.size().height.max(18) + 2);
        let [title, middle, mark, message, keys] =
            Layout::vertical([line, middle, line, line, line]).areas(inside);
        let air = u16::from(middle.height > view.size().height);
        let middle = Rect { y: middle.y + air, height: middle.height - air, ..middle };
        let [board, sidebar] =
            Layout::horizontal([Constraint::Length(view.size().width), Constraint::Max(44)])
                .spacing(2)
                .areas(middle);
        let board = Rect { width: view.size().width, ..board };

        frame.render_widget(session.now().puzzle.title().unwrap_or("pegstone").bold(), title);
        self.tiles = view.draw(frame.buffer_mut(), board, session, self.colour);
        if sidebar.width >= SIDEBAR {
            frame.render_widget(Paragraph::new(notes(session, sidebar.as_size())), sidebar);
        }
        let (verdict, colour) = outlook(session);
        let style = if self.colour { Style::new().fg(colour) } else { Style::new() };
        frame.render_widget(Span::styled(verdict, style.bold()), mark);
        frame.render_widget(prompt(session, keyboard), message);
        frame.render_widget((if keys.width >= 76 { KEYS } else { FEWER_KEYS }).dim(), keys);
    }
}
