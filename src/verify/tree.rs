//! Checks the strategy of any game for two, by playing it against every turn of the loser.
//!
//! A reply always leads to a later node, so every game that follows the strategy ends.

use rustc_hash::FxHashSet;

use super::{Allowance, Finding};
use crate::answer::{SavedAnswer, SavedNode, Stop};
use crate::model::{Position, Puzzle, Side, Status};
use crate::notation::Notation;

pub fn check(
    puzzle: &Puzzle,
    saved: &SavedAnswer,
    nodes: &[SavedNode],
    allowance: Allowance,
) -> Finding {
    let start = puzzle.position();
    let winner = saved.verdict.winner(start.turn).unwrap_or(start.turn);
    let mut end = start.clone();
    if let Err(bad) = puzzle.play_text(&mut end, &saved.moves.join(" ")) {
        return Finding::Invalid(format!(
            "move {} of the main line is illegal: {}",
            bad.number, bad.reason
        ));
    }
    if puzzle.status(&end) != Status::Won(winner) {
        return Finding::Invalid(format!(
            "the main line does not end in a win for {}",
            winner.name()
        ));
    }
    match (puzzle.is_over(start), nodes.is_empty()) {
        (true, true) => return Finding::Valid(format!("{} has won already", winner.name())),
        (true, false) => {
            return Finding::Invalid("the game is over, yet it gives a strategy".to_owned());
        }
        (false, true) => return Finding::Invalid("the strategy is empty".to_owned()),
        (false, false) => {}
    }
    let mut checker = Checker { puzzle, winner, nodes, open: vec![(0, start.clone())], replies: 0 };
    let (mut seen, mut used) = (FxHashSet::default(), vec![false; nodes.len()]);
    while let Some((index, position)) = checker.open.pop() {
        if seen.len() * 2 * (start.contents().len() + 64) > allowance.bytes {
            seen.clear();
        }
        used[index] = true;
        if seen.insert((index, position.clone())) {
            match checker.node(index, position, allowance) {
                Ok(Ok(())) => {}
                Ok(Err(why)) => {
                    return Finding::Invalid(format!("the strategy fails in node {index}: {why}"));
                }
                Err(stop) => return Finding::Stopped(stop),
            }
        }
    }
    match used.iter().position(|used| !used) {
        Some(index) => Finding::Invalid(format!("no play leads to node {index}")),
        None => Finding::Valid(format!(
            "{} wins against every defence ({} replies checked)",
            winner.name(),
            checker.replies
        )),
    }
}

struct Checker<'a> {
    puzzle: &'a Puzzle,
    winner: Side,
    nodes: &'a [SavedNode],
    /// Each node that must win a position, and has yet to be seen to.
    open: Vec<(usize, Position)>,
    replies: u64,
}

impl Checker<'_> {
    fn node(
        &mut self,
        index: usize,
        mut position: Position,
        allowance: Allowance,
    ) -> Result<Result<(), String>, Stop> {
        let (puzzle, winner, node) = (self.puzzle, self.winner, &self.nodes[index]);
        let wanted = usize::from(position.turn == winner);
        match puzzle.play_text(&mut position, &node.play) {
            Err(bad) => return Ok(Err(format!("its move is illegal: {}", bad.reason))),
            Ok(moves) if puzzle.turns(&moves).count() != wanted || !node.threat.is_empty() => {
                return Ok(Err(format!("it must give {} just one move", winner.name())));
            }
            Ok(_) => {}
        }
        let mut listed = 0;
        match puzzle.status(&position) {
            Status::Won(side) if side == winner => {}
            Status::Ongoing => {
                for turn in puzzle.legal_turns(&position) {
                    (allowance.spend)(1)?;
                    self.replies += 1;
                    let (mut next, text) =
                        (position.clone(), puzzle.turn_text(&turn, Notation::Cells));
                    match (puzzle.play_on(&mut next, &turn), node.replies.get(&text)) {
                        (Ok(Status::Won(side)), None) if side == winner => {}
                        (Ok(Status::Ongoing), None)
                            if !puzzle.winning_turns(&next, winner).is_empty() => {}
                        (Ok(Status::Ongoing), Some(&later))
                            if (index + 1..self.nodes.len()).contains(&later) =>
                        {
                            self.open.push((later, next));
                            listed += 1;
                        }
                        (Ok(Status::Ongoing), _) => {
                            return Ok(Err(format!("no later node meets the reply {text}")));
                        }
                        _ => return Ok(Err(format!("the reply {text} ends the game"))),
                    }
                }
            }
            _ => return Ok(Err(format!("{} does not win by its move", winner.name()))),
        }
        Ok(if listed == node.replies.len() {
            Ok(())
        } else {
            Err("it lists a reply that cannot be played".to_owned())
        })
    }
}
