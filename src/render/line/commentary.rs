//! What each move of a main line does.

use crate::answer::{Node, Ply, Strategy, ply_of};
use crate::model::{Cell, Line, Move, Position, Puzzle, Side};

/// A remark on each move of the strategy's main line, which the winner ends.
pub fn remarks(puzzle: &Puzzle, game: &Line, strategy: &Strategy, moves: &[Move]) -> Vec<String> {
    let mut scene = Scene { puzzle, game, position: puzzle.position().clone() };
    let mut cursor = strategy.start();
    let mut remarks = Vec::new();
    for (index, &played) in moves.iter().enumerate() {
        let ply = ply_of(puzzle, played);
        let side = scene.position.turn;
        let faced = scene.fives(side.opponent());
        let is_winners = (moves.len() - index) % 2 == 1;
        let defence = (!is_winners).then(|| scene.defence(ply, &faced, cursor.choice()));
        if puzzle.play(&mut scene.position, played).is_err() {
            break;
        }
        if is_winners {
            cursor.next_move();
        } else {
            cursor.reply(ply);
        }
        remarks.push(match defence {
            _ if ply.is_none() => "every empty cell is forbidden".to_owned(),
            _ if index + 1 == moves.len() => scene.victory(side),
            Some(defence) => {
                defence + &scene.four(side).map(|four| format!("; {four}")).unwrap_or_default()
            }
            None if faced.is_empty() => scene.attack(side, cursor.choice()),
            None => format!("forced; {}", scene.attack(side, cursor.choice())),
        });
    }
    remarks
}

/// The first few of these cells by name, and how many more there are.
pub fn some_of(puzzle: &Puzzle, cells: &[Cell]) -> String {
    const MAX_NAMED: usize = 8;
    let (shown, rest) = cells.split_at(cells.len().min(MAX_NAMED));
    let names = puzzle.board().names(shown).join(" ");
    if rest.is_empty() { names } else { format!("{names} and {} more", rest.len()) }
}

struct Scene<'a> {
    puzzle: &'a Puzzle,
    game: &'a Line,
    position: Position,
}

impl Scene<'_> {
    fn fives(&self, side: Side) -> Vec<Cell> {
        self.game.winning_moves(self.puzzle.board(), &self.position, side)
    }

    fn four(&self, side: Side) -> Option<String> {
        let names = self.puzzle.board().names(&self.fives(side));
        (!names.is_empty()).then(|| format!("threatens to win at {}", names.join(" and ")))
    }

    fn attack(&self, side: Side, choice: Option<&Node>) -> String {
        let threat: Vec<_> =
            choice.iter().flat_map(|node| &node.threat).flatten().copied().collect();
        let run = self.puzzle.board().names(&threat).join(" ");
        self.four(side).unwrap_or_else(|| match threat.len() {
            0 => "a quiet move".to_owned(),
            _ => format!("threatens a forced win: {run}"),
        })
    }

    /// The loser is about to play `ply`, and the winner has these winning cells.
    fn defence(&self, ply: Ply, faced: &[Cell], choice: Option<&Node>) -> String {
        let (board, replies) = (self.puzzle.board(), choice.map_or(&[][..], |node| &node.replies));
        let mut others: Vec<_> = replies.iter().filter_map(|&(reply, _)| reply).collect();
        others.retain(|&other| Some(other) != ply);
        others.sort_unstable();
        match *faced {
            _ if !others.is_empty() => format!("other defences: {}", some_of(self.puzzle, &others)),
            [] if replies.is_empty() => "nothing stops it".to_owned(),
            [] => "the only defence".to_owned(),
            [_, _, ..] if self.is_stopped_by(ply) => "forced".to_owned(),
            [only] => match self.game.ban(board, &self.position, only, self.position.turn) {
                Some(ban) => {
                    format!("the block at {} is forbidden ({})", board.name(only), ban.name())
                }
                None => "forced".to_owned(),
            },
            [_, _] => "cannot block both".to_owned(),
            _ => "cannot block them all".to_owned(),
        }
    }

    /// Whether the side to move leaves the other no winning cell by this move.
    fn is_stopped_by(&self, ply: Ply) -> bool {
        let (mut after, side) = (self.position.clone(), self.position.turn);
        ply.is_some_and(|cell| {
            after[cell] = Some(side.stone());
            self.game.winning_moves(self.puzzle.board(), &after, side.opponent()).is_empty()
        })
    }

    fn victory(&self, side: Side) -> String {
        let board = self.puzzle.board();
        let lines = self.game.runs(board, &self.position, side);
        let spans = lines
            .iter()
            .map(|line| format!("{} to {}", board.name(line[0]), board.name(line[line.len() - 1])));
        format!("wins, with {}", spans.collect::<Vec<_>>().join(" and "))
    }
}
