//! Guesses at how hard a move will be to prove. They steer the search and never decide it.
//!
//! Each is the exponential of a weighted sum. The weights were fitted by stochastic descent on
//! the time that renju problems take to solve, so they mean little one by one.

use super::edge::Edge;
use crate::model::{Cell, Side};
use crate::search::line::field::{Field, several};
use crate::search::line::transposition::Numbers;
use crate::search::line::vcf::Leads;

/// What a stone would make, counted by axis.
#[derive(Clone, Copy, Debug, Default)]
struct Shape {
    fours: u8,
    open_threes: u8,
    threes: u8,
    open_twos: u8,
    twos: u8,
}

/// A weight for each field of a [`Shape`].
type Weights = [f32; 5];

// What adds to the doubt about an attacking move.
const ATTACK_MAKES: Weights = [-0.82, -0.91, -0.95, -1.01, 0.0];
const ATTACK_SPOILS: Weights = [-1.01, 0.07, -0.34, 0.15, 0.0];
const BLOCK_MAKES: Weights = [0.5, 0.0, 0.1, -0.19, 0.0];
/// For a move closely and loosely in line with the attacker's last stone, and the one before.
const LINKS: [(usize, f32, f32); 2] = [(1, -0.89, -0.81), (3, -0.28, -0.18)];

// What adds to the strength of a defence.
const DEFENCE_MAKES: Weights = [0.0, 0.5, 0.31, 0.04, 0.03];
const DEFENCE_SPOILS: Weights = [0.32, 0.08, 0.11, -0.1, 0.0];

impl Shape {
    fn weigh(self, [four, open_three, three, open_two, two]: Weights) -> f32 {
        four * f32::from(self.fours)
            + open_three * f32::from(self.open_threes)
            + three * f32::from(self.threes)
            + open_two * f32::from(self.open_twos)
            + two * f32::from(self.twos)
    }
}

fn shape_at(field: &Field, cell: Cell, side: Side) -> Shape {
    let mut shape = Shape::default();
    for slot in field.slots(cell) {
        let four = field.through(slot, side, 2);
        let three = if four == 0 { field.through(slot, side, 3) } else { 0 };
        let two = if four | three == 0 { field.through(slot, side, 4) } else { 0 };
        shape.fours += u8::from(four != 0);
        shape.open_threes += u8::from(several(three));
        shape.threes += u8::from(three != 0 && !several(three));
        shape.open_twos += u8::from(several(two));
        shape.twos += u8::from(two != 0 && !several(two));
    }
    shape
}

/// The edge for an attacking move, to be finished by [`rate_attacks`]. Until then its
/// toll is the doubt that the move wins, and its proof number the doubt that it threatens.
pub fn attack(field: &Field, cell: Cell, side: Side, leads: &Leads) -> Edge {
    let (shape, other) = (shape_at(field, cell, side), side.opponent());
    let (doubt, unsure) = match shape {
        Shape { fours: 1.., .. } => {
            let block = field.opened_by(cell, side).first().unwrap_or(cell);
            (2.65 + shape_at(field, block, other).weigh(BLOCK_MAKES), -0.27)
        }
        Shape { open_threes: 1.., .. } => (1.78, 0.0),
        Shape { threes: 1.., .. } => (2.73, 0.74),
        _ if leads.near.contains(cell) => (2.23, 0.82),
        _ if leads.far.contains(cell) => (3.16, 0.85),
        _ => (4.77, 1.0),
    };
    let shapes = shape.weigh(ATTACK_MAKES) + shape_at(field, cell, other).weigh(ATTACK_SPOILS);
    let mut edge = Edge::new(cell, Numbers { proof: unsure, disproof: 1.0 });
    edge.toll = doubt + shapes + link(field, cell, side);
    edge
}

/// Attacks that have nothing to do with each other only multiply the positions.
fn link(field: &Field, cell: Cell, side: Side) -> f32 {
    let mut link = 0.0;
    for (ago, closely, loosely) in LINKS {
        let (mut close, mut loose) = (0, 0);
        let earlier = field.recent(ago).unwrap_or(cell);
        for (slot, its) in field.slots(cell).iter().zip(field.slots(earlier)) {
            let shared = if slot.word == its.word { its.cover } else { 0 };
            close |= (field.through(slot, side, 2) | field.through(slot, side, 3)) & shared;
            loose |= field.through(slot, side, 4) & shared;
        }
        link += if close != 0 {
            closely
        } else if loose != 0 {
            loosely
        } else {
            0.0
        };
    }
    link
}

/// How poorly the attack is supplied with stones in line.
fn want(field: &Field, attacker: Side) -> f32 {
    let windows = |side, stones| {
        let count: u32 =
            field.words.iter().map(|word| word.of(side).lacking(stones).count_ones()).sum();
        f32::from(u16::try_from(count + 2).unwrap_or(u16::MAX)).ln()
    };
    2.11 - 0.56 * windows(attacker, 2) - 0.71 * windows(attacker, 3)
        + 0.27 * windows(attacker.opponent(), 2)
}

/// Turns the doubts that the attacker's edges hold into tolls and numbers.
pub fn rate_attacks(field: &Field, attacker: Side, edges: &mut [Edge]) {
    let chances = edges.iter().map(|edge| (-edge.toll - edge.numbers.proof.max(0.0)).exp());
    let (plenty, want) = (chances.sum::<f32>().ln(), want(field, attacker));
    for edge in edges {
        let (doubt, unsure) = (edge.toll, edge.numbers.proof);
        edge.toll = 1.0 + (0.79 * doubt + 0.33 * plenty - 1.18).exp();
        edge.numbers = Numbers {
            proof: (0.98 + 0.41 * doubt - 0.36 * plenty + 1.37 * want + unsure).exp(),
            disproof: (-0.54 * doubt - 0.49 * unsure).exp(),
        };
    }
}

/// The edge for a move that is forced on either side.
pub fn forced(field: &Field, attacker: Side, cell: Cell) -> Edge {
    Edge::new(cell, Numbers { proof: want(field, attacker).exp(), disproof: 1.0 })
}

/// Gives the defender's edges their numbers, and puts the strongest first.
pub fn rate_defences(field: &Field, attacker: Side, edges: &mut [Edge]) {
    let want = want(field, attacker);
    for edge in &mut *edges {
        let strength = shape_at(field, edge.cell, attacker).weigh(DEFENCE_SPOILS)
            + shape_at(field, edge.cell, attacker.opponent()).weigh(DEFENCE_MAKES);
        let ease = if edge.delayed { 2.06 } else { 0.42 };
        edge.numbers = Numbers {
            proof: (strength + want - ease).exp(),
            disproof: (1.49 - 1.11 * strength - 0.67 * want).exp(),
        };
    }
    edges.sort_by(|a, b| a.numbers.disproof.total_cmp(&b.numbers.disproof));
}
