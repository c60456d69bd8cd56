//! Version 1 of a RON puzzle. The names of its fields are the format.

use serde::{Deserialize, Serialize};

use crate::formats::level::{self, Level, Word};
use crate::model::{self, Puzzle};

/// The limit of the releases that read only this version.
const MAX_KINDS: usize = 16;

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
pub struct File {
    pub version: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    pub grid: Grid,
    pub origin: Origin,
    pub first_hole: usize,
    pub pieces: Vec<Piece>,
    pub empty: char,
    pub none: char,
    /// One symbol for each column, the top row first.
    pub start: Vec<String>,
    pub game: Game,
    #[serde(default)]
    pub played: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub name: String,
    pub symbol: char,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Game {
    OnePlayer {
        rules: Vec<Rule>,
        goal: Goal,
    },
    TwoPlayers {
        line: usize,
        exact: bool,
        turn: Side,
        forbid_black: Vec<Ban>,
        forbid_white: Vec<Ban>,
    },
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Rule {
    JumpCapture { directions: Vec<Direction> },
    Own { name: String, before: String, after: String, directions: Vec<Direction> },
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Goal {
    Count { piece: String, count: usize },
    LastAt { piece: String, cells: Vec<String> },
    Fewest { piece: String },
    Reach { cells: Vec<String> },
    Exact { rows: Vec<String> },
}

impl File {
    /// The puzzle without its `expect` lines, if this version can say the rest.
    pub fn holding(puzzle: &Puzzle) -> Option<Self> {
        let (setup, level) = (puzzle.setup(), Level::from(puzzle));
        let is_known = if puzzle.has_two_players() {
            let passes = setup.played.iter().any(|&played| puzzle.action(played).is_pass());
            puzzle
                .line_race()
                .is_some_and(|line| !(line.exact && line.bans.iter().any(|bans| bans.any())))
                && !passes
        } else {
            let has_wildcard =
                matches!(puzzle.goal(), goal @ model::Goal::Picture(_) if goal.target().is_none());
            puzzle.is_literal() && !has_wildcard && setup.start.piece_count() > 0
        };
        let has_family = level.pieces.windows(2).any(|pair| pair[0].name == pair[1].name);
        if !is_known || has_family || level.pieces.len() > MAX_KINDS {
            return None;
        }
        let file = Self::nearest(level.clone())?;
        (Level::from(file.clone()) == Level { version: 1, expect: Vec::new(), ..level })
            .then_some(file)
    }

    /// Leaves out what it has no field for.
    fn nearest(level: Level) -> Option<Self> {
        let Level { title, grid, origin, first_hole, pieces, empty, none, rows, played, .. } =
            level;
        let rules = level.rules.into_iter().map(|rule| {
            let directions = all(rule.directions);
            match rule.before.concat() {
                before if before.is_empty() => Rule::JumpCapture { directions },
                before => {
                    Rule::Own { name: rule.name, before, after: rule.after.concat(), directions }
                }
            }
        });
        let one_player = |goal| Game::OnePlayer { rules: rules.collect(), goal };
        let game = match level.goal.into_iter().next()? {
            level::Goal::Count { piece, count } => one_player(Goal::Count { piece, count }),
            level::Goal::LastAt { piece, cells } => one_player(Goal::LastAt { piece, cells }),
            level::Goal::Fewest { piece } => one_player(Goal::Fewest { piece }),
            level::Goal::Reach { cells } => one_player(Goal::Reach { cells }),
            level::Goal::Picture { rows } => one_player(Goal::Exact { rows }),
            level::Goal::Line { length, exact, .. } => Game::TwoPlayers {
                line: length,
                exact,
                turn: level.turn?.into(),
                forbid_black: all(level.forbid_black),
                forbid_white: all(level.forbid_white),
            },
            _ => return None,
        };
        let pieces = pieces
            .into_iter()
            .map(|piece| Piece { name: piece.name, symbol: piece.symbol })
            .collect();
        let (grid, origin) = (grid.into(), origin.into());
        Some(Self {
            version: 1,
            title,
            grid,
            origin,
            first_hole,
            pieces,
            empty,
            none,
            start: rows,
            game,
            played,
        })
    }
}

impl From<File> for Level {
    fn from(file: File) -> Self {
        let File { version, title, first_hole, empty, none, played, .. } = file;
        let piece = |Piece { name, symbol }| level::Piece { name, symbol, block: false };
        let (rules, goal, turn, bans) = match file.game {
            Game::OnePlayer { rules, goal } => (all(rules), goal.into(), None, Default::default()),
            Game::TwoPlayers { line, exact, turn, forbid_black, forbid_white } => (
                vec![level::Rule { name: "place-stone".to_owned(), ..Default::default() }],
                level::Goal::Line { length: line, exact, unblocked: false, loses: false },
                Some(turn.into()),
                [forbid_black, forbid_white],
            ),
        };
        let [forbid_black, forbid_white] = bans.map(all);
        Self {
            version,
            title,
            grid: file.grid.into(),
            origin: file.origin.into(),
            first_hole,
            pieces: file.pieces.into_iter().map(piece).collect(),
            empty,
            none,
            letters: Vec::new(),
            rows: file.start,
            rules,
            goal: vec![goal],
            turn,
            forbid_black,
            forbid_white,
            played,
            expect: Vec::new(),
        }
    }
}

impl From<Rule> for level::Rule {
    fn from(rule: Rule) -> Self {
        let (name, before, after, directions) = match rule {
            Rule::JumpCapture { directions } => {
                ("jump-capture".to_owned(), vec![], vec![], directions)
            }
            Rule::Own { name, before, after, directions } => {
                (name, vec![before], vec![after], directions)
            }
        };
        Self { name, before, after, directions: all(directions), ..Self::default() }
    }
}

impl From<Goal> for level::Goal {
    fn from(goal: Goal) -> Self {
        match goal {
            Goal::Count { piece, count } => Self::Count { piece, count },
            Goal::LastAt { piece, cells } => Self::LastAt { piece, cells },
            Goal::Fewest { piece } => Self::Fewest { piece },
            Goal::Reach { cells } => Self::Reach { cells },
            Goal::Exact { rows } => Self::Picture { rows },
        }
    }
}

fn all<T: Into<U>, U>(items: Vec<T>) -> Vec<U> {
    items.into_iter().map(Into::into).collect()
}

/// Copies enums of the model, so that no change there can alter the format unnoticed.
macro_rules! mirror {
    ($($name:ident { $($variant:ident),* })*) => {$(
        #[derive(Clone, Copy, Serialize, Deserialize)]
        pub enum $name {
            $($variant,)*
        }

        impl From<Word<model::$name>> for $name {
            fn from(value: Word<model::$name>) -> Self {
                match value.0 {
                    $(model::$name::$variant => Self::$variant,)*
                }
            }
        }

        impl From<$name> for Word<model::$name> {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$variant => Self(model::$name::$variant),)*
                }
            }
        }
    )*};
}

mirror! {
    Grid { Square, Hex }
    Origin { TopLeft, BottomLeft }
    Side { Black, White }
    Ban { Overline, DoubleFour, DoubleThree }
    Direction { Right, Down, DownRight, DownLeft, Left, Up, UpLeft, UpRight }
}
