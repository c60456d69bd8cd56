//! Writes a proved claim out as a strategy.
//!
//! The table gives the attacker's moves. Whatever it has lost is proved again.

use rustc_hash::FxHashMap;

use crate::answer::{Node, Stop, Strategy};
use crate::model::{Cell, Side};
use crate::search::Reservation;
use crate::search::line::claim::{Claim, Play};
use crate::search::line::dfpn::Tree;
use crate::search::line::field::{Cells, Few};
use crate::search::line::schedule::{Team, decide};
use crate::search::line::vcf::Effort;
use crate::search::line::worker::Halt;

/// A node of the strategy, and the most stones that the winner places from there on.
#[derive(Clone, Copy, Debug)]
struct Written {
    index: usize,
    stones: usize,
}

pub struct Writer<'a> {
    team: &'a mut Team,
    /// The widest kind of play that may be used.
    widest: Play,
    /// Each node comes after its children, until the list is turned round.
    nodes: Vec<Node>,
    by_content: FxHashMap<Node, usize>,
    by_position: FxHashMap<u64, Written>,
    memory: Reservation,
    bytes: usize,
}

impl<'a> Writer<'a> {
    /// What a position costs in the lists and maps here, and when it is saved.
    const BYTES_PER_POSITION: usize = 1024;

    /// The strategy for a claim that holds, and the most stones that it takes. If the claim is
    /// `tight`, no fewer stones would do, and the main line shows the longest defence.
    pub fn write(
        team: &'a mut Team,
        claim: Claim,
        widest: Play,
        tight: bool,
    ) -> Result<(Strategy, usize), Stop> {
        let depth = team.field().depth();
        let mut writer = Self {
            memory: team.budget().reserve(0)?,
            team,
            widest,
            nodes: Vec::new(),
            by_content: FxHashMap::default(),
            by_position: FxHashMap::default(),
            bytes: 0,
        };
        let root = if claim.attacker_moves() {
            writer.attack(claim, tight)
        } else {
            writer.follow(claim, Vec::new(), tight)
        };
        writer.team.field().rewind(depth);
        let stones = root?.stones;
        let mut nodes = writer.nodes;
        nodes.reverse();
        let last = nodes.len() - 1;
        for (_, index) in nodes.iter_mut().flat_map(|node| &mut node.replies) {
            *index = last - *index;
        }
        Ok((Strategy { nodes }, stones))
    }

    fn attack(&mut self, claim: Claim, tight: bool) -> Result<Written, Stop> {
        let field = self.team.field();
        let (key, depth) = (field.hash ^ Claim { play: Play::Any, ..claim }.key(), field.depth());
        if let Some(&written) = self.by_position.get(&key).filter(|_| !tight) {
            return Ok(written);
        }
        self.bytes += Self::BYTES_PER_POSITION;
        self.memory.resize(self.bytes)?;
        let written = self.follow(claim, Vec::new(), tight)?;
        self.team.field().rewind(depth);
        self.by_position.insert(key, written);
        Ok(written)
    }

    /// Follows forced play until the game is won or the defender has a choice.
    fn follow(
        &mut self,
        mut claim: Claim,
        mut play: Vec<Cell>,
        tight: bool,
    ) -> Result<Written, Stop> {
        let (attacker, defender) = (claim.attacker, claim.defender());
        loop {
            if claim.attacker_moves() {
                let (proved, best) = self.winning_move(claim)?;
                let Some(cell) = best else {
                    let mut run = std::mem::take(&mut self.team.lead.vcf.run);
                    let field = self.team.field();
                    field.trim_run(attacker, &mut run);
                    let last_stone = usize::from(!field.wins_at(run[0], attacker));
                    play.extend(run);
                    return Ok(self.add(play.len() + last_stone, Node { play, ..Node::default() }));
                };
                play.push(cell);
                self.team.field().place(cell, attacker);
                claim = proved.next();
            }
            let field = self.team.field();
            match field.winning_cells(attacker) {
                Few::None => return self.defence(claim, play, tight),
                Few::One(block) if !field.is_forbidden(block, defender) => {
                    field.place(block, defender);
                }
                _ => return Ok(self.add(play.len() + 1, Node { play, ..Node::default() })),
            }
            claim = claim.next();
        }
    }

    /// The claim as it was proved, with its move. No move means a win by the run in `vcf`.
    fn winning_move(&mut self, mut claim: Claim) -> Result<(Claim, Option<Cell>), Stop> {
        let (side, stones) = (claim.attacker, claim.stones);
        if self.team.finish(|tree| find_short_run(tree, side, stones))? {
            return Ok((claim, None));
        }
        loop {
            let lead = &self.team.lead.worker;
            let known = lead.table.get(lead.field.hash ^ claim.key());
            if let Some(entry) = known.filter(|entry| entry.numbers.is_won()) {
                if entry.best.is_some() {
                    return Ok((claim, entry.best));
                }
                let found = self.team.finish(|tree| {
                    tree.vcf.wins(&mut tree.worker, side, stones, Effort::Complete, None)
                })?;
                assert!(found, "a win without a move is a win by fours");
                return Ok((claim, None));
            }
            let proved = decide(self.team, Claim { play: self.widest, ..claim })?;
            claim = proved.expect("every reply to a proved claim loses");
        }
    }

    fn defence(&mut self, claim: Claim, play: Vec<Cell>, tight: bool) -> Result<Written, Stop> {
        let (attacker, defender) = (claim.attacker, claim.defender());
        let (threat, mut cells) = self.team.finish(|tree| threat_and_defences(tree, claim))?;
        let longest = if tight { self.longest_defence(claim, &cells)? } else { None };
        cells.extend(longest.filter(|cell| !cells.contains(cell)));
        let mut replies = Vec::with_capacity(cells.len());
        for cell in cells {
            let field = self.team.field();
            let is_four = field.opened_by(cell, defender) != Few::None;
            let is_block = field.opened_by(cell, attacker) != Few::None;
            field.place(cell, defender);
            let written = self.attack(claim.next(), longest == Some(cell))?;
            self.team.field().undo();
            // The first reply is the main line, where an idle four would only be in the way.
            replies.push((
                (longest == Some(cell), !is_four, written.stones, is_block),
                cell,
                written,
            ));
        }
        replies.sort_by_key(|&(interest, ..)| std::cmp::Reverse(interest));
        let stones =
            replies.iter().map(|(.., written)| written.stones).fold(threat.len() + 1, usize::max);
        let replies = replies.into_iter().map(|(_, cell, written)| (cell, written.index)).collect();
        Ok(self.add(play.len() + stones, Node { play, threat, replies }))
    }

    /// A reply after which the attacker needs all of its stones.
    fn longest_defence(&mut self, claim: Claim, likely: &[Cell]) -> Result<Option<Cell>, Stop> {
        let sooner = Claim { stones: claim.stones - 1, play: self.widest, ..claim.next() };
        let field = self.team.field();
        let others = field.vacant_cells().filter(|cell| !likely.contains(cell));
        let mut cells: Vec<_> = likely.iter().copied().chain(others).collect();
        cells.retain(|&cell| !field.is_forbidden(cell, claim.turn));
        for cell in cells {
            self.team.field().place(cell, claim.turn);
            let wins_sooner = decide(self.team, sooner)?.is_some();
            self.team.field().undo();
            if !wins_sooner {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }

    fn add(&mut self, stones: usize, node: Node) -> Written {
        let index = *self.by_content.entry(node).or_insert_with_key(|node| {
            self.nodes.push(node.clone());
            self.nodes.len() - 1
        });
        Written { index, stones }
    }
}

/// Glances for a win by fours, and then for a shorter one.
fn find_short_run(tree: &mut Tree, side: Side, mut stones: usize) -> Result<bool, Halt> {
    let mut shortest = Vec::new();
    while tree.vcf.wins(&mut tree.worker, side, stones, Effort::Glance(None), None)? {
        std::mem::swap(&mut shortest, &mut tree.vcf.run);
        stones = shortest.len();
        if stones == 1 {
            break;
        }
    }
    tree.vcf.run = shortest;
    Ok(!tree.vcf.run.is_empty())
}

/// The attacker's threat, which may be none, and the allowed replies that it does not answer.
fn threat_and_defences(tree: &mut Tree, claim: Claim) -> Result<(Vec<Cell>, Vec<Cell>), Halt> {
    let side = claim.attacker;
    let thorough =
        if claim.play == Play::Any { claim } else { Claim { play: Play::Threats, ..claim } };
    let threatens =
        find_short_run(tree, side, claim.stones)? || tree.expansion().find_threat(thorough)?;
    let mut threat = if threatens { tree.vcf.run.clone() } else { Vec::new() };
    tree.worker.field.trim_run(side, &mut threat);
    let zone: Cells = if threatens {
        tree.worker.field.zone(side, &threat)
    } else {
        tree.worker.field.vacant_cells().collect()
    };
    let field = &mut tree.worker.field;
    let defends = |&cell: &Cell| {
        !field.is_forbidden(cell, claim.turn) && field.breaks_run(cell, side, &threat)
    };
    let defences = zone.iter().filter(defends).collect();
    Ok((threat, defences))
}
