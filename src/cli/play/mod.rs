mod adviser;
mod board;
mod input;
mod screen;
mod session;
mod terminal;
#[cfg(test)]
mod tests;

use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::Args;
use ratatui::crossterm::event;

use super::console::wants_colour;
use super::flags::PuzzleArgument;
use super::{Console, Exit, Failure, Flags, Outcome, load, watch};
use crate::diagnostic::Code;
use crate::model::Notation;
use adviser::Adviser;
use screen::Screen;
use session::Session;
use terminal::FullScreen;

/// How long the screen waits for a key before it looks for advice.
const TICK: Duration = Duration::from_millis(50);

/// Play in the terminal, with undo and hints
#[derive(Debug, Args)]
#[command(after_help = "\
Example:
  pegstone play english

Use the mouse, or the arrow keys and Enter. u undoes a move, r redoes it, h gives a hint,
m makes the hinted move, n starts anew and q quits.")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let (puzzle, played_in_file) = load::puzzle_and_played(&self.puzzle, flags, console)?;
        let has_keys = io::stdin().is_terminal() || self.puzzle.is_stdin();
        if !has_keys || !io::stdout().is_terminal() {
            return Err(no_terminal("its input or output is not one"));
        }
        let mut session = Session::new(puzzle);
        let adviser = Adviser::start(watch::limits(flags));
        let ending = play(&mut session, adviser);

        // Whatever ended the game, its moves are not lost.
        let puzzle = session.puzzle();
        let moves = &puzzle.setup().played[played_in_file..];
        let line = format!("played {}\n", puzzle.turn_texts(moves, Notation::Cells).join(" "));
        if ending.is_ok() || !console.is_json() {
            console.either(
                || serde_json::json!({ "played": puzzle.move_texts(moves) }),
                || if moves.is_empty() { String::new() } else { line },
            )?;
        }
        ending.map_err(|error| no_terminal(&format!("this one failed: {error}")))
    }
}

fn play(session: &mut Session, mut adviser: Adviser) -> io::Result<Exit> {
    let mut terminal = FullScreen::enter()?;
    let mut screen = Screen::new(wants_colour(&io::stdout()));
    while !terminal.was_signalled() {
        adviser.attend(session)?;
        terminal.draw(|frame| screen.draw(frame, session))?;
        if event::poll(TICK)?
            && let Some(exit) = input::apply(&event::read()?, &screen, session)
        {
            return Ok(exit);
        }
    }
    Ok(Exit::Interrupted)
}

fn no_terminal(why: &str) -> Failure {
    Failure::new(
        Code::NoTerminal,
        format!("`play` needs a terminal, and {why}"),
        "`pegstone render PUZZLE -o page.html` makes a page to play on",
    )
}
