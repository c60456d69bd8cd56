//! A strategy as a tree of variations, each played out to the winning line.
//!
//! A strategy leaves out forced blocks, and the replies that one run of fours beats alike. The
//! blocks are written, and the run is a comment, with one such reply as an example where the tree
//! would otherwise end.

use rustc_hash::FxHashSet;

use super::node;
use crate::answer::{Cursor, Ply, Stop, Strategy, ply_of};
use crate::model::{Cell, Line, Move, Position, Puzzle, Side, Status};

/// A small strategy can describe more games than any viewer could open.
pub const MAX_BYTES: usize = 16 << 20;

pub enum Unwritten {
    TooLarge,
    Stopped(Stop),
}

pub struct Variations<'a> {
    pub puzzle: &'a Puzzle,
    pub line: &'a Line,
    pub winner: Side,
}

/// A game that follows the strategy.
#[derive(Clone)]
struct Game<'a> {
    position: Position,
    cursor: Cursor<'a>,
    /// The rest of the main line, while the game is on it.
    main: &'a [Move],
    last: Cell,
}

enum Part<'a> {
    /// A variation that opens with this reply.
    Reply(Game<'a>, Ply),
    Close,
}

impl Variations<'_> {
    /// The nodes that follow the puzzle's position. The first variation is always the main line.
    /// If they would take more than `room` bytes, each position is played out only once.
    pub fn write(
        &self,
        strategy: &Strategy,
        main: &[Move],
        room: usize,
        spend: &dyn Fn() -> Result<(), Stop>,
    ) -> Result<String, Unwritten> {
        match self.tree(strategy, main, (room, false), spend) {
            Err(Unwritten::TooLarge) => self.tree(strategy, main, (MAX_BYTES, true), spend),
            whole => whole,
        }
    }

    fn tree(
        &self,
        strategy: &Strategy,
        main: &[Move],
        (room, merges): (usize, bool),
        spend: &dyn Fn() -> Result<(), Stop>,
    ) -> Result<String, Unwritten> {
        let (position, last) = (self.puzzle.position().clone(), Cell::new(0));
        let mut current = Some(Game { position, cursor: strategy.start(), main, last });
        let (mut text, mut parts, mut seen) = (String::new(), Vec::new(), FxHashSet::default());
        loop {
            while let Some(mut game) = current.take() {
                spend().map_err(Unwritten::Stopped)?;
                if text.len() > room {
                    return Err(Unwritten::TooLarge);
                }
                let plies = self.plies(&game);
                if merges && plies.len() > 1 && !seen.insert(game.position.clone()) {
                    text += "C[The same position as in an earlier variation.]";
                    break;
                }
                if game.position.turn != self.winner {
                    text += &self.remark(&game);
                }
                if let [only] = plies[..] {
                    current = self.play(&mut game, only, &mut text).then_some(game);
                } else {
                    let replies = plies.into_iter().rev();
                    parts.extend(
                        replies.flat_map(|ply| [Part::Close, Part::Reply(game.clone(), ply)]),
                    );
                }
            }
            match parts.pop() {
                None => return Ok(text),
                Some(Part::Close) => text.push(')'),
                Some(Part::Reply(mut game, ply)) => {
                    text += "\n(";
                    current = self.play(&mut game, ply, &mut text).then_some(game);
                }
            }
        }
    }

    /// Whether the game goes on.
    fn play(&self, game: &mut Game, ply: Ply, text: &mut String) -> bool {
        let (puzzle, side) = (self.puzzle, game.position.turn);
        let Some(next) = ply.map_or(puzzle.pass(side), |cell| Some(puzzle.stone(side, cell)))
        else {
            return false;
        };
        *text += &node(puzzle, next);
        if side == self.winner {
            game.cursor.next_move();
        } else {
            game.cursor.reply(ply);
        }
        game.main = match game.main {
            [first, rest @ ..] if ply_of(puzzle, *first) == ply => rest,
            _ => &[],
        };
        game.last = ply.unwrap_or(game.last);
        puzzle.play_on(&mut game.position, &[next]) == Ok(Status::Ongoing)
    }

    /// The winner's one move, or the loser's variations.
    fn plies(&self, game: &Game) -> Vec<Ply> {
        let main = game.main.first().map(|&next| ply_of(self.puzzle, next));
        if game.position.turn == self.winner {
            let five = || self.fives(&game.position).first().map(|&cell| Some(cell));
            return main
                .or_else(five)
                .or_else(|| game.cursor.clone().next_move())
                .into_iter()
                .collect();
        }
        let listed = game.cursor.choice().into_iter().flat_map(|node| &node.replies);
        let others = listed.map(|&(ply, _)| ply).filter(|&ply| Some(ply) != main);
        let plies: Vec<_> = main.into_iter().chain(others).collect();
        if plies.is_empty() { vec![self.example(game)] } else { plies }
    }

    fn fives(&self, position: &Position) -> Vec<Cell> {
        self.line.winning_moves(self.puzzle.board(), position, self.winner)
    }

    /// The reply that the strategy takes for granted: a block, or else a stone beside the last.
    fn example(&self, Game { position, last, .. }: &Game) -> Ply {
        let (board, fives) = (self.puzzle.board(), self.fives(position));
        let is_allowed = |&cell: &Cell| self.puzzle.ban(position, cell, position.turn).is_none();
        let stops_all = |&cell: &Cell| {
            let mut after = position.clone();
            after[cell] = Some(position.turn.stone());
            fives
                .iter()
                .all(|&five| five == cell || !self.line.wins_at(board, &after, five, self.winner))
        };
        let mut cells: Vec<_> = position.empty_cells().collect();
        cells.sort_by_key(|&cell| {
            let away = board.offset(*last, cell);
            (!fives.contains(&cell), away.rows.abs() + away.columns.abs())
        });
        // Only a line that must be unblocked can be stopped from beside its winning cell.
        let blocks = cells.iter().copied().filter(|_| self.line.unblocked).filter(stops_all);
        blocks.chain(cells.iter().copied()).find(is_allowed)
    }

    /// A comment on the node before the loser's choice.
    fn remark(&self, game: &Game) -> String {
        let Some(choice) = game.cursor.choice().filter(|node| !node.threat.is_empty()) else {
            return String::new();
        };
        let run: Vec<_> = choice.threat.iter().flatten().copied().collect();
        let which =
            if choice.replies.is_empty() { "Any reply" } else { "Any reply that is not given" };
        format!("C[{which} loses to {}.]", self.puzzle.board().names(&run).join(" "))
    }
}
