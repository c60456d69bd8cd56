//! Shows that the attacker cannot win, by blocking alone.
//!
//! Forget the defender's own lines, and what is left is a game on the attacker's live windows:
//! the attacker tries to fill one, the defender to get a stone into each. If the defender wins
//! that, the attacker cannot win the real game either. The converse is false, so this search
//! may skip any move of the defender's, and only its successes mean anything.

use super::cells::{bits, several};
use super::claim::Claim;
use super::layout::scramble;
use super::table::{Entry, Numbers};
use super::worker::{Halt, Worker, tuned};

/// Each live window as the set of its empty cells, of which there are at most 64 in all.
type Windows = Vec<u64>;

/// The chance, out of `CERTAIN`, that random play fills a window.
fn danger(window: u64) -> u32 {
    CERTAIN >> window.count_ones().min(20)
}

const CERTAIN: u32 = 1 << 20;

/// What the windows say about each cell.
struct Survey {
    cells: u64,
    /// The cells that lie in every window of this one, itself included.
    companions: [u64; 64],
    danger: [u32; 64],
    total_danger: u32,
}

impl Survey {
    fn new(windows: &[u64]) -> Self {
        let mut survey =
            Self { cells: 0, companions: [u64::MAX; 64], danger: [0; 64], total_danger: 0 };
        for &window in windows {
            let danger = danger(window);
            survey.cells |= window;
            survey.total_danger += danger;
            for cell in bits(window) {
                survey.companions[cell % 64] &= window;
                survey.danger[cell % 64] += danger;
            }
        }
        survey
    }

    /// The cells that have a twin in just the same windows. The defender answers one with the
    /// other, so those windows are as good as blocked.
    fn paired(&self) -> u64 {
        let has_twin = |&cell: &usize| {
            bits(self.companions[cell] & !(1 << cell))
                .any(|other| self.companions[other] >> cell & 1 != 0)
        };
        bits(self.cells).filter(has_twin).fold(0, |paired, cell| paired | 1 << cell)
    }

    /// The cells worth playing on, most dangerous first. A cell is no better than a companion.
    fn moves(&self) -> impl Iterator<Item = u64> + use<> {
        let mut ranked = [0u64; 64];
        let mut count = 0;
        for cell in bits(self.cells).filter(|&cell| !several(self.companions[cell])) {
            ranked[count] = u64::from(self.danger[cell]) << 6 | cell as u64;
            count += 1;
        }
        ranked[..count].sort_unstable();
        (0..count).rev().map(move |index| 1 << (ranked[index] & 63))
    }
}

/// Drops the windows that pairs of cells guard, and surveys the rest.
fn reduce(windows: &mut Windows) -> Survey {
    loop {
        let survey = Survey::new(windows);
        let paired = survey.paired();
        if paired == 0 {
            return survey;
        }
        windows.retain(|window| window & paired == 0);
    }
}

/// Whether cells can be paired off so that each window holds a pair. It may miss a way.
fn can_pair(windows: &[u64], free: u64, tries: &mut u32) -> bool {
    let Some(tightest) =
        windows.iter().map(|window| window & free).min_by_key(|cells| cells.count_ones())
    else {
        return true;
    };
    let mut pairs = Vec::new();
    for first in bits(tightest) {
        for second in bits(tightest & ((1 << first) - 1)) {
            let pair = 1 << first | 1 << second;
            let mut harm = 0i64;
            for &window in windows {
                let weight = i64::from(danger(window & free));
                if window & pair == pair {
                    harm -= weight;
                } else if window & pair != 0 {
                    harm += weight;
                }
            }
            pairs.push((harm, pair));
        }
    }
    pairs.sort_unstable();
    pairs.into_iter().any(|(_, pair)| {
        if *tries == 0 {
            return false;
        }
        *tries -= 1;
        let rest: Windows =
            windows.iter().copied().filter(|window| window & pair != pair).collect();
        can_pair(&rest, free & !pair, tries)
    })
}

impl Worker {
    /// Whether the defender can block every window, trying `width` moves at each turn.
    pub fn is_blocked(&mut self, claim: Claim, width: usize) -> Result<bool, Halt> {
        match self.live_windows(claim) {
            None => Ok(false),
            Some(windows) if claim.attacker_moves() => self.holds(windows, width),
            Some(windows) => self.can_answer(windows, width),
        }
    }

    /// The same without a search.
    pub fn is_plainly_blocked(&mut self, claim: Claim) -> Result<bool, Halt> {
        self.is_blocked(claim, tuned(30, 0) as usize)
    }

    /// Cells that may come to be forbidden to the defender are left out, as if the attacker had
    /// them, and so are all past the first 64.
    fn live_windows(&self, claim: Claim) -> Option<Windows> {
        let field = &self.field;
        let mut numbered = Vec::with_capacity(64);
        let mut windows = Windows::new();
        let mut number = |cell| {
            let known = numbered.iter().position(|&other| other == cell);
            known.unwrap_or_else(|| {
                numbered.push(cell);
                numbered.len() - 1
            })
        };
        let cell_count = field.layout.slots.len();
        for (index, word) in field.words.iter().enumerate() {
            for start in bits(word.of(claim.attacker).live()) {
                let gaps = field.layout.span << start & word.empty;
                if gaps.count_ones() as usize > claim.stones {
                    continue;
                }
                let usable = field
                    .cells(index, gaps)
                    .filter(|&cell| field.is_never_forbidden(cell, claim.defender()));
                let usable =
                    usable.map(|cell| if cell_count <= 64 { cell.index() } else { number(cell) });
                let window =
                    usable.filter(|&cell| cell < 64).fold(0, |window, cell| window | 1 << cell);
                if window == 0 {
                    return None;
                }
                windows.push(window);
            }
        }
        Some(windows)
    }

    /// The attacker is to move.
    fn holds(&mut self, mut windows: Windows, width: usize) -> Result<bool, Halt> {
        self.work += 3;
        self.tick()?;
        if windows.iter().any(|&window| !several(window)) {
            return Ok(false);
        }
        let survey = reduce(&mut windows);
        // Erdős and Selfridge: the defender can keep the total danger from ever doubling.
        if survey.total_danger < CERTAIN / 2 {
            return Ok(true);
        }
        let hash = windows.iter().fold(0u64, |hash, &window| hash.wrapping_add(scramble(window)));
        let (key, began) = (hash ^ scramble(width as u64 + 1), self.work);
        if let Some(entry) = self.table.get(key) {
            return Ok(entry.numbers.disproof == 0);
        }
        let mut holds = can_pair(&windows, survey.cells, &mut tuned(31, 40));
        if !holds && width > 0 {
            holds = true;
            for cell in survey.moves() {
                if !self.can_answer(windows.iter().map(|window| window & !cell).collect(), width)? {
                    holds = false;
                    break;
                }
            }
        }
        let numbers = if holds { Numbers::FAILED } else { Numbers::UNLIMITED };
        self.remember(key, Entry { numbers, best: None }, began);
        Ok(holds)
    }

    /// The defender is to move.
    fn can_answer(&mut self, mut windows: Windows, width: usize) -> Result<bool, Halt> {
        let after = |windows: &[u64], cell: u64| {
            windows.iter().copied().filter(|window| window & cell == 0).collect()
        };
        if let Some(&forced) = windows.iter().find(|&&window| !several(window)) {
            return self.holds(after(&windows, forced), width);
        }
        let survey = reduce(&mut windows);
        for cell in survey.moves().take(width) {
            if self.holds(after(&windows, cell), width)? {
                return Ok(true);
            }
        }
        Ok(windows.is_empty())
    }
}
