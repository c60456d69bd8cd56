//! `play` on its screen, with a terminal that is only a buffer.

use pegstone::{Limits, Puzzle, Source};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::style::Color;

use super::{Adviser, Exit, Screen, Session, input};

struct Player {
    terminal: Terminal<TestBackend>,
    screen: Screen,
    session: Session,
    adviser: Adviser,
}

impl Player {
    fn new(puzzle: &str, width: u16, height: u16) -> Self {
        let puzzle = Puzzle::bundled(puzzle).unwrap_or_else(|| puzzle.parse().unwrap());
        let mut player = Self {
            terminal: Terminal::new(TestBackend::new(width, height)).unwrap(),
            screen: Screen::new(false),
            session: Session::new(puzzle),
            adviser: Adviser::start(Limits::default()),
        };
        player.sees();
        player
    }

    fn sees(&mut self) -> String {
        let frame = self.terminal.draw(|frame| self.screen.draw(frame, &self.session)).unwrap();
        let rows = frame.buffer.content.chunks(frame.area.width.max(1).into());
        let rows =
            rows.map(|row| row.iter().map(ratatui::buffer::Cell::symbol).collect::<String>());
        rows.map(|row| row.trim_end().to_owned()).collect::<Vec<_>>().join("\n")
    }

    #[track_caller]
    fn finds(&mut self, part: &str) -> &mut Self {
        let screen = self.sees();
        assert!(screen.contains(part), "no `{part}` in\n{screen}");
        self
    }

    /// Letters, with `<^v>` for the arrows and a blank for Enter.
    fn types(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '<' => KeyCode::Left,
                '>' => KeyCode::Right,
                '^' => KeyCode::Up,
                'v' => KeyCode::Down,
                ' ' => KeyCode::Enter,
                letter => KeyCode::Char(letter),
            };
            assert_eq!(self.sends(&Event::Key(code.into())), None);
        }
        self
    }

    fn clicks(&mut self, cells: &str) -> &mut Self {
        for name in cells.split(' ') {
            let cell = self.session.cell(name);
            let mut places = self.terminal.backend().buffer().area.positions();
            let place = places.find(|place| self.screen.cell_at(place.x, place.y) == cell).unwrap();
            self.sends(&Event::Mouse(MouseEvent {
                kind: MouseEventKind::Down(MouseButton::Left),
                column: place.x,
                row: place.y,
                modifiers: KeyModifiers::NONE,
            }));
        }
        self
    }

    fn sends(&mut self, event: &Event) -> Option<Exit> {
        input::apply(event, &self.screen, &mut self.session)
    }

    fn waits(&mut self) -> &mut Self {
        while self.session.needs_advice() {
            self.adviser.attend(&mut self.session).unwrap();
            std::thread::yield_now();
        }
        self
    }
}

#[test]
fn the_screen_after_a_move_by_keys() {
    let mut player = Player::new("english", 80, 24);
    player.types("^^ ").finds("Move d2 where?").finds("*").types("vv ").waits();
    assert_eq!(player.sees().trim_end(), include_str!("english.screen").trim_end());
}

#[test]
fn the_mark_follows_moves_and_undo() {
    let mut player = Player::new("board { . o o . o }\nmove jump-capture\ngoal one peg", 80, 24);
    player.finds("… Thinking").waits().finds("✓ Solvable");
    player.types("h").finds("Hint: b1-d1.");
    player.clicks("c1 a1").finds("✗ Stuck, with 2 pegs left");
    player.types("u").finds("✓ Solvable").types("r").finds("✗ Stuck");
    player.types("nmm").finds("★ Solved").finds("b1-d1");
}

#[test]
fn a_dead_end_is_marked_before_the_moves_run_out() {
    let mut player = Player::new("french-centre", 80, 24);
    player.waits().finds("✗ Not solvable").types("h").finds("No move helps");
}

#[test]
fn an_illegal_move_is_refused() {
    let mut player = Player::new("english", 80, 24);
    player.clicks("d2 c1").finds("No move goes from d2 to c1.").finds("32 pegs");
    player.clicks("d4").finds("Press 1 for d2-d4, 2 for b4-d4").types("2").finds("31 pegs");
}

#[test]
fn two_players_take_turns_to_a_win() {
    let mut player = Player::new("tic-tac-toe", 80, 24);
    player.waits().finds("= A draw with best play. Black to move.");
    player.clicks("b2 b2").finds("b2 already holds a stone.");
    player.clicks("b1").waits().finds("✓ Black wins by force");
    player.clicks("a1 a2 c3").finds("★ Black wins.").clicks("c1").finds("The game is over");
}

#[test]
fn play_goes_on_while_a_search_runs() {
    let mut player = Player::new("renju", 80, 24);
    for stone in ["g8", "a1", "h8", "a3", "i9", "a5", "i10"] {
        player.adviser.attend(&mut player.session).unwrap();
        player.clicks(stone).finds("… Thinking");
    }
    player.finds("×").clicks("a7").waits().finds("✓ Black wins by force");
}

#[test]
fn a_small_window_says_so_and_takes_no_move() {
    let mut player = Player::new("english", 30, 8);
    player.finds("The window is too small").types("^^ vv ");
    assert!(player.session.turns().is_empty());
    assert_eq!(player.sends(&Event::Key(KeyCode::Char('q').into())), Some(Exit::Yes));
}

#[test]
fn every_bundled_puzzle_fits_80_by_24_and_survives_any_window() {
    for Source { name, .. } in Source::bundled() {
        let mut player = Player::new(&name, 80, 24);
        player.finds("q quit");
        assert!(player.screen.shows_board(), "{name}");
        let plain =
            |cell: &ratatui::buffer::Cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset);
        assert!(player.terminal.backend().buffer().content.iter().all(plain));
        player.screen = Screen::new(true);
        for (width, height) in
            (0..90).step_by(3).flat_map(|w| (0..30).step_by(4).map(move |h| (w, h)))
        {
            player.terminal.backend_mut().resize(width, height);
            player.sees();
        }
    }
}
