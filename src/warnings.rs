//! What is legal but surely a slip, where it takes some work to see. Only `check` looks for these.

use std::collections::HashSet;

use crate::compile::Spans;
use crate::diagnostic::wording::{self, counted};
use crate::diagnostic::{Code, Diagnostic};
use crate::model::{Board, Cell, Change, Content, Game, Goal, LineGame, Piece, Puzzle, Solitaire};
use crate::search::bitboard::parity_proof;

/// Keeps [`stranded`] quick on the largest puzzles, where it then says nothing.
const MOST_STEPS_TRIED: usize = 2_000_000;

pub fn find(puzzle: &Puzzle, spans: &Spans) -> Vec<Diagnostic> {
    let game = match puzzle.game() {
        Game::Solitaire(game) => game,
        Game::Line(game) => return no_room(puzzle.board(), game, spans).into_iter().collect(),
    };
    let mut warnings: Vec<_> = misfits(puzzle.board(), game, spans).collect();
    let rules_fit = warnings.is_empty();
    warnings.extend(unused(puzzle, game, spans));
    if !game.goal().is_met(&puzzle.setup().start) {
        warnings.extend(stranded(puzzle, game, spans).filter(|_| rules_fit));
        warnings.extend(too_few(puzzle, game, spans).or_else(|| parity(puzzle, game, spans)));
    }
    warnings
}

fn no_room(board: &Board, game: &LineGame, spans: &Spans) -> Option<Diagnostic> {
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

fn misfits(board: &Board, game: &Solitaire, spans: &Spans) -> impl Iterator<Item = Diagnostic> {
    let rules = game.rules().iter().zip(&spans.rules).enumerate();
    rules.filter_map(|(index, (rule, &span))| {
        let fits =
            |from| rule.directions.iter().any(|&way| game.lay(board, index, from, way).is_some());
        let help = format!(
            "it needs {} in a row, in one of its directions",
            counted(rule.length(), "cell")
        );
        let warning = Diagnostic::new(Code::RuleFitsNowhere, "this rule fits nowhere on the board");
        (!board.cells().any(fits)).then(|| warning.at(span, "").help(help))
    })
}

fn unused(puzzle: &Puzzle, game: &Solitaire, spans: &Spans) -> impl Iterator<Item = Diagnostic> {
    puzzle.kinds().zip(&spans.pieces).filter_map(|(kind, &span)| {
        let is_made = game
            .rules()
            .iter()
            .any(|rule| rule.before.contains(&Some(kind)) || rule.after.contains(&Some(kind)));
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
fn stranded(puzzle: &Puzzle, game: &Solitaire, spans: &Spans) -> Option<Diagnostic> {
    let (board, start) = (puzzle.board(), &puzzle.setup().start);
    let mut possible: HashSet<(Cell, Content)> =
        board.cells().map(|cell| (cell, start[cell])).collect();
    let mut waiting: Vec<_> = game.steps(board).collect();
    let (mut changed, mut tried) = (HashSet::new(), 0);
    loop {
        let before = waiting.len();
        waiting.retain(|&step| {
            if !game
                .changes(board, step)
                .all(|change| possible.contains(&(change.cell, change.before)))
            {
                return true;
            }
            for Change { cell, after, .. } in
                game.changes(board, step).filter(|change| change.before != change.after)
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
    let is_slip = |&(cell, kind): &(Cell, _)| match game.goal() {
        Goal::Exact(target) => target[cell] != Some(kind),
        Goal::Count { kind: wanted, .. } | Goal::LastAt { kind: wanted, .. } if *wanted != kind => {
            true
        }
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

fn too_few(puzzle: &Puzzle, game: &Solitaire, spans: &Spans) -> Option<Diagnostic> {
    let kind = puzzle.kinds().find(|&kind| {
        let needed = match *game.goal() {
            Goal::Count { kind: wanted, count } if wanted == kind => count,
            Goal::LastAt { kind: wanted, .. } => usize::from(wanted == kind),
            Goal::Exact(ref target) => target.count(kind),
            _ => 0,
        };
        let count = |row: &[Content]| row.iter().filter(|&&content| content == Some(kind)).count();
        needed > puzzle.setup().start.count(kind)
            && game.rules().iter().all(|rule| count(&rule.after) <= count(&rule.before))
    })?;
    let (name, held) = (wording::quote(&puzzle.piece(kind).name), puzzle.setup().start.count(kind));
    let warning = Diagnostic::new(
        Code::UnreachableGoal,
        format!("the goal needs more of {name} than there can be"),
    );
    Some(warning.at(spans.goal, "").help(format!("the start has {held}, and no move adds one")))
}

fn parity(puzzle: &Puzzle, game: &Solitaire, spans: &Spans) -> Option<Diagnostic> {
    parity_proof(puzzle, game)?;
    let warning = Diagnostic::new(Code::Parity, "parity rules out this goal").at(spans.goal, "");
    Some(warning.help("`pegstone solve` draws the proof; change the start or the goal"))
}
