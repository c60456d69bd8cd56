//! The fields of a RON puzzle. Their names are the format.

use serde::{Deserialize, Serialize};

use crate::model;

#[derive(Serialize, Deserialize)]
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

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub name: String,
    pub symbol: char,
}

#[derive(Serialize, Deserialize)]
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

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Rule {
    JumpCapture { directions: Vec<Direction> },
    Own { name: String, before: String, after: String, directions: Vec<Direction> },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Goal {
    Count { piece: String, count: usize },
    LastAt { piece: String, cells: Vec<String> },
    Fewest { piece: String },
    Reach { cells: Vec<String> },
    Exact { rows: Vec<String> },
}

/// Copies enums of the model, so that no change there can alter the format unnoticed.
macro_rules! mirror {
    ($($name:ident { $($variant:ident),* })*) => {$(
        #[derive(Clone, Copy, Serialize, Deserialize)]
        pub enum $name {
            $($variant,)*
        }

        impl From<model::$name> for $name {
            fn from(value: model::$name) -> Self {
                match value {
                    $(model::$name::$variant => Self::$variant,)*
                }
            }
        }

        impl From<$name> for model::$name {
            fn from(value: $name) -> Self {
                match value {
                    $($name::$variant => Self::$variant,)*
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
