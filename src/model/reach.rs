//! What each cell may ever hold, if nothing that a move brings were ever taken away again.
//!
//! This is relaxed reachability, as planners use it. A move that it leaves out is never legal.

use std::convert::Infallible;

use super::{Action, Contents, Move, Position, Puzzle, Write};

#[derive(Default)]
pub struct Reach {
    /// For each cell.
    pub held: Vec<Contents>,
    /// Those of [`Puzzle::moves`] that may ever be legal.
    pub moves: Vec<Move>,
    /// Whether each part of a turn has any of them.
    pub live_parts: Vec<bool>,
}

impl Reach {
    /// All that some cell may hold.
    pub fn contents(&self) -> Contents {
        self.held.iter().fold(Contents::NONE, |all, &own| all | own)
    }
}

/// Is told of each batch of moves that has been looked at, and of the bytes that are in use.
pub type Meter<'a, E> = &'a mut dyn FnMut(usize) -> Result<(), E>;

const BATCH: usize = 1024;

impl Position {
    /// What each cell holds, as a set.
    pub fn held(&self) -> Vec<Contents> {
        self.contents().iter().copied().map(Contents::of).collect()
    }
}

impl Puzzle {
    /// For each cell, all that the puzzle has.
    pub fn anything(&self) -> Vec<Contents> {
        vec![self.setup().contents(); self.board().cell_count()]
    }

    /// The kinds of the start that some rule changes, or all of them if none does. The others only
    /// stand in the way.
    pub fn moving_kinds(&self) -> Contents {
        let present: Contents = self.setup().start.pieces().map(|(_, kind)| kind).collect();
        let writes = self.actions().iter().flat_map(Action::writes);
        let moving = writes.fold(Contents::NONE, |all, own| all | own.needs) & present;
        if moving == Contents::NONE { present } else { moving }
    }

    pub fn reach_from_here(&self) -> Reach {
        let Ok(reach) = self.reach::<Infallible>(self.position().held(), &mut |_| Ok(()));
        reach
    }

    /// For play from any position whose cells hold only what is `held`.
    pub fn reach<E>(&self, mut held: Vec<Contents>, meter: Meter<E>) -> Result<Reach, E> {
        let mut moves = Vec::new();
        for played in self.moves() {
            moves.push(played);
            if moves.len().is_multiple_of(BATCH) {
                meter(3 * size_of_val(&*moves))?;
            }
        }
        let bytes = 3 * size_of_val(&*moves);
        let mut is_live = vec![false; moves.len()];
        let mut open: Vec<_> = (0..moves.len()).collect();
        let mut live_parts = vec![false; self.schedule().parts.len()];
        loop {
            let (before, mut waiting) = ((held.clone(), live_parts.clone()), Vec::new());
            let may_come = self.schedule().parts_after(&live_parts);
            for (count, index) in (1..).zip(open) {
                let may_be_legal = |held: &[Contents]| {
                    self.effects(moves[index]).all(|own| own.needs.meets(held[own.at.index()]))
                };
                let part = self.action(moves[index]).part;
                is_live[index] = is_live[index] || (may_come[part] && may_be_legal(&held));
                live_parts[part] |= is_live[index];
                if !is_live[index] || self.bring(moves[index], &mut held) {
                    waiting.push(index);
                }
                if count % BATCH == 0 {
                    meter(bytes)?;
                }
            }
            if before.0 == held && (before.1 == live_parts || !may_come.contains(&false)) {
                break;
            }
            // Pieces travel against the reading order as well.
            waiting.reverse();
            open = waiting;
        }
        let mut is_live = is_live.into_iter();
        moves.retain(|_| is_live.next() == Some(true));
        Ok(Reach { held, moves, live_parts })
    }

    /// Adds what a move may bring, and says whether it could bring more later.
    fn bring(&self, played: Move, held: &mut [Contents]) -> bool {
        let mut depends = false;
        for effect in self.effects(played) {
            let own = held[effect.at.index()];
            let brought = match effect.write {
                Write::Keep => continue,
                Write::Put(content) => Contents::of(content),
                Write::Carry(source) => {
                    depends = true;
                    let taken = self.effects(played).find(|other| other.at == source);
                    held[source.index()] & taken.map_or(Contents::ANYTHING, |its| its.needs)
                }
                Write::Cycle(ref order) => {
                    depends = true;
                    let steps = order.iter().zip(order.iter().cycle().skip(1));
                    let taken = own & effect.needs;
                    steps.filter(|(from, _)| taken.contains(**from)).map(|(_, to)| *to).collect()
                }
            };
            held[effect.at.index()] = own | brought;
        }
        depends
    }
}
