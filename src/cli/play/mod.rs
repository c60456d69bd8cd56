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
use pegstone::{Fault, Puzzle};

use super::console::wants_colour;
use super::flags::PuzzleArgument;
use super::{Console, Exit, Failure, Flags, Outcome, load};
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
        let source = load::resolve(&self.puzzle.puzzle)?;
        let mut options = flags.read_options()?;
        let puzzle = Puzzle::read(&source, &options)?;
        load::remark(&puzzle, console);
        options.after = None;
        let in_file = Puzzle::read(&source, &options)?;
        let has_keys = io::stdin().is_terminal() || self.puzzle.is_stdin();
        if !has_keys || !io::stdout().is_terminal() {
            return Err(no_terminal("its input or output is not one"));
        }
        let mut session = Session::new(puzzle);
        let adviser = Adviser::start(flags.limits());
        let ending = play(&mut session, adviser);

        // Whatever ended the game, its moves are not lost.
        let moves = session.puzzle().played().split_off(in_file.played().len());
        let line = format!("played {}\n", in_file.turns(&moves.join(" "))?.join(" "));
        if ending.is_ok() || !console.is_json() {
            console.either(
                || serde_json::json!({ "played": moves }),
                || if moves.is_empty() { String::new() } else { line },
            )?;
        }
        ending.map_err(|error| no_terminal(&format!("this one failed: {error}")))
    }
}

fn play(session: &mut Session, mut adviser: Adviser) -> io::Result<Exit> {
    let mut terminal = FullScreen::enter()?;
    let mut screen = Screen::new(wants_colour(&io::stdout()));
    while !terminal.is_over() {
        adviser.attend(session)?;
        terminal.draw(|frame| screen.draw(frame, session))?;
        if let Some(event) = terminal.next_event(TICK)?
            && let Some(exit) = input::apply(&event, &screen, session)
        {
            return Ok(exit);
        }
    }
    Ok(Exit::Interrupted)
}

fn no_terminal(why: &str) -> Failure {
    Failure::new(
        Fault::NoTerminal,
        &format!("`play` needs a terminal, and {why}"),
        "`pegstone render PUZZLE -o page.html` makes a page to play on",
    )
}
