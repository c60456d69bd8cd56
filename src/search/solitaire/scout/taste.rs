/// How much each fault of a position counts against it.
#[derive(Clone, Copy, Debug)]
pub struct Taste {
    pub focus: Focus,
    /// For each piece, times its squared distance from the focus.
    pub spread: f32,
    /// For each side of a piece that faces an empty cell.
    pub open_side: f32,
    /// For each side of a piece that faces the edge of the board.
    pub wall_side: f32,
    /// For each piece without a neighbour.
    pub lonely: f32,
    /// To reach a cell: the share of its worth that a piece keeps for each step away from it.
    pub decay: f32,
}

/// The point round which the pieces should gather.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    /// From the middle of the start to the goal, late in the game.
    Drifting,
    /// The pieces' own middle, drawn to the goal late in the game.
    Own,
}

impl Taste {
    pub fn all() -> Vec<Self> {
        if let Ok(text) = std::env::var("TASTE") {
            return text
                .split(';')
                .map(|one| {
                    let v: Vec<f32> = one.split(',').map(|x| x.parse().unwrap()).collect();
                    Self {
                        focus: if v[0] == 0.0 { Focus::Drifting } else { Focus::Own },
                        spread: v[1],
                        open_side: v[2],
                        wall_side: v[3],
                        lonely: v[4],
                        decay: v[5],
                    }
                })
                .collect();
        }
        vec![
            Self {
                focus: Focus::Drifting,
                spread: 1.0,
                open_side: 2.0,
                wall_side: 2.0,
                lonely: 4.0,
                decay: 0.55,
            },
            Self {
                focus: Focus::Own,
                spread: 0.1,
                open_side: 2.0,
                wall_side: 2.0,
                lonely: 2.0,
                decay: 0.6,
            },
        ]
    }
}
