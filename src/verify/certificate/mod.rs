//! Checks a certificate: lists of positions, each of which answers for its own moves.
//!
//! The searches that write one use the same parts, so that they list just what is asked for here.

mod blocking;
mod bounds;
mod defence;
mod distances;
mod equations;
mod keys;
mod steps;
mod target;

pub use blocking::windows;
pub use bounds::{Bounds, NEVER, Potential};
pub use defence::Refuge;
pub use equations::MAX_CHOICES;
pub use keys::{Key, Keys};
pub use steps::Steps;
pub use target::Target;

use super::{Allowance, Failure};
use crate::answer::{Attack, Certificate, Defence, NoWin, Verdict};
use crate::diagnostic::wording::counted;
use crate::model::{Cell, Move, Puzzle, Side};

const MISFIT: &str = "its certificate does not fit its verdict";

/// For a verdict that has no other proof. Says what holds.
pub fn verdict(
    puzzle: &Puzzle,
    verdict: Verdict,
    certificate: &Certificate,
    allowance: Allowance,
) -> Result<String, Failure> {
    let Certificate { unreachable, shortest, against_black, against_white } = certificate;
    let is_total = |defence: &Defence| defence.claim == NoWin::default();
    match (verdict, unreachable, shortest, against_black, against_white) {
        (Verdict::Unsolvable, Some(saved), None, None, None) => {
            let listed = distances::check(Target::goal(puzzle), saved, NEVER, allowance)?;
            Ok(format!("no play reaches the goal{}", checked(listed)))
        }
        (Verdict::Draw, None, None, Some(black), Some(white))
            if is_total(black) && is_total(white) =>
        {
            let listed = defence::check(puzzle, Side::Black, black, allowance)?
                + defence::check(puzzle, Side::White, white, allowance)?;
            Ok(format!("neither side can force a win{}", checked(listed)))
        }
        (Verdict::NoWin, ..) => {
            let attacker = puzzle.position().turn;
            let defence = only_defence(certificate, attacker)?;
            let listed = defence::check(puzzle, attacker, defence, allowance)?;
            let within = defence.claim.turns().map(|turns| format!(" within {turns} of its moves"));
            Ok(format!(
                "{} has no forced win{}{}{}",
                attacker.name(),
                by(defence.claim),
                within.unwrap_or_default(),
                checked(listed)
            ))
        }
        _ => Err(MISFIT.into()),
    }
}

/// For a solution that is known to hold. Says in what way it is the best.
pub fn solution(
    puzzle: &Puzzle,
    moves: &[Move],
    certificate: &Certificate,
    allowance: Allowance,
) -> Result<String, Failure> {
    let Certificate { unreachable, shortest, against_black: None, against_white: None } =
        certificate
    else {
        return Err(MISFIT.into());
    };
    let (mut claims, mut listed) = (Vec::new(), 0);
    match (unreachable, Target::better_than(puzzle, moves)) {
        (Some(saved), Some(better)) => {
            listed += distances::check(better, saved, NEVER, allowance)?;
            claims.push("no play does better");
        }
        (None, None) if shortest.is_some() => {}
        _ => return Err(MISFIT.into()),
    }
    if let Some(saved) = shortest {
        let count = u32::try_from(puzzle.move_count(moves)).unwrap_or(NEVER);
        listed += distances::check(Target::as_good_as(puzzle, moves), saved, count, allowance)?;
        claims.push("no solution has fewer moves");
    }
    Ok(format!("{}{}", claims.join(", and "), checked(listed)))
}

/// For a strategy that is known to win in so many plies at most. Says that none is quicker.
pub fn win(
    puzzle: &Puzzle,
    (winner, plies): (Side, usize),
    certificate: &Certificate,
    allowance: Allowance,
) -> Result<String, Failure> {
    let defence = only_defence(certificate, winner)?;
    if defence.claim.plies.is_none_or(|held| held as usize != plies.saturating_sub(1)) {
        return Err("its certificate is for a game of another length".into());
    }
    let listed = if plies == 0 { 0 } else { defence::check(puzzle, winner, defence, allowance)? };
    Ok(format!("no win{} is quicker{}", by(defence.claim), checked(listed)))
}

fn only_defence(certificate: &Certificate, attacker: Side) -> Result<&Defence, Failure> {
    let Certificate { unreachable, shortest, against_black, against_white } = certificate;
    match (unreachable, shortest, attacker, against_black, against_white) {
        (None, None, Side::Black, Some(only), None)
        | (None, None, Side::White, None, Some(only)) => Ok(only),
        _ => Err(MISFIT.into()),
    }
}

fn by(claim: NoWin) -> &'static str {
    match claim.by {
        Attack::Fours => " by fours",
        Attack::Threats => " by threats",
        Attack::All => "",
    }
}

fn checked(positions: usize) -> String {
    if positions == 0 {
        String::new()
    } else {
        format!(" ({} checked)", counted(positions, "position"))
    }
}

/// Distinct cells by their names.
fn cells(puzzle: &Puzzle, names: &[String]) -> Result<Vec<Cell>, Failure> {
    let mut cells = Vec::new();
    for name in names {
        let cell = puzzle.board().cell_named(name).filter(|cell| !cells.contains(cell));
        cells.push(cell.ok_or("its certificate names a cell twice, or one that this board lacks")?);
    }
    Ok(cells)
}
