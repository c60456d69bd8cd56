//! The whole screen: title, board, rules, the verdict's mark and the keys.

use pegstone::{Side, Status, Verdict};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect, Size};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Wrap};

use super::Session;
use super::board::BoardView;
use super::session::{Advice, Cell, Intent};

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

    pub fn draw(&mut self, frame: &mut Frame, session: &Session) {
        let window = frame.area();
        let sizes = BoardView::sizes(session.board());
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
        let middle = Constraint::Max(view.size().height.max(16) + 2);
        let [title, middle, mark, message, keys] =
            Layout::vertical([line, middle, line, line, line]).areas(inside);
        let air = u16::from(middle.height > view.size().height);
        let middle = Rect { y: middle.y + air, height: middle.height - air, ..middle };
        let [board, sidebar] =
            Layout::horizontal([Constraint::Length(view.size().width), Constraint::Max(44)])
                .spacing(2)
                .areas(middle);
        let board = Rect { width: view.size().width, ..board };

        frame.render_widget(session.puzzle().title().unwrap_or("pegstone").bold(), title);
        self.tiles = view.draw(frame.buffer_mut(), board, session, self.colour);
        if sidebar.width >= SIDEBAR {
            frame.render_widget(Paragraph::new(notes(session, sidebar.as_size())), sidebar);
        }
        let (verdict, colour) = outlook(session);
        let style = if self.colour { Style::new().fg(colour) } else { Style::new() };
        frame.render_widget(Span::styled(verdict, style.bold()), mark);
        frame.render_widget(prompt(session), message);
        frame.render_widget((if keys.width >= 76 { KEYS } else { FEWER_KEYS }).dim(), keys);
    }
}

/// The goal, and as many of the latest moves as fit.
fn notes(session: &Session, room: Size) -> Vec<Line<'static>> {
    let paragraph = |text: &str| -> Vec<_> {
        let lines = textwrap::wrap(text, usize::from(room.width));
        lines.into_iter().map(|line| Line::from(line.into_owned())).collect()
    };
    let mut lines = vec![Line::from("Goal".bold())];
    match &session.description().goal_picture {
        Some(picture) => lines.extend(picture.lines().map(|line| Line::from(line.to_owned()))),
        None => lines.extend(paragraph(&session.description().goal)),
    }
    let turns = session.turns();
    if !turns.is_empty() {
        let count = format!("{} move{}", turns.len(), if turns.len() == 1 { "" } else { "s" });
        lines.extend([Line::default(), Line::from(count.bold())]);
        let record = paragraph(&turns.join(" "));
        let hidden = (lines.len() + record.len()).saturating_sub(room.height.into());
        lines.extend(record.into_iter().skip(hidden));
    }
    lines
}

/// The mark that says whether the position can still be won.
fn outlook(session: &Session) -> (String, Color) {
    let standing = session.evaluation().headline();
    let (mover, other) = match session.position().turn {
        Some(Side::White) => ("White", "Black"),
        _ => ("Black", "White"),
    };
    let (sign, text, colour) = match (session.evaluation().status, session.advice()) {
        (Status::Solved | Status::Won(_), _) => return (format!("★ {standing}"), Color::Green),
        (Status::Stuck, _) => return (format!("✗ {standing}"), Color::Red),
        (Status::Draw, _) => return (format!("= {standing}"), Color::Yellow),
        (_, None) => ('…', "Thinking".to_owned(), Color::Reset),
        (_, Some(Advice { pieces_left: Some(left), .. })) => {
            ('✓', format!("Best play leaves {left}"), Color::Green)
        }
        (_, Some(advice)) => match advice.verdict {
            Verdict::Solved => ('✓', "Solvable".to_owned(), Color::Green),
            Verdict::Unsolvable => ('✗', "Not solvable".to_owned(), Color::Red),
            Verdict::Win => ('✓', format!("{mover} wins by force"), Color::Green),
            Verdict::Loss => ('✗', format!("{other} wins by force"), Color::Red),
            Verdict::Draw => ('=', "A draw with best play".to_owned(), Color::Yellow),
            _ => ('?', "Undecided".to_owned(), Color::Yellow),
        },
    };
    (format!("{sign} {text}. {standing}"), colour)
}

/// What the player has asked, or should do next.
fn prompt(session: &Session) -> String {
    let name = |cell| session.name(cell);
    match (&session.intent, session.advice()) {
        (Intent::Refused(why), _) => why.clone(),
        (Intent::Holding(held), _) => format!("Move {} where? Esc puts it back.", name(*held)),
        (Intent::Choosing(moves), _) => {
            let offers =
                moves.iter().zip(1..=9).map(|(offer, key)| format!("{key} for {}", offer.name));
            format!("Press {}.", offers.collect::<Vec<_>>().join(", "))
        }
        _ if session.is_over() => "u undoes a move, n starts anew.".to_owned(),
        (Intent::Nothing, _) => format!("The cursor is on {}.", name(session.cursor)),
        (_, None) => "Still thinking. You can play on meanwhile.".to_owned(),
        (_, Some(Advice { best: Some(best), .. })) => format!("Hint: {best}. m plays it."),
        (_, Some(Advice { verdict: Verdict::Unsolvable, .. })) => {
            "No move helps: undo until the mark is ✓.".to_owned()
        }
        (_, Some(_)) => "The search found no move to recommend.".to_owned(),
    }
}
