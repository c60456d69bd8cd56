//! Statements to a puzzle, with every check of meaning.
//!
//! Each part is compiled as far as the parts that it rests on are sound, so that one run reports
//! every mistake and no mistake is reported twice.

mod board;
mod cells;
mod goal;
mod layout;
mod legend;
mod outline;
mod picture;
mod played;
mod rules;
mod start;
mod symbols;

pub use outline::Spans;
pub use symbols::Dialect;

use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::{Bans, Board, Contents, Goal, Invalid, Puzzle, Rule, Setup, limits};
use crate::syntax::{Keyword, Statement};
use outline::{Outline, Players};
use symbols::Symbols;

/// What the parts of the compiler share.
struct Compiler<'a> {
    outline: &'a Outline<'a>,
    symbols: Symbols,
    /// Nothing until it is built, or if it has an error.
    board: Option<Board>,
    /// The board holds unknown symbols, which were taken for cells.
    board_is_guessed: bool,
    diagnostics: &'a mut Diagnostics,
}

/// The puzzle and where its statements are, unless `diagnostics` has errors.
pub fn compile(
    statements: &[Statement],
    dialect: Dialect,
    diagnostics: &mut Diagnostics,
) -> Option<(Puzzle, Spans)> {
    if diagnostics.is_full() || diagnostics.iter().any(|fault| fault.code == Code::NewerVersion) {
        return None;
    }
    let outline = Outline::new(statements, diagnostics);
    let symbols = Symbols::new(&outline, dialect, diagnostics);
    let mut compiler =
        Compiler { outline: &outline, symbols, board: None, board_is_guessed: false, diagnostics };
    let puzzle = compiler.puzzle()?;
    (!diagnostics.has_errors()).then(|| (puzzle, outline.spans()))
}

impl Compiler<'_> {
    fn puzzle(&mut self) -> Option<Puzzle> {
        let title = self.title();
        let drawn = self.build_board();
        let start = self.start(drawn);
        let game = self.game();
        let (start, (rules, goal, bans)) = (start?, game?);
        let board =
            self.board.clone().filter(|_| !self.board_is_guessed && !self.symbols.is_incomplete)?;
        let (pieces, legend) = self.symbols.in_use(&rules, &goal, &start);
        let setup = Setup { title, legend, bans, ..Setup::new(board, pieces, rules, goal, start) };
        let puzzle = Puzzle::new(setup).map_err(|invalid| self.explain(&invalid));
        let mut puzzle = self.diagnostics.keep(puzzle)?;
        if !self.outline.is_broken(Keyword::Played) {
            self.play(&mut puzzle)?;
        }
        Some(puzzle)
    }

    fn title(&mut self) -> Option<String> {
        let title = self.outline.title.as_ref()?;
        let text = title.value.replace('\t', " ");
        if let Some(control) = text.chars().find(|c| c.is_control()) {
            let message =
                format!("the title holds the control character U+{:04X}", u32::from(control));
            let error = Diagnostic::new(Code::ControlCharacter, message).at(title.span, "");
            self.diagnostics.push(error.help("remove it: a terminal would obey it, not show it"));
        }
        Some(text)
    }

    /// A goal with an error gives way to one that lets the played moves be checked.
    fn game(&mut self) -> Option<(Vec<Rule>, Goal, [Bans; 2])> {
        match self.outline.players? {
            Players::One => {
                let (rules, goal) = (self.rules(), self.solitaire_goal());
                let goal = goal.unwrap_or(Goal::Fewest { kinds: Contents::NONE });
                Some((rules?, goal, Default::default()))
            }
            Players::Two => {
                let endless = Goal::Line { length: limits::SIDE, exact: true, unblocked: false };
                let (goal, bans) = self.line_game().unwrap_or((endless, Default::default()));
                Some((vec![Rule::place_stone()], goal, bans))
            }
        }
    }

    /// The diagnostic for a fault that only shows in the puzzle as a whole.
    fn explain(&self, invalid: &Invalid) -> Diagnostic {
        let spans = self.outline.spans();
        let error = |code| Diagnostic::new(code, invalid.to_string());
        match *invalid {
            Invalid::AmbiguousRules { first, second } => error(Code::AmbiguousRules)
                .at(spans.rules[second], "this rule")
                .at(spans.rules[first], "starts from the same cells as this one")
                .help("give one of them another name"),
            Invalid::BothHaveLines => error(Code::BothHaveLines)
                .at(spans.start, "")
                .help("the game would have ended with the first: take a stone out of one line"),
            Invalid::TooManyKinds => error(Code::Limit)
                .at(spans.pieces.last().copied().unwrap_or(spans.start), "")
                .help("pegs count as a kind too"),
            // Only a RON file can leave out what every statement must have.
            _ => error(Code::BadRon).at(spans.start, "").help("compare it with a converted puzzle"),
        }
    }
}
