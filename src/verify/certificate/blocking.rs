//! Checks that a line race can be held by blocking alone.
//!
//! To win, the attacker must fill a *window*: a stretch as long as the line. No stone of the
//! defender's makes that easier, so one that the rules force it to place can go anywhere. The
//! defender stops all windows if each contains a set of cells that it is known to get a stone into.

use crate::answer::{Attack, Blocked, Blocking, Defence, Guard, NoWin};
use crate::model::{Cell, Position, Puzzle};
use crate::verify::{Allowance, Failure};

/// Gives `visit` the empty cells of each window that the side to move could fill in so many turns,
/// for as long as it says yes. False if it said no, or the game is no line race.
pub fn windows(
    puzzle: &Puzzle,
    position: &Position,
    turns: Option<usize>,
    mut visit: impl FnMut(&[Cell]) -> bool,
) -> bool {
    let Some(line) = puzzle.line_race() else { return false };
    let (board, own, mut gaps) = (puzzle.board(), Some(position.turn.stone()), Vec::new());
    let must_be_exact = !line.run_wins(position.turn, line.length + 1);
    let is_own = |cell: Option<Cell>| cell.is_some_and(|cell| position[cell] == own);
    board.cells().all(|first| {
        board.grid().axes().iter().all(|&axis| {
            let (mut ray, mut stones) = (board.ray(first, axis), 0);
            gaps.clear();
            for cell in ray.by_ref().take(line.length) {
                match position[cell] {
                    None if turns == Some(gaps.len()) => return true,
                    None => gaps.push(cell),
                    held => stones += usize::from(held == own),
                }
            }
            let is_too_long = must_be_exact
                && (is_own(ray.next()) || is_own(board.neighbour(first, axis.opposite())));
            gaps.len() + stones < line.length || is_too_long || visit(&gaps)
        })
    })
}

/// Whether the claim holds for the side to move with no further argument.
pub fn is_harmless(puzzle: &Puzzle, position: &Position, claim: NoWin) -> bool {
    let (mut danger, may_block) = (Danger::default(), may_block(puzzle, position));
    // A four lacks one stone, so it is made from a window that lacks two.
    claim.by == Attack::Fours && windows(puzzle, position, Some(2), |_| false)
        || windows(puzzle, position, claim.turns(), |gaps| may_block && danger.admits(gaps.len()))
}

/// Whether the side that is not to move may play on any empty cell.
fn may_block(puzzle: &Puzzle, position: &Position) -> bool {
    puzzle.line_race().is_some_and(|line| !line.bans[position.turn.opponent().index()].any())
}

/// Erdős and Selfridge (1973): if the chances that random play fills each window add up to less
/// than a half, the defender can block them all.
#[derive(Default)]
struct Danger(u64);

impl Danger {
    fn admits(&mut self, cells: usize) -> bool {
        const CERTAIN: u64 = 1 << 40;
        self.0 += CERTAIN >> cells.min(40);
        self.0 < CERTAIN / 2
    }
}

/// More than any board has.
const MAX_WINDOWS: usize = 1 << 13;

/// Blockings that are known to hold.
pub struct Blockings<'a> {
    nodes: &'a [Blocking],
    renamings: &'a [Vec<u8>],
}

impl<'a> Blockings<'a> {
    /// Each may rest on those before it.
    pub fn new(saved: &'a Defence, allowance: Allowance) -> Result<Self, Failure> {
        for renaming in &saved.renamings {
            let images =
                renaming.iter().fold(0, |set, &cell| set | 1u64.unbounded_shl(cell.into()));
            if images.count_ones() as usize != renaming.len() {
                return Err("a renaming does not keep the cells apart".into());
            }
        }
        let mut known = Self { nodes: &[], renamings: &saved.renamings };
        for (index, node) in saved.blockings.iter().enumerate() {
            if node.windows.len() > MAX_WINDOWS || !known.proves(node, allowance)? {
                return Err(format!("blocking {index} of its certificate does not hold").into());
            }
            known.nodes = &saved.blockings[..=index];
        }
        Ok(known)
    }

    fn proves(&self, node: &Blocking, allowance: Allowance) -> Result<bool, Failure> {
        let windows = &node.windows;
        if node.replies.is_empty() {
            let mut danger = Danger::default();
            return Ok(windows.iter().all(|window| danger.admits(window.count_ones() as usize)));
        }
        let mut answered = 0;
        for &(block, ref guard) in &node.replies {
            (allowance.spend)(0)?;
            let Some(sets) = self.sets(guard) else { return Ok(false) };
            for &window in windows {
                if block.count_ones() > 1 || window & block == 0 && !contains_one(window, &sets) {
                    return Ok(false);
                }
            }
            answered |= !sets.iter().fold(block, |needed, set| needed | set);
        }
        // A stone is no better than one on a cell that is in all of its windows: the two cells could
        // swap their roles for the rest of the game.
        let is_met = |cell: u64| {
            let through = windows.iter().filter(|&window| window & cell != 0);
            through.fold(u64::MAX, |companions, window| companions & window) & answered != 0
        };
        Ok(!windows.contains(&0) && (0..64).all(|bit| is_met(1 << bit)))
    }

    /// The sets of cells that a guard gets a stone into. `None` if it is none.
    fn sets(&self, guard: &Guard) -> Option<Vec<u64>> {
        let mut sets = match guard.blocking {
            Some(index) => self.nodes.get(index)?.windows.clone(),
            None => Vec::new(),
        };
        if let Some(index) = guard.renaming {
            let renaming = self.renamings.get(index)?;
            for set in &mut sets {
                let cells = (0..64).filter(|&bit| *set >> bit & 1 == 1);
                *set = cells.map(|bit| Some(1 << renaming.get(bit)?)).sum::<Option<u64>>()?;
            }
        }
        let mut used = sets.iter().fold(0, |used, set| used | set);
        for &pair in &guard.pairs {
            if pair.count_ones() != 2 || pair & used != 0 {
                return None;
            }
            used |= pair;
            sets.push(pair);
        }
        Some(sets)
    }

    /// For a position with the attacker to move.
    pub fn check(
        &self,
        puzzle: &Puzzle,
        position: &Position,
        saved: &Blocked,
    ) -> Result<(), Failure> {
        let cells = super::cells(puzzle, &saved.cells)?;
        let turns = NoWin { plies: saved.plies, ..NoWin::default() }.turns();
        let holds = self.sets(&saved.guard).is_some_and(|sets| {
            windows(puzzle, position, turns, |gaps| {
                let bits = (0..64).zip(&cells).filter(|(_, cell)| gaps.contains(cell));
                contains_one(bits.map(|(bit, _)| 1 << bit).sum(), &sets)
            })
        });
        if holds && may_block(puzzle, position) {
            Ok(())
        } else {
            Err(format!("its certificate does not block every line in position {}", saved.position)
                .into())
        }
    }
}

fn contains_one(window: u64, sets: &[u64]) -> bool {
    sets.iter().any(|set| set & !window == 0)
}
