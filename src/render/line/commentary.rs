//! What each move of a main line does.

use crate::answer::{Node, Strategy};
use crate::model::{Cell, Line, Move, Position, Puzzle, Side};

/// A remark on each move of the strategy's main line, which the winner ends.
pub fn remarks(puzzle: &Puzzle, game: &Line, strategy: &Strategy, moves: &[Move]) -> Vec<String> {
    let mut scene = Scene { puzzle, game, position: puzzle.position().clone() };
    let mut node = &strategy.nodes[0];
    let mut remarks = Vec::new();
    for (index, &played) in moves.iter().enumerate() {
        let cell = played.cell;
        let side = scene.position.turn;
        let faced = scene.fives(side.opponent());
        let is_winners = (moves.len() - index) % 2 == 1;
        let defence = (!is_winners).then(|| scene.defence(cell, &faced, node));
        if puzzle.play(&mut scene.position, played).is_err() {
            break;
        }
        let reply = node.replies.iter().find(|&&(reply, _)| reply == cell);
        if let Some(&(_, next)) = reply.filter(|_| !is_winners && faced.is_empty()) {
            node = &strategy.nodes[next];
        }
        remarks.push(match defence {
            _ if index + 1 == moves.len() => scene.victory(side),
            Some(defence) => {
                defence + &scene.four(side).map(|four| format!("; {four}")).unwrap_or_default()
            }
            None if faced.is_empty() => scene.attack(side, node),
            None => format!("forced; {}", scene.attack(side, node)),
        });
    }
    remarks
}

/// The first few of these cells by name, and how many more there are.
pub fn some_of(puzzle: &Puzzle, cells: &[Cell]) -> String {
    const MOST: usize = 8;
    let (shown, rest) = cells.split_at(cells.len().min(MOST));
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

    fn attack(&self, side: Side, node: &Node) -> String {
        let run = self.puzzle.board().names(&node.threat).join(" ");
        self.four(side).unwrap_or_else(|| match node.threat.len() {
            0 => "a quiet move".to_owned(),
            _ => format!("threatens a forced win: {run}"),
        })
    }

    /// The loser is about to play `cell`, and the winner has these winning cells.
    fn defence(&self, cell: Cell, faced: &[Cell], node: &Node) -> String {
        let board = self.puzzle.board();
        match *faced {
            [] => {
                let mut others: Vec<_> = node.replies.iter().map(|&(reply, _)| reply).collect();
                others.retain(|&other| other != cell);
                others.sort_unstable();
                match (others.is_empty(), node.replies.is_empty()) {
                    (_, true) => "nothing stops it".to_owned(),
                    (true, _) => "the only defence".to_owned(),
                    _ => format!("other defences: {}", some_of(self.puzzle, &others)),
                }
            }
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

    fn victory(&self, side: Side) -> String {
        let board = self.puzzle.board();
        let lines = self.game.runs(board, &self.position, side);
        let spans = lines
            .iter()
            .map(|line| format!("{} to {}", board.name(line[0]), board.name(line[line.len() - 1])));
        format!("wins, with {}", spans.collect::<Vec<_>>().join(" and "))
    }
}
