//! Plays a strategy against every reply, depth first.

use rustc_hash::FxHashSet;

use super::game::{Game, Mark, Reached};
use crate::answer::{Node, Ply, ply_name};
use crate::verify::{Allowance, Failure};

/// A small file can describe more games than anyone could wait for.
const MAX_STEPS: u64 = 200_000_000;
const STEPS_A_REPORT: u64 = 4096;
/// What it costs to remember a choice, besides its position.
const BYTES_A_CHOICE: usize = 96;

/// A choice of the loser's on the way to the present position.
struct Choice<'a> {
    node: &'a Node,
    mark: Mark,
    untried: std::vec::IntoIter<Ply>,
}

pub struct Checker<'a> {
    pub game: Game<'a>,
    /// For each node: whether some play has led to it.
    pub used: Vec<bool>,
    pub replies: u64,
    nodes: &'a [Node],
    allowance: Allowance<'a>,
    choices: Vec<Choice<'a>>,
    /// The choices that have been met, for play that comes to one by another way.
    seen: FxHashSet<(usize, usize, u8, Box<[u8]>)>,
    reported: u64,
}

impl<'a> Checker<'a> {
    pub fn new(game: Game<'a>, nodes: &'a [Node], allowance: Allowance<'a>) -> Self {
        let (used, seen) = (vec![false; nodes.len()], FxHashSet::default());
        Self { game, used, replies: 0, nodes, allowance, choices: Vec::new(), seen, reported: 0 }
    }

    /// If it is refuted, the game is left where it went wrong.
    pub fn run(&mut self) -> Result<(), Failure> {
        self.enter(0)?;
        while let Some(choice) = self.choices.last_mut() {
            let (node, mark) = (choice.node, choice.mark);
            let Some(reply) = choice.untried.next() else {
                self.choices.pop();
                continue;
            };
            self.replies += 1;
            self.take(mark, reply)?;
            if let Some(&(_, next)) = node.replies.iter().find(|&&(listed, _)| listed == reply) {
                self.enter(next)?;
            } else if let Err(why) = self.threat(&node.threat)? {
                let name = ply_name(self.game.board, reply);
                return Err(format!("{why}, and the reply {name} is not listed").into());
            }
        }
        Ok(())
    }

    /// Goes back to a choice and plays a reply, if the limits allow.
    fn take(&mut self, mark: Mark, reply: Ply) -> Result<(), Failure> {
        let steps = self.game.steps;
        if steps > MAX_STEPS {
            return Err(Failure::TooLarge);
        }
        if steps - self.reported >= STEPS_A_REPORT {
            (self.allowance.spend)(steps - self.reported)?;
            self.reported = steps;
        }
        self.game.back_to(mark);
        self.game.play(reply);
        Ok(())
    }

    /// Plays a node's forced moves, and stacks the choice that they lead to.
    fn enter(&mut self, index: usize) -> Result<(), String> {
        let node = &self.nodes[index];
        self.used[index] = true;
        let mut play = &node.play[..];
        let has_choice = !node.threat.is_empty() || !node.replies.is_empty();
        let replies = match self.game.force(&mut play)? {
            Reached::Win if play.is_empty() && !has_choice => return Ok(()),
            Reached::Win => return Err(format!("the game is won, yet node {index} goes on")),
            Reached::Choice if !play.is_empty() => {
                return Err("the last stone is no four, so the reply is not forced".to_owned());
            }
            Reached::Fork(_) if !play.is_empty() => {
                return Err("the last four has two blocks, so the reply is not forced".to_owned());
            }
            _ if !self.is_new(index) => return Ok(()),
            Reached::Choice => self.game.plies(),
            Reached::Fork(blocks) => blocks.into_iter().map(Some).collect(),
        };
        if let Some(&(reply, _)) = node.replies.iter().find(|(reply, _)| !replies.contains(reply)) {
            let name = ply_name(self.game.board, reply);
            return Err(format!(
                "it lists the reply {name}, which is taken, forbidden or loses at once"
            ));
        }
        self.choices.push(Choice { node, mark: self.game.mark(), untried: replies.into_iter() });
        Ok(())
    }

    fn is_new(&mut self, index: usize) -> bool {
        let position = &self.game.position;
        let packed: Box<[u8]> = position
            .contents()
            .chunks(4)
            .map(|cells| {
                let codes = cells
                    .iter()
                    .map(|content| content.map_or(0, |kind| 1 + u8::from(kind.index() > 0)));
                codes.fold(0, |byte, code| byte << 2 | code)
            })
            .collect();
        if self.seen.len() * (packed.len() + BYTES_A_CHOICE) > self.allowance.bytes {
            self.seen.clear();
        }
        self.seen.insert((index, self.game.played.len(), position.passes, packed))
    }

    /// Plays the fours against every block. The inner error says why they do not win.
    fn threat(&mut self, mut run: &'a [Ply]) -> Result<Result<(), String>, Failure> {
        let mut untried = Vec::new();
        loop {
            match self.game.force(&mut run) {
                Ok(Reached::Win) => {}
                Ok(Reached::Fork(blocks)) => {
                    untried.extend(blocks.into_iter().map(|block| (self.game.mark(), block, run)));
                }
                Ok(Reached::Choice) => {
                    return Ok(Err("the threat's last stone is no four".to_owned()));
                }
                Err(why) => return Ok(Err(why)),
            }
            let Some((mark, block, rest)) = untried.pop() else { return Ok(Ok(())) };
            self.take(mark, Some(block))?;
            run = rest;
        }
    }
}
