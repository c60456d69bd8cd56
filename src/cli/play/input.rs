//! Keys and clicks.

use pegstone::Board;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

use super::session::{Cell, Intent};
use super::{Screen, Session};
use crate::cli::Exit;

/// Acts on an event, and gives an exit code if it ends the game.
pub fn apply(event: &Event, screen: &Screen, session: &mut Session) -> Option<Exit> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Release => return press(key, screen, session),
        Event::Mouse(mouse) if mouse.kind == MouseEventKind::Down(MouseButton::Left) => {
            session.pick(screen.cell_at(mouse.column, mouse.row)?);
        }
        _ => {}
    }
    None
}

fn press(key: &KeyEvent, screen: &Screen, session: &mut Session) -> Option<Exit> {
    let code = match key.code {
        KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
        code => code,
    };
    let (board, cursor) = (session.board(), session.cursor);
    match code {
        KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => {
            return Some(Exit::Interrupted);
        }
        KeyCode::Char('q') => return Some(Exit::Yes),
        // Nothing is played on a board that cannot be seen.
        _ if !screen.shows_board() => {}
        KeyCode::Left => session.cursor = along_row(board, cursor, -1),
        KeyCode::Right => session.cursor = along_row(board, cursor, 1),
        KeyCode::Up => session.cursor = across_rows(board, cursor, false),
        KeyCode::Down => session.cursor = across_rows(board, cursor, true),
        KeyCode::Enter | KeyCode::Char(' ') => session.pick(cursor),
        KeyCode::Esc => session.intent = Intent::Nothing,
        KeyCode::Char(digit @ '1'..='9') => session.choose(digit as usize - '1' as usize),
        KeyCode::Char('u') | KeyCode::Backspace => session.undo(),
        KeyCode::Char('r') => session.redo(),
        KeyCode::Char('n') => session.restart(),
        KeyCode::Char('h' | '?') => session.intent = Intent::Hint,
        KeyCode::Char('m') => session.make_best_move(),
        _ => {}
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
