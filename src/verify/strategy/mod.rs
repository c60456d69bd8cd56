//! Checks a two-player strategy by playing it against every legal reply.
//!
//! Wherever the loser has a choice, each allowed cell is tried: a listed reply leads to its node,
//! and any other must lose to the threat. The only replies that are not played out are those
//! that lose on the spot: a forbidden stone, and one that leaves the winner a winning cell.

mod checker;
mod game;

use super::{Allowance, Failure, Won};
use crate::answer::{Node, PASS, Ply, SavedNode, SavedStrategy, Strategy, ply_name};
use crate::diagnostic::wording::counted;
use crate::model::{Board, Line, Puzzle, Side, Status};
use checker::Checker;
use game::Game;

pub fn check(
    puzzle: &Puzzle,
    rules: &Line,
    winner: Side,
    moves: &[String],
    strategy: &SavedStrategy,
    allowance: Allowance,
) -> Result<Won, Failure> {
    let (board, start) = (puzzle.board(), puzzle.position());
    // A rule's name adds nothing, since each of a side's rules places the same stone.
    let cells = moves.iter().map(|name| name.rsplit_once(':').map_or(&**name, |(_, cell)| cell));
    let line = cells.map(|name| ply(board, name)).collect::<Result<Vec<_>, _>>()?;
    check_ending(puzzle, &line, winner)?;
    let nodes = strategy.nodes.iter().enumerate().map(|(index, node)| {
        read(board, node, index + 1..strategy.nodes.len())
            .map_err(|why| format!("in node {index}, {why}"))
    });
    let nodes = nodes.collect::<Result<Vec<_>, _>>()?;
    match (line.is_empty(), nodes.is_empty()) {
        (true, true) => {
            return Ok(Won { reason: format!("{} has won already", winner.name()), plies: [0; 2] });
        }
        (true, false) => return Err("the game is over, yet it gives a strategy".into()),
        (false, true) => return Err("the strategy is empty".into()),
        (false, false) => {}
    }
    let strategy = Strategy { nodes };
    let mut checker =
        Checker::new(Game::new(board, rules, start, winner), &strategy.nodes, allowance);
    match checker.run() {
        Ok(()) => {}
        Err(Failure::Refuted(why)) => {
            let played: Vec<_> =
                checker.game.played.iter().map(|&ply| ply_name(board, ply)).collect();
            let after = if played.is_empty() { "" } else { " after " };
            return Err(format!("the strategy fails{after}{}: {why}", played.join(" ")).into());
        }
        Err(other) => return Err(other),
    }
    if let Some(index) = checker.used.iter().position(|used| !used) {
        return Err(format!("no play leads to node {index}").into());
    }
    check_main_line(&strategy, &line, winner == start.turn)?;
    let reason = match checker.replies {
        0 => format!("{} wins, and every reply is forced", winner.name()),
        replies => {
            format!(
                "{} wins against every defence ({} checked)",
                winner.name(),
                counted(replies, "reply")
            )
        }
    };
    Ok(Won { reason, plies: [line.len(), checker.game.longest] })
}

fn ply(board: &Board, name: &str) -> Result<Ply, String> {
    if name == PASS {
        return Ok(None);
    }
    board.cell_named(name).map(Some).ok_or_else(|| {
        let name: String = name.chars().take(20).flat_map(char::escape_debug).collect();
        format!("\"{name}\" is not a cell of this board")
    })
}

fn read(board: &Board, node: &SavedNode, later: std::ops::Range<usize>) -> Result<Node, String> {
    let cells = |names: &str| {
        names.split_whitespace().map(|name| ply(board, name)).collect::<Result<_, _>>()
    };
    let replies = node.replies.iter().map(|(name, &next)| {
        let reply = ply(board, name)?;
        let lost = || format!("{} leads to {next}, which is no later node", ply_name(board, reply));
        later.contains(&next).then_some((reply, next)).ok_or_else(lost)
    });
    Ok(Node {
        play: cells(&node.play)?,
        threat: cells(&node.threat)?,
        replies: replies.collect::<Result<_, _>>()?,
    })
}

/// The main line is a legal game that the winner wins.
fn check_ending(puzzle: &Puzzle, line: &[Ply], winner: Side) -> Result<(), String> {
    let mut position = puzzle.position().clone();
    for (number, &ply) in (1..).zip(line) {
        let next =
            ply.map_or(puzzle.pass(position.turn), |cell| Some(puzzle.stone(position.turn, cell)));
        if next.is_none_or(|next| puzzle.play(&mut position, next).is_err()) {
            return Err(format!(
                "move {number} of the main line, {}, is illegal",
                ply_name(puzzle.board(), ply)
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
fn check_main_line(strategy: &Strategy, line: &[Ply], winner_starts: bool) -> Result<(), String> {
    let mut cursor = strategy.start();
    for (number, &ply) in (1..line.len()).zip(line) {
        if (number % 2 == 1) != winner_starts {
            cursor.reply(ply);
        } else if cursor.next_move() != Some(ply) {
            return Err(format!("move {number} of the main line is not the strategy's"));
        }
    }
    Ok(())
}
