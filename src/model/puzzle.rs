use std::collections::HashSet;

use super::invalid::require;
use super::{
    BadMove, Ban, Board, Cell, Content, Illegal, Invalid, Kind, Legend, LineGame, Move, Piece,
    Position, Side, Solitaire, limits,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Game {
    Solitaire(Solitaire),
    Line(LineGame),
}

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is a move to play.
    Ongoing,
    /// The goal of a one-player puzzle is met.
    Solved,
    /// A one-player puzzle has no move left.
    Stuck,
    /// This side has a line, or the other played a forbidden stone.
    Won(Side),
    /// The side to move has no allowed cell left.
    Draw,
}

impl Status {
    /// The status as the command line's JSON spells it.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Ongoing => "ongoing",
            Self::Solved => "solved",
            Self::Stuck => "stuck",
            Self::Won(Side::Black) => "black-wins",
            Self::Won(Side::White) => "white-wins",
            Self::Draw => "draw",
        }
    }
}

/// The unchecked parts of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub title: Option<String>,
    pub board: Board,
    /// The kinds in use. For two players: black, then white.
    pub pieces: Vec<Piece>,
    pub legend: Legend,
    pub game: Game,
    pub start: Position,
    pub played: Vec<Move>,
}

/// A setup that has passed every check, and the position after its played moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    setup: Setup,
    position: Position,
}

impl Puzzle {
    pub fn new(mut setup: Setup) -> Result<Self, Invalid> {
        validate(&setup)?;
        let played = std::mem::take(&mut setup.played);
        let mut puzzle = Self { position: setup.start.clone(), setup };
        for (index, played) in played.into_iter().enumerate() {
            puzzle.advance(played).map_err(|why| Invalid::Played { index, why })?;
        }
        Ok(puzzle)
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn title(&self) -> Option<&str> {
        self.setup.title.as_deref()
    }

    pub fn board(&self) -> &Board {
        &self.setup.board
    }

    pub fn game(&self) -> &Game {
        &self.setup.game
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.setup.pieces
    }

    pub fn piece(&self, kind: Kind) -> &Piece {
        &self.setup.pieces[kind.index()]
    }

    pub fn symbol(&self, content: Content) -> char {
        content.map_or(self.setup.legend.empty, |kind| self.piece(kind).symbol)
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + Clone + use<> {
        (0..self.pieces().len()).map(Kind::new)
    }

    pub fn kind_named(&self, name: &str) -> Option<Kind> {
        self.kinds().find(|&kind| self.piece(kind).name == name)
    }

    /// The position after the played moves, from which solving goes on.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Adds a move to those played.
    pub fn advance(&mut self, next: Move) -> Result<(), Illegal> {
        let mut position = self.position.clone();
        self.play(&mut position, next)?;
        self.position = position;
        self.setup.played.push(next);
        Ok(())
    }

    /// Adds a list of moves to those played: all of them, or none.
    pub fn advance_by_text(&mut self, text: &str) -> Result<(), BadMove> {
        let mut position = self.position.clone();
        let moves = self.play_text(&mut position, text)?;
        self.position = position;
        self.setup.played.extend(moves);
        Ok(())
    }

    /// Plays a move on any position of this puzzle. An illegal move changes nothing.
    pub fn play(&self, position: &mut Position, next: Move) -> Result<(), Illegal> {
        match (self.game(), next) {
            (Game::Solitaire(game), Move::Step(step)) => game.play(self.board(), position, step),
            (Game::Line(game), Move::Stone(cell)) => {
                if self.status(position) != Status::Ongoing {
                    return Err(Illegal::GameOver);
                }
                game.place(self.board(), position, cell).map(drop)
            }
            _ => Err(Illegal::OtherGame),
        }
    }

    /// The moves that can be played, a forbidden stone among them.
    pub fn legal_moves(&self, position: &Position) -> Vec<Move> {
        match self.game() {
            Game::Solitaire(game) => {
                game.legal_steps(self.board(), position).map(Move::Step).collect()
            }
            Game::Line(_) if self.status(position) != Status::Ongoing => Vec::new(),
            Game::Line(_) => position.empty_cells().map(Move::Stone).collect(),
        }
    }

    pub fn status(&self, position: &Position) -> Status {
        match self.game() {
            Game::Solitaire(game) => game.status(self.board(), position),
            Game::Line(game) => game.status(self.board(), position),
        }
    }

    /// Every winning line on the board.
    pub fn lines(&self, position: &Position) -> Vec<Vec<Cell>> {
        let Game::Line(game) = self.game() else { return Vec::new() };
        Side::BOTH.into_iter().flat_map(|side| game.lines(self.board(), position, side)).collect()
    }

    /// The banned side and the cells forbidden to it. If both sides have bans, the side to move.
    pub fn forbidden(&self, position: &Position) -> Option<(Side, Vec<(Cell, Ban)>)> {
        let Game::Line(game) = self.game() else { return None };
        let sides = [position.turn, position.turn.opponent()];
        let side = sides.into_iter().find(|side| game.bans[side.index()].any())?;
        Some((side, game.forbidden(self.board(), position, side)))
    }

    /// The cells of [`Self::forbidden`], which are none in a game without bans.
    pub fn forbidden_cells(&self, position: &Position) -> Vec<(Cell, Ban)> {
        self.forbidden(position).map(|(_, cells)| cells).unwrap_or_default()
    }

    /// Groups `moves` as players count them: consecutive jumps by one peg are one move.
    pub fn turns<'a>(&self, moves: &'a [Move]) -> impl Iterator<Item = &'a [Move]> {
        moves.chunk_by(|&previous, &next| match (self.game(), previous, next) {
            (Game::Solitaire(game), Move::Step(previous), Move::Step(next)) => {
                game.continues(previous, next)
            }
            _ => false,
        })
    }
}

fn validate(setup: &Setup) -> Result<(), Invalid> {
    let Setup { board, pieces, legend, start, .. } = setup;
    if pieces.len() > limits::KINDS {
        return Err(Invalid::TooManyKinds);
    }
    let names: HashSet<_> = pieces.iter().map(|piece| &piece.name).collect();
    require(names.len() == pieces.len(), "two pieces have the same name")?;
    let symbols = pieces.iter().map(|piece| piece.symbol).chain([legend.empty, legend.none]);
    let symbols: HashSet<_> = symbols.collect();
    require(symbols.len() == pieces.len() + 2, "one symbol has two meanings")?;
    let fits = start.contents().len() == board.cell_count()
        && start.pieces().all(|(_, kind)| kind.index() < pieces.len());
    require(fits, "the start does not fit the board and its pieces")?;
    match &setup.game {
        Game::Solitaire(_) if start.piece_count() == 0 => Err(Invalid::NoPieces),
        Game::Solitaire(game) => game.validate(board, pieces),
        Game::Line(game) => {
            let names = pieces.iter().map(|piece| piece.name.as_str());
            require(names.eq(Side::BOTH.map(Side::name)), "the pieces must be black and white")?;
            game.validate(board, start)
        }
    }
}
