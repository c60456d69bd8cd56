//! The command that an input which is no puzzle of its own is likeliest to be meant for.

use super::{Collection, Input};
use crate::bundled;
use crate::diagnostic::wording::{clip, typed};
use crate::diagnostic::{Code, Diagnostics};

/// Puzzles that take nothing for a start but one of their own kind.
const STRICT: [&str; 4] = ["eight-puzzle", "fifteen-puzzle", "rush-hour", "klotski"];
/// Those that take most pictures in two or three symbols.
const LOOSE: [&str; 4] = ["connect-four", "tic-tac-toe", "gomoku", "lights-out"];
/// So many bytes hold any start of theirs.
const OPENING: usize = 1 << 14;

/// The bundled puzzles that take a file for their start.
pub struct Likeliest {
    strict: Option<String>,
    loose: Option<String>,
}

impl Likeliest {
    pub fn new(name: &str, text: &str) -> Self {
        // Only the first level is tried, and each puzzle would read the whole file for it.
        let text = &text[..text.floor_char_boundary(OPENING)];
        let takes = |host: &&str| {
            let bytes = bundled::text(host).unwrap_or_default().as_bytes();
            let start = Some((name, text.as_bytes()));
            let input = Input { name: host, bytes, start, ..Input::default() };
            let fits = |rows: usize, columns: usize| match *host {
                "eight-puzzle" | "tic-tac-toe" => (rows, columns) == (3, 3),
                "connect-four" => rows < 9 && rows > 3 && columns > rows,
                "gomoku" => rows.min(columns) >= 9,
                "lights-out" => rows == columns,
                _ => rows.min(columns) > 1,
            };
            match Collection::open(input).and_then(|all| all.read(Some(1))) {
                Ok(loaded) => {
                    let board = loaded.puzzle.board();
                    let is_whole = board.cell_count() == board.rows() * board.columns();
                    fits(board.rows(), board.columns()) && (is_whole || STRICT.contains(host))
                }
                Err(errors) => {
                    let mut readings = errors.iter().flat_map(|error| &error.readings);
                    readings.any(|it| fits(it.rows.len(), it.rows[0].chars().count()))
                }
            }
        };
        let start = match name {
            "<stdin>" => "-".to_owned(),
            _ if name.starts_with('<') => typed(&[clip(text, 200)]),
            _ => typed(&[name.to_owned()]),
        };
        let command = |host| format!("pegstone solve {host} --start {start}");
        let strict = STRICT.into_iter().find(takes).map(command);
        Self { loose: LOOSE.into_iter().find(takes).map(command), strict }
    }

    /// Adds the command to the error of a picture that could not be read.
    pub fn advise(&self, errors: &mut Diagnostics) {
        let is_unknown = errors.iter().any(|error| error.code == Code::UnknownGame);
        let Some(command) = self.strict.as_ref().or(self.loose.as_ref().filter(|_| is_unknown))
        else {
            return;
        };
        let help = format!("give it to the puzzle that it is for, most likely as `{command}`");
        if let Some(error) = errors.find_mut(&[Code::UnknownGame]) {
            let otherwise = error.help.take().filter(|_| self.strict.is_none());
            error.help = Some([help].into_iter().chain(otherwise).collect::<Vec<_>>().join("; "));
        } else {
            *errors = std::mem::take(errors).only(super::picture::unknown_game().help(help));
        }
    }
}
