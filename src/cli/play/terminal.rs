//! Takes the terminal over, and gives it back however the program ends.

use std::io::{self, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::{Frame, Terminal};

pub struct FullScreen {
    /// Dropping it would panic once the terminal has gone, and [`restore`] does that work.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
    events: mpsc::Receiver<io::Result<Event>>,
    signalled: Arc<AtomicBool>,
}

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        let signalled = Arc::<AtomicBool>::default();
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&signalled))?;
        }
        // A panic's message would otherwise vanish with the alternate screen.
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        let (sender, events) = mpsc::channel();
        let screen = Self { terminal, events, signalled };
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        // After a hangup crossterm's reading never returns, so it has a thread of its own.
        std::thread::Builder::new().spawn(move || while sender.send(event::read()).is_ok() {})?;
        Ok(screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.terminal.draw(draw).map(drop)
    }

    pub fn next_event(&self, patience: Duration) -> io::Result<Option<Event>> {
        self.events.recv_timeout(patience).ok().transpose()
    }

    /// Whether a signal has come, or the terminal has hung up.
    pub fn is_over(&self) -> bool {
        self.signalled.load(Ordering::Relaxed) || !io::stdout().is_terminal()
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        // A terminal that has gone needs no restoring.
        let _ = execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}
