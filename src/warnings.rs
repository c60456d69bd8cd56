//! What is legal but surely a slip, where it takes some work to see. Only `check` looks for these.

use std::collections::HashSet;

use crate::compile::Spans;
use crate::diagnostic::wording::{self, counted};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Board, Cell, Change, Content, Goal, Line, Piece, Puzzle, Write};
use crate::search::parity_proof;

/// Keeps [`stranded`] quick on the largest puzzles, where it then says nothing.
const MOST_STEPS_TRIED: usize = 2_000_000;

pub fn find(puzzle: &Puzzle, spans: &Spans) -> Vec<Diagnostic> {
    if puzzle.has_two_players() {
        return puzzle
            .line_race()
            .and_then(|line| no_room(puzzle.board(), line, spans))
            .into_iter()
            .collect();
    }
    let mut warnings: Vec<_> = misfits(puzzle, spans).collect();
    let rules_fit = warnings.is_empty();
    warnings.extend(unused(puzzle, spans));
    if !puzzle.meets_goal(&puzzle.setup().start) {
        warnings.extend(stranded(puzzle, spans).filter(|_| rules_fit));
        warnings.extend(too_few(puzzle, spans).or_else(|| parity(puzzle, spans)));
    }
    warnings
}

fn no_room(board: &Board, game: &Line, spans: &Spans) -> Option<Diagnostic> {
    let axes = board.grid().axes();
    let longest = board
        .cells()
        .flat_map(|cell| axes.iter().map(move |&axis| board.ray(cell, axis).count()))
        .max()?;
    (longest < game.length).then(|| {
        Diagnostic::new(
            Code::UnreachableGoal,
            format!("no line of {} fits on this board", game.length),
        )
        .at(spans.goal, "")
        .help(format!("its longest line has {}", counted(longest, "cell")))
    })
}

fn misfits(puzzle: &Puzzle, spans: &Spans) -> impl Iterator<Item = Diagnostic> {
    let board = puzzle.board();
    spans.rules.iter().enumerate().filter_map(|(index, &span)| {
        let actions = puzzle.actions().iter().filter(|action| action.rule == index);
        let fits = |from| actions.clone().any(|action| action.fits(board, from));
        let help = format!(
            "it needs {} in a row, in one of its directions",
            counted(actions.clone().next()?.effects.len(), "cell")
        );
        let warning = Diagnostic::new(Code::RuleFitsNowhere, "this rule fits nowhere on the board");
        (!board.cells().any(fits)).then(|| warning.at(span, "").help(help))
    })
}

fn unused(puzzle: &Puzzle, spans: &Spans) -> impl Iterator<Item = Diagnostic> {
    puzzle.kinds().zip(&spans.pieces).filter_map(|(kind, &span)| {
        let is_made = puzzle.actions().iter().flat_map(|action| &action.effects).any(|effect| {
            effect.needs.contains(Some(kind)) || effect.write == Write::Put(Some(kind))
        });
        let message = format!(
            "{} is in no rule and not on the board",
            wording::quote(&puzzle.piece(kind).name)
        );
        let warning = Diagnostic::new(Code::UnusedPiece, message).at(span, "");
        (!is_made && puzzle.setup().start.count(kind) == 0)
            .then(|| warning.help("use it, or remove this line"))
    })
}

/// Pieces that no move could change even if all that might ever stand anywhere stood there at once.
fn stranded(puzzle: &Puzzle, spans: &Spans) -> Option<Diagnostic> {
    let (board, start) = (puzzle.board(), &puzzle.setup().start);
    let mut possible: HashSet<(Cell, Content)> =
        board.cells().map(|cell| (cell, start[cell])).collect();
    let mut waiting: Vec<_> = puzzle.moves().collect();
    let exact = |step| puzzle.effects(step).filter_map(|effect| effect.exact());
    let (mut changed, mut tried) = (HashSet::new(), 0);
    loop {
        let before = waiting.len();
        waiting.retain(|&step| {
            if !exact(step).all(|change| possible.contains(&(change.cell, change.before))) {
                return true;
            }
            for Change { cell, after, .. } in
                exact(step).filter(|change| change.before != change.after)
            {
                possible.insert((cell, after));
                changed.insert(cell);
            }
            false
        });
        tried += before;
        if waiting.len() == before {
            break;
        } else if tried > MOST_STEPS_TRIED {
            return None;
        }
    }
    // An author's piece that never moves may be a wall.
    let is_slip = |&(cell, kind): &(Cell, _)| match (puzzle.goal(), puzzle.condition()) {
        (_, Some(goal)) if !goal.allowed[cell.index()].contains(Some(kind)) => true,
        (Goal::Picture(_), _) => false,
        _ => puzzle.piece(kind).name == Piece::PEG,
    };
    let fixed = start.pieces().filter(|(cell, _)| !changed.contains(cell)).filter(is_slip);
    let cells: Vec<_> = fixed.map(|(cell, _)| board.name(cell)).collect();
    let subject = match &cells[..] {
        [] => return None,
        [only] => format!("the piece on {only}"),
        all => format!("the pieces on {}", wording::clip(&wording::list(all, "and"), 60)),
    };
    let warning =
        Diagnostic::new(Code::StrandedPiece, format!("{subject} can never move or be taken"));
    Some(warning.at(spans.start, "").help("look for a missing cell or direction nearby"))
}

fn too_few(puzzle: &Puzzle, spans: &Spans) -> Option<Diagnostic> {
    let kind = puzzle.kinds().find(|&kind| {
        let needed = match *puzzle.goal() {
            Goal::Count { kinds, count } if kinds == kind.into() => count,
            Goal::LastAt { kinds, .. } => usize::from(kinds == kind.into()),
            ref goal => goal.target().map_or(0, |target| target.count(kind)),
        };
        needed > puzzle.setup().start.count(kind)
            && puzzle.actions().iter().all(|action| !action.may_add(kind.into()))
    })?;
    let (name, held) = (wording::quote(&puzzle.piece(kind).name), puzzle.setup().start.count(kind));
    let warning = Diagnostic::new(
        Code::UnreachableGoal,
        format!("the goal needs more of {name} than there can be"),
    );
    Some(warning.at(spans.goal, "").help(format!("the start has {held}, and no move adds one")))
}

fn parity(puzzle: &Puzzle, spans: &Spans) -> Option<Diagnostic> {
    parity_proof(puzzle)?;
    let warning = Diagnostic::new(Code::Parity, "parity rules out this goal").at(spans.goal, "");
    Some(warning.help("`pegstone solve` draws the proof; change the start or the goal"))
}
