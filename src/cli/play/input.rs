//! Keys and clicks.

use std::time::{Duration, Instant};

use pegstone::Board;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::session::{Cell, Intent};
use super::{Screen, Session};
use crate::cli::Exit;

const COMMANDS: &str = "hmnqruv?";

/// How long a letter that is both a command and a column waits for a row's number.
const PAUSE: Duration = Duration::from_millis(700);
const MAX_TYPED: usize = 200;

/// What is being typed.
#[derive(Debug, Default, PartialEq, Eq)]
pub enum Keyboard {
    #[default]
    Idle,
    /// The `h` of a hint, or of `h8`.
    Unsure(char, Instant),
    Typing(String),
}

impl Keyboard {
    /// Acts on an event, and gives an exit code if it ends the game.
    pub fn apply(&mut self, event: &Event, screen: &Screen, session: &mut Session) -> Option<Exit> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                return self.press(key, screen, session);
            }
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
                *self = Self::Idle;
                session.pick(screen.cell_at(mouse.column, mouse.row)?);
            }
            _ => {}
        }
        None
    }

    /// Takes a letter for a command once no number has followed it.
    pub fn wait(&mut self, now: Instant, session: &mut Session) -> Option<Exit> {
        match *self {
            Self::Unsure(letter, since) if now >= since + PAUSE => {
                *self = Self::Idle;
                command(letter, session)
            }
            _ => None,
        }
    }

    fn press(&mut self, key: &KeyEvent, screen: &Screen, session: &mut Session) -> Option<Exit> {
        let code = match key.code {
            KeyCode::Char('c' | 'C') if key.modifiers == KeyModifiers::CONTROL => {
                return Some(Exit::Interrupted);
            }
            KeyCode::Char(' ') => KeyCode::Enter,
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            code => code,
        };
        // Nothing is played on a board that cannot be seen.
        if !screen.shows_board() {
            return (code == KeyCode::Char('q')).then_some(Exit::Yes);
        }
        let is_move = |letter: char| {
            session.player.is_some() && session.now().puzzle.turns(&letter.to_string()).is_ok()
        };
        match (std::mem::take(self), code) {
            (Self::Typing(text), _) => self.edit(text, code, session),
            (
                Self::Unsure(letter, _),
                KeyCode::Char('0'..='9') | KeyCode::Esc | KeyCode::Backspace,
            ) => {
                self.edit(letter.to_string(), code, session);
            }
            (Self::Unsure(letter, _), KeyCode::Enter) if is_move(letter) => {
                self.edit(letter.to_string(), code, session);
            }
            (Self::Unsure(letter, _), KeyCode::Enter) => return command(letter, session),
            (Self::Unsure(letter, _), _) => {
                return command(letter, session).or_else(|| self.begin(code, session));
            }
            (Self::Idle, _) => return self.begin(code, session),
        }
        None
    }

    fn begin(&mut self, code: KeyCode, session: &mut Session) -> Option<Exit> {
        let (board, cursor) = (&session.board, session.cursor);
        let is_column = |letter| board.columns.iter().any(|column| column.name.starts_with(letter));
        match code {
            KeyCode::Left => session.cursor = along_row(board, cursor, -1),
            KeyCode::Right => session.cursor = along_row(board, cursor, 1),
            KeyCode::Up => session.cursor = across_rows(board, cursor, false),
            KeyCode::Down => session.cursor = across_rows(board, cursor, true),
            KeyCode::Enter => session.pick(cursor),
            KeyCode::Esc => session.intent = Intent::Nothing,
            KeyCode::Backspace => session.undo(),
            KeyCode::Char(digit @ '1'..='9') if matches!(session.intent, Intent::Choosing(_)) => {
                session.choose(digit as usize - '1' as usize);
            }
            KeyCode::Char(letter) if COMMANDS.contains(letter) && is_column(letter) => {
                *self = Self::Unsure(letter, Instant::now());
            }
            KeyCode::Char(letter) if COMMANDS.contains(letter) => return command(letter, session),
            KeyCode::Char(':') => *self = Self::Typing(String::new()),
            KeyCode::Char(first) if first.is_alphanumeric() => *self = Self::Typing(first.into()),
            _ => {}
        }
        None
    }

    fn edit(&mut self, mut text: String, code: KeyCode, session: &mut Session) {
        match code {
            KeyCode::Enter => match session.cell(&text) {
                Some(cell) => session.pick(cell),
                None if text.is_empty() => {}
                None => session.play(&text),
            },
            KeyCode::Backspace => {
                text.pop();
                *self = if text.is_empty() { Self::Idle } else { Self::Typing(text) };
            }
            KeyCode::Char(next) => {
                text.extend((text.len() < MAX_TYPED && !next.is_control()).then_some(next));
                *self = Self::Typing(text);
            }
            _ => {}
        }
    }
}

fn command(letter: char, session: &mut Session) -> Option<Exit> {
    match letter {
        'q' => return Some(Exit::Yes),
        'u' => session.undo(),
        'r' => session.redo(),
        'n' => session.restart(),
        'm' => session.make_best_move(),
        'v' => session.shows_verdict = !session.shows_verdict,
        _ => session.hint(),
    }
    None
}

/// The next cell in the row, past any gap.
fn along_row(board: &Board, from: Cell, step: isize) -> Cell {
    let is_in_row =
        |&next: &Cell| board.cells.get(next).is_some_and(|next| next.y == board.cells[from].y);
    from.checked_add_signed(step).filter(is_in_row).unwrap_or(from)
}

/// The nearest cell in the next row that has one. On a hex grid it zigzags, to stay upright.
fn across_rows(board: &Board, from: Cell, downwards: bool) -> Cell {
    let here = &board.cells[from];
    let ahead = board.cells.iter().enumerate();
    let ahead = ahead.filter(|(_, place)| place.y != here.y && (place.y > here.y) == downwards);
    let nearest = ahead.min_by_key(|(_, place)| {
        let leans_the_other_way = (place.x > here.x) == here.y.is_multiple_of(2);
        (place.y.abs_diff(here.y), place.x.abs_diff(here.x), leans_the_other_way)
    });
    nearest.map_or(from, |(cell, _)| cell)
}
