//! `play` on its screen, with a terminal that is only a buffer.

use std::time::{Duration, Instant};

use pegstone::{Limits, Puzzle, Side, Source};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::style::Color;

use super::{Adviser, Exit, Keyboard, Record, Screen, Session};

struct Player {
    terminal: Terminal<TestBackend>,
    screen: Screen,
    session: Session,
    adviser: Adviser,
    keyboard: Keyboard,
}

fn after(puzzle: &str, moves: &str) -> Puzzle {
    let mut puzzle = Puzzle::bundled(puzzle).unwrap_or_else(|| puzzle.parse().unwrap());
    puzzle.play(moves).unwrap();
    puzzle
}

impl Player {
    fn new(puzzle: &str, width: u16, height: u16) -> Self {
        Self::at(after(puzzle, ""), None, width, height)
    }

    fn at(puzzle: Puzzle, side: Option<Side>, width: u16, height: u16) -> Self {
        let mut player = Self {
            terminal: Terminal::new(TestBackend::new(width, height)).unwrap(),
            screen: Screen::new(false),
            session: Session::new(puzzle, side),
            keyboard: Keyboard::default(),
            adviser: Adviser::start(Limits::default(), Some(Duration::from_secs(30))),
        };
        player.sees();
        player
    }

    fn sees(&mut self) -> String {
        let frame = self
            .terminal
            .draw(|frame| self.screen.draw(frame, &self.session, &self.keyboard))
            .unwrap();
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

    /// Letters, with `<^_>` for the arrows and a blank for Enter.
    fn types(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '<' => KeyCode::Left,
                '>' => KeyCode::Right,
                '^' => KeyCode::Up,
                '_' => KeyCode::Down,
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

    #[track_caller]
    fn has_played(&mut self, moves: &str) -> &mut Self {
        assert_eq!(self.session.now().turns.join(" "), moves, "{}", self.sees());
        self
    }

    fn sends(&mut self, event: &Event) -> Option<Exit> {
        self.keyboard.apply(event, &self.screen, &mut self.session)
    }

    fn waits(&mut self) -> &mut Self {
        self.keyboard.wait(Instant::now() + Duration::from_secs(1), &mut self.session);
        while self.session.task().is_some() || self.session.awaits_opponent() {
            self.adviser.attend(&mut self.session).unwrap();
            std::thread::yield_now();
        }
        self
    }
}

#[test]
fn the_screen_after_a_move_by_keys() {
    let mut player = Player::new("english", 80, 24);
    player.types("^^ ").finds("Move d2 where?").finds("*").types("__ ").waits();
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
    player.waits().finds("✗ Unsolvable").types("h").finds("No move helps");
}

#[test]
fn free_moves_are_not_counted() {
    let rules = "move walk { o . -> . o } free\nmove jump-capture\ngoal one peg";
    let puzzle = after(&format!("board {{ o . . o . . o . }}\n{rules}"), "a1-b1 b1-c1 c1-e1");
    Player::at(puzzle, None, 80, 24).finds(" 1 move\n");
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
    assert!(!player.waits().sees().contains("draw"));
    player.types("v").finds("= A draw with best play. Black to move.");
    player.clicks("b2 b2").finds("b2 already holds a stone.");
    player.clicks("b1").waits().finds("✗ White loses against best play. Black to move.");
    player.clicks("a1").waits().finds("✓ Black wins by force. White to move.");
    player.clicks("a2 c3").finds("★ Black wins.").clicks("c1").finds("The game is over");
}

#[test]
fn play_goes_on_while_a_search_runs() {
    let mut player = Player::new("renju", 80, 24);
    player.types("v").finds("Black: overline,");
    for stone in ["g8", "a1", "h8", "a3", "i9", "a5", "i10"] {
        player.adviser.attend(&mut player.session).unwrap();
        player.clicks(stone).finds("… Thinking");
    }
    player.finds("×").finds("i8 double-three").clicks("a7 f8 o1").waits().finds("✗ White loses");
}

#[test]
fn a_turn_of_several_parts_is_picked_part_by_part() {
    Player::new("amazons", 80, 24)
        .clicks("b1 b3")
        .finds("Go on where?")
        .clicks("c2")
        .has_played("go:b1-b3+shoot:b3-c2");
    Player::new("othello", 80, 24).clicks("a3").has_played("put:a3");
    Player::new("tilt", 80, 24).types(":down ").has_played("tilt:down");
    Player::new("ricochet", 80, 24).finds("───").clicks("a7 a4").has_played("go:a7-a4");
}

#[test]
fn a_small_window_says_so_and_takes_no_move() {
    let mut player = Player::new("english", 30, 8);
    player.finds("The window is too small").types("^^ __ ");
    assert!(player.session.now().turns.is_empty());
    assert_eq!(player.sends(&Event::Key(KeyCode::Char('q').into())), Some(Exit::Yes));
}

#[test]
fn every_bundled_puzzle_fits_80_by_24_and_survives_any_window() {
    for (index, Source { name, .. }) in Source::bundled().enumerate() {
        let mut player = Player::new(&name, 80, 24);
        player.finds("q quit");
        assert!(player.screen.shows_board(), "{name}");
        let plain =
            |cell: &ratatui::buffer::Cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset);
        assert!(player.terminal.backend().buffer().content.iter().all(plain));
        player.screen = Screen::new(true);
        // Each puzzle gets a different seventh of the sizes.
        let sizes = (0..90).step_by(3).flat_map(|w| (0..30).step_by(4).map(move |h| (w, h)));
        for (width, height) in sizes.skip(index % 7).step_by(7) {
            player.terminal.backend_mut().resize(width, height);
            player.sees();
        }
    }
}

#[test]
fn the_other_side_answers_and_undo_takes_its_reply_too() {
    let mut player = Player::at(after("tic-tac-toe", ""), Some(Side::Black), 80, 24);
    player.types("a1 ").types("c3 ").finds("not your turn").waits().has_played("a1 b2");
    player.types("v").finds("= A draw").types("u").has_played("").types("r").has_played("a1 b2");
    player.types("b1 ").waits().types("a2 ").waits().finds("✗ White wins.");
    player.types("u").has_played("a1 b2 b1 c1");
}

#[test]
fn the_other_side_opens_and_always_has_a_move() {
    let mut player = Player::at(after("renju", ""), Some(Side::White), 80, 24);
    player.adviser = Adviser::start(Limits::default(), Some(Duration::from_millis(1)));
    player.waits().types("u").finds("There is no move to undo.");
    player.types("?").finds("Hint: ").types("m").waits();
    assert_eq!(player.session.now().moves.len(), 3);
}

#[test]
fn undo_goes_into_the_record_and_anew_comes_back() {
    let record = after("tic-tac-toe", "a1 b2");
    let mut player = Player::at(record.clone(), None, 80, 24);
    player.types("c3 n").has_played("a1 b2").types("r").has_played("a1 b2 c3");
    assert_eq!(Record::new(&record, &player.session.now().puzzle).unwrap().text, "played c3\n");
    player.types("uub1 ").has_played("a1 b1");
    let changed = Record::new(&record, &player.session.now().puzzle).unwrap();
    assert!(changed.from_start && changed.played == ["a1", "b1"]);
    player.types("n").has_played("a1 b2");
}

#[test]
fn a_cell_can_be_typed_though_its_letter_is_a_command() {
    let mut player = Player::new("renju", 80, 24);
    player.types("h8 n10 :m3 ").has_played("h8 n10 m3");
    player.types("h8 ").finds("already holds").types("z9 ").finds("z9 is not on this board");
    player.types("nr").has_played("h8");
    Player::new("english", 80, 24).types("d2 d4 f3-d3 ").has_played("d2-d4 f3-d3");
}

#[test]
fn a_second_hint_shows_every_good_move() {
    let mut player = Player::at(after("tic-tac-toe", "b2"), None, 80, 24);
    player.types("hh").waits().finds("Drawing: a3 c3 a1 c1");
}

#[test]
fn each_kind_of_move_can_be_made_with_the_mouse() {
    for (puzzle, cells, moves) in [
        ("connect-four", "d6 d1", "d1 d2"),
        ("domineering", "a1 a2 b1 c1", "put:a2-a1 put:b1-c1"),
        ("rush-hour", "a6 a4 a6", "a5-a4"),
        ("klotski", "b4 b5 c5", "b4-b5"),
        ("lights-out", "a1 c3", "press:a1 press:c3"),
        ("sokoban", "e3", "push:e4-e2"),
        ("fifteen-puzzle", "b3 c3", "slide:b3-c3"),
        ("hexapawn", "b1 b2 a3 b2", "step:b1-b2 take:a3-b2"),
    ] {
        Player::new(puzzle, 80, 24).clicks(cells).has_played(moves);
    }
}

#[test]
fn a_family_shows_its_own_symbols() {
    Player::new("fifteen-puzzle", 80, 24).finds("2   5   3   4");
}

#[test]
fn a_side_with_no_allowed_cell_is_told_to_pass() {
    let game = "board { x x x . x x }\nmove place-stone\nturn black\ngoal five in a line\nforbid black overline";
    let mut player = Player::new(game, 80, 24);
    player.finds("type pass").types("pass ").has_played("pass");
    Player::at(after(game, ""), Some(Side::White), 80, 24).waits().has_played("pass");
}
