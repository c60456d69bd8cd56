//! Guesses at how hard a move will be to prove. They steer the search and never decide it.
//!
//! Each is the exponential of a weighted sum. The weights were fitted by stochastic descent on
//! the time that renju problems take to solve.

use super::cells::several;
use super::field::Field;
use super::fours::Leads;
use super::numbers::Edge;
use super::table::Numbers;
use super::worker::w;
use crate::model::{Cell, Side};

/// What a stone would make, counted by axis.
#[derive(Clone, Copy, Debug, Default)]
struct Shape {
    fours: u8,
    open_threes: u8,
    threes: u8,
    open_twos: u8,
    twos: u8,
}

impl Shape {
    fn weigh(self, [four, open_three, three, open_two, two]: [f32; 5]) -> f32 {
        four * f32::from(self.fours)
            + open_three * f32::from(self.open_threes)
            + three * f32::from(self.threes)
            + open_two * f32::from(self.open_twos)
            + two * f32::from(self.twos)
    }
}

fn count(number: usize) -> f32 {
    u16::try_from(number).unwrap_or(u16::MAX).into()
}

impl Field {
    fn shape(&self, cell: Cell, side: Side) -> Shape {
        let mut shape = Shape::default();
        for slot in self.slots(cell) {
            let four = self.through(slot, side, 2);
            let three = if four == 0 { self.through(slot, side, 3) } else { 0 };
            let two = if four | three == 0 { self.through(slot, side, 4) } else { 0 };
            shape.fours += u8::from(four != 0);
            shape.open_threes += u8::from(several(three));
            shape.threes += u8::from(three != 0 && !several(three));
            shape.open_twos += u8::from(several(two));
            shape.twos += u8::from(two != 0 && !several(two));
        }
        shape
    }

    /// The edge for an attacking move, to be finished by [`Self::rate_attacks`]. Until then its
    /// toll is the doubt that the move wins, and its proof number the doubt that it threatens.
    pub fn attack(&self, cell: Cell, side: Side, leads: &Leads) -> Edge {
        let (shape, other) = (self.shape(cell, side), side.opponent());
        let (kind, unsure) = match shape {
            Shape { fours: 1.., .. } => {
                let block = self.opened_by(cell, side).first().unwrap_or(cell);
                let gives = self.shape(block, other).weigh([
                    w(1, 1.0),
                    w(2, 0.6),
                    w(3, 0.2),
                    w(4, 0.1),
                    0.0,
                ]);
                let loses =
                    self.shape(block, side).weigh([0.0, w(5, 0.2), w(6, 0.1), w(7, 0.05), 0.0]);
                (w(0, 1.0) + gives + loses, w(36, -0.5))
            }
            Shape { open_threes: 1.., .. } => (w(8, 0.5), 0.0),
            Shape { threes: 1.., .. } => (w(9, 0.8), w(58, 0.5)),
            _ if leads.near.contains(cell) => (w(10, 0.3), w(59, 0.5)),
            _ if leads.far.contains(cell) => (w(60, 1.5), w(61, 0.8)),
            _ => (3.0, 1.0),
        };
        let made = shape.weigh([w(11, -0.5), w(12, -0.5), w(13, -0.6), w(14, -0.6), w(15, -0.2)]);
        let spoilt =
            self.shape(cell, other).weigh([w(16, -0.3), w(17, -0.2), w(18, -0.1), w(19, 0.0), 0.0]);
        // Attacks that have nothing to do with each other only multiply the positions.
        let link = |ago, [strong, weak]: [f32; 2]| {
            let Some(earlier) = self.recent(ago) else { return strong };
            let shares = |stones| {
                let mut slots = self.slots(cell).iter().zip(self.slots(earlier));
                slots.any(|(slot, its)| {
                    slot.word == its.word && self.through(slot, side, stones) & its.cover != 0
                })
            };
            if shares(2) || shares(3) {
                strong
            } else if shares(4) {
                weak
            } else {
                0.0
            }
        };
        let mut edge = Edge::new(cell, Numbers { proof: unsure, disproof: 1.0 });
        edge.toll = w(20, 1.5)
            + kind
            + made
            + spoilt
            + link(1, [w(21, -1.0), w(22, -0.6)])
            + link(3, [w(23, -0.3), w(24, -0.2)]);
        edge
    }

    /// How poorly the attack is supplied with stones in line.
    fn want(&self, attacker: Side) -> f32 {
        let windows = |side, stones| {
            let count: u32 =
                self.words.iter().map(|word| word.of(side).lacking(stones).count_ones()).sum();
            self::count(count as usize + 2).ln()
        };
        let defender = attacker.opponent();
        w(25, -0.3) * (windows(attacker, 2) - 1.5)
            + w(26, -0.6) * (windows(attacker, 3) - 2.7)
            + w(27, 0.2) * (windows(defender, 2) - 1.5)
            + w(28, 0.0) * (windows(defender, 3) - 2.7)
    }

    /// Turns the doubts that the attacker's edges hold as their toll into tolls and numbers.
    pub fn rate_attacks(&self, attacker: Side, edges: &mut [Edge]) {
        let plenty = edges
            .iter()
            .map(|edge| (-edge.toll - w(62, 1.0) * edge.numbers.proof.max(0.0)).exp())
            .sum::<f32>()
            .ln();
        let want = self.want(attacker);
        for edge in edges {
            let doubt = edge.toll;
            let unsure = edge.numbers.proof;
            edge.toll =
                1.0 + (w(29, -1.0) + (w(30, 0.0) * 0.5).exp() * doubt + w(31, 0.3) * plenty).exp();
            edge.numbers = Numbers {
                proof: (w(32, 0.7)
                    + w(33, 0.2) * doubt
                    + w(34, -0.2) * plenty
                    + w(35, 1.0) * want
                    + unsure)
                    .exp(),
                disproof: (w(37, -0.3) * doubt + w(63, -0.5) * unsure).exp(),
            };
        }
    }

    /// The edge for a move that is forced on either side.
    pub fn forced(&self, attacker: Side, cell: Cell, turn: Side) -> Edge {
        let proof =
            (if turn == attacker { w(38, 0.7) } else { w(39, 0.0) } + self.want(attacker)).exp();
        Edge::new(cell, Numbers { proof, disproof: 1.0 })
    }

    /// Gives the defender's edges their numbers, and puts the strongest first.
    pub fn rate_defences(&self, attacker: Side, edges: &mut [Edge]) {
        let want = self.want(attacker);
        for edge in &mut *edges {
            let spoilt = self.shape(edge.cell, attacker).weigh([
                w(40, 0.2),
                w(41, 0.2),
                w(42, 0.1),
                w(43, 0.1),
                w(44, 0.03),
            ]);
            let made = self.shape(edge.cell, attacker.opponent()).weigh([
                w(45, 0.0),
                w(46, 0.5),
                w(47, 0.2),
                w(48, 0.1),
                0.03,
            ]);
            let strength = spoilt + made;
            let proof =
                (w(49, -0.5) + strength + want + if edge.delayed { w(50, -1.5) } else { 0.0 })
                    .exp();
            edge.numbers = Numbers {
                proof,
                disproof: (w(51, 1.0) + w(52, -1.0) * strength + w(53, -0.5) * want).exp(),
            };
        }
        edges.sort_by(|a, b| a.numbers.disproof.total_cmp(&b.numbers.disproof));
    }
}
