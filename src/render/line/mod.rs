//! The text of a two-player answer.

mod commentary;

use super::describe;
use super::text::style::{self, paint};
use super::text::{self, Drawing, position};
use super::words::{counted, wrapped};
use crate::answer::{Answer, Proof, Verdict};
use crate::model::{Cell, Move, Puzzle};

/// `kind` names the wins that were asked for, as in "no win by fours". It is empty for any.
pub fn answer(puzzle: &Puzzle, answer: &Answer, kind: &str, steps: Option<&str>) -> String {
    let headline =
        paint(style::verdict(answer.verdict), text::paragraph(&headline(puzzle, answer, kind)));
    let (Some(Proof::Strategy(strategy)), Some(game)) =
        (answer.proof.as_ref().filter(|_| !answer.moves.is_empty()), puzzle.line_race())
    else {
        let board = position::drawing(puzzle, puzzle.position()).panel().text();
        return text::blocks([headline, board, position::bans(puzzle, puzzle.position())]);
    };
    let board = if let Some(steps) = steps {
        steps.to_owned()
    } else {
        Drawing::numbered(puzzle, &answer.moves).panel().text()
    };
    let remarks = commentary::remarks(puzzle, game, strategy, &answer.moves);
    text::blocks([headline, board, move_table(puzzle, &answer.moves, &remarks)])
}

/// One line of `--all`, with the other winning moves at each turn.
pub fn listed(puzzle: &Puzzle, moves: &[Move], alternatives: &[Vec<Cell>]) -> String {
    let turns = puzzle.move_texts(moves).into_iter().zip(alternatives).map(|(name, others)| {
        if others.is_empty() {
            return name;
        }
        format!(
            "{name} {}",
            paint(style::FAINT, format!("(or {})", commentary::some_of(puzzle, others)))
        )
    });
    turns.collect::<Vec<_>>().join(" ")
}

fn headline(puzzle: &Puzzle, answer: &Answer, kind: &str) -> String {
    let mover = puzzle.position().turn;
    let stones = counted(answer.moves.len().div_ceil(2), "stone");
    let verdict = describe::answer(puzzle, answer);
    match answer.verdict {
        Verdict::NoWin => format!("{} has no win{kind}.", describe::side(mover)),
        _ if answer.moves.is_empty() => verdict,
        _ if answer.optimal => format!("{verdict} The shortest win{kind} takes {stones}."),
        _ if answer.stop.is_some() => format!("{verdict} There may be a shorter win than this."),
        _ => verdict,
    }
}

fn move_table(puzzle: &Puzzle, moves: &[Move], remarks: &[String]) -> String {
    let first = puzzle.position().turn;
    let sides = [first, first.opponent()].into_iter().cycle();
    let digits = moves.len().to_string().len();
    let mut rows = Vec::new();
    for (((number, side), name), remark) in
        (1..).zip(sides).zip(puzzle.move_texts(moves)).zip(remarks)
    {
        let mut label = format!(
            "{number:>digits$}. {} {}",
            side.name(),
            paint(style::piece(side.stone()), name)
        );
        for line in wrapped(remark, text::WIDTH - 18) {
            rows.push(vec![std::mem::take(&mut label), line]);
        }
    }
    text::table(&rows)
}
