//! Checks a two-player strategy by playing it against every legal reply.
//!
//! Wherever the loser has a choice, each allowed cell is tried: a listed reply leads to its node,
//! and any other must lose to the threat. The only replies that are not played out are those
//! that lose on the spot: a forbidden stone, and one that leaves the winner a winning cell.

mod game;

use rustc_hash::FxHashSet;

use super::Finding;
use crate::answer::{Node, SavedAnswer, SavedNode, SavedStrategy, Verdict};
use crate::model::{Board, Cell, Line, Position, Puzzle, Side, Status};
use game::{Game, Reached};

/// A small file can describe more games than anyone could wait for.
const MOST_STEPS: u64 = 200_000_000;
const MOST_REMEMBERED_CELLS: usize = 64 << 20;

/// An error says why the strategy does not hold.
pub fn check(
    puzzle: &Puzzle,
    rules: &Line,
    saved: &SavedAnswer,
    strategy: &SavedStrategy,
) -> Result<Finding, String> {
    let (board, start) = (puzzle.board(), puzzle.position());
    let winner = if saved.verdict == Verdict::Win { start.turn } else { start.turn.opponent() };
    let line = saved.moves.iter().map(|name| cell(board, name)).collect::<Result<Vec<_>, _>>()?;
    check_ending(puzzle, &line, winner)?;
    let nodes = strategy.nodes.iter().enumerate().map(|(index, node)| {
        read(board, node, index + 1..strategy.nodes.len())
            .map_err(|why| format!("in node {index}, {why}"))
    });
    let nodes = nodes.collect::<Result<Vec<_>, _>>()?;
    match (line.is_empty(), nodes.is_empty()) {
        (true, true) => return Ok(Finding::Valid(format!("{} has won already", winner.name()))),
        (true, false) => return Err("the game is over, yet it gives a strategy".to_owned()),
        (false, true) => return Err("the strategy is empty".to_owned()),
        (false, false) => {}
    }
    let game = Game::new(board, rules, start, winner);
    let mut checker = Checker {
        game,
        nodes: &nodes,
        used: vec![false; nodes.len()],
        won: FxHashSet::default(),
        replies: 0,
    };
    let outcome = checker.node(0);
    if outcome.is_err() && checker.game.steps > MOST_STEPS {
        return Ok(Finding::Unproved("the strategy is too large to check".to_owned()));
    }
    outcome.map_err(|why| match checker.game.played.as_slice() {
        [] => format!("the strategy fails: {why}"),
        played => format!("the strategy fails after {}: {why}", board.names(played).join(" ")),
    })?;
    if let Some(index) = checker.used.iter().position(|used| !used) {
        return Err(format!("no play leads to node {index}"));
    }
    check_main_line(Game::new(board, rules, start, winner), &nodes, &line)?;
    Ok(Finding::Valid(match checker.replies {
        0 => format!("{} wins, and every reply is forced", winner.name()),
        replies => {
            format!("{} wins against every defence ({replies} replies checked)", winner.name())
        }
    }))
}

fn cell(board: &Board, name: &str) -> Result<Cell, String> {
    board.cell_named(name).ok_or_else(|| {
        let name: String = name.chars().take(20).flat_map(char::escape_debug).collect();
        format!("\"{name}\" is not a cell of this board")
    })
}

fn read(board: &Board, node: &SavedNode, later: std::ops::Range<usize>) -> Result<Node, String> {
    let cells = |names: &str| {
        names.split_whitespace().map(|name| cell(board, name)).collect::<Result<_, _>>()
    };
    let replies = node.replies.iter().map(|(name, &next)| {
        let reply = cell(board, name)?;
        let lost = || format!("{} leads to {next}, which is no later node", board.name(reply));
        later.contains(&next).then_some((reply, next)).ok_or_else(lost)
    });
    Ok(Node {
        play: cells(&node.play)?,
        threat: cells(&node.threat)?,
        replies: replies.collect::<Result<_, _>>()?,
    })
}

/// The main line is a legal game that the winner wins.
fn check_ending(puzzle: &Puzzle, line: &[Cell], winner: Side) -> Result<(), String> {
    let mut position = puzzle.position().clone();
    for (number, &cell) in (1..).zip(line) {
        let stone = puzzle.stone(position.turn, cell);
        if puzzle.play(&mut position, stone).is_err() {
            return Err(format!(
                "move {number} of the main line, {}, is illegal",
                puzzle.board().name(cell)
            ));
        }
    }
    if puzzle.status(&position) == Status::Won(winner) {
        Ok(())
    } else {
        Err(format!("the main line does not end in a win for {}", winner.name()))
    }
}

/// In the main line the winner keeps to the strategy, or ends the game.
fn check_main_line(mut game: Game, nodes: &[Node], line: &[Cell]) -> Result<(), String> {
    let mut node = &nodes[0];
    let mut run = node.play.iter();
    for (number, &cell) in (1..line.len()).zip(line) {
        if game.position.turn == game.winner {
            if run.next() != Some(&cell) {
                return Err(format!("move {number} of the main line is not the strategy's"));
            }
        } else if game.fives(game.winner).next().is_none() {
            run = node.threat.iter();
            if let Some(&(_, next)) = node.replies.iter().find(|&&(reply, _)| reply == cell) {
                node = &nodes[next];
                run = node.play.iter();
            }
        }
        game.place(cell);
    }
    Ok(())
}

struct Checker<'a> {
    game: Game<'a>,
    nodes: &'a [Node],
    used: Vec<bool>,
    /// The choices that have been checked, for play that comes to one by another way.
    won: FxHashSet<(usize, Position)>,
    replies: u64,
}

impl Checker<'_> {
    /// On failure the game is left where it went wrong.
    fn node(&mut self, index: usize) -> Result<(), String> {
        let node = &self.nodes[index];
        self.used[index] = true;
        let mut play = node.play.iter().copied();
        let reached = self.game.force(&mut play)?;
        let has_choice = !node.threat.is_empty() || !node.replies.is_empty();
        match reached {
            Reached::Win if play.len() == 0 && !has_choice => Ok(()),
            Reached::Win => Err(format!("the game is won, yet node {index} goes on")),
            Reached::Choice if play.len() == 0 => self.choice(index),
            Reached::Choice => {
                Err("the last stone is no four, so the reply is not forced".to_owned())
            }
        }
    }

    fn choice(&mut self, index: usize) -> Result<(), String> {
        let (node, board) = (&self.nodes[index], self.game.board);
        if self.won.len() * board.cell_count() > MOST_REMEMBERED_CELLS {
            self.won.clear();
        }
        if !self.won.insert((index, self.game.position.clone())) {
            return Ok(());
        }
        if let Some(&(reply, _)) = node.replies.iter().find(|&&(reply, _)| !self.game.allows(reply))
        {
            return Err(format!(
                "it lists the reply {}, which is taken or forbidden",
                board.name(reply)
            ));
        }
        let mark = self.game.mark();
        for reply in board.cells() {
            if self.game.steps > MOST_STEPS {
                return Err("it is too large to check".to_owned());
            }
            if !self.game.allows(reply) {
                continue;
            }
            self.replies += 1;
            self.game.place(reply);
            match node.replies.iter().find(|&&(listed, _)| listed == reply) {
                Some(&(_, next)) => self.node(next)?,
                None => self.threat(&node.threat).map_err(|why| {
                    format!("{why}, and the reply {} is not listed", board.name(reply))
                })?,
            }
            self.game.back_to(mark);
        }
        Ok(())
    }

    fn threat(&mut self, threat: &[Cell]) -> Result<(), String> {
        match self.game.force(&mut threat.iter().copied())? {
            Reached::Win => Ok(()),
            Reached::Choice => Err("the threat's last stone is no four".to_owned()),
        }
    }
}
