//! Seeded random rules: their moves are those that the manual defines, each pastes back, and the
//! puzzle survives every format.

mod literal;
mod sketch;

use std::collections::BTreeSet;

use fastrand::Rng;
use pegstone::{Format, Puzzle, Side};

use literal::Grid;
use sketch::Sketch;

const SEEDS: u64 = 400;
const PLIES: usize = 5;

#[test]
fn moves_follow_the_manual_and_everything_reads_back() {
    let mut moves = 0;
    for seed in 0..SEEDS {
        let mut rng = Rng::with_seed(seed);
        let sketch = Sketch::new(&mut rng);
        let Ok(start) = Puzzle::parse(&sketch.to_string()) else { continue };
        let mut puzzle = start.clone();
        for _ in 0..PLIES {
            let mut successors = successors(&sketch, &puzzle);
            moves += successors.len();
            if successors.is_empty() {
                break;
            }
            puzzle = successors.swap_remove(rng.usize(..successors.len()));
        }
        let mut pasted = start.clone();
        let turns = start.turns(&puzzle.played().join(" ")).unwrap().join(" ");
        pasted.play(&turns).unwrap_or_else(|why| panic!("{sketch}{turns}: {why}"));
        assert_eq!(pasted, puzzle, "{sketch}{turns}");
        for format in [Format::Puzzle, Format::Ron, Format::Json] {
            let text = puzzle.convert(format).unwrap().text;
            let copy = Puzzle::parse(&text).unwrap_or_else(|why| panic!("{sketch}{text}{why}"));
            assert_eq!(copy.convert(format).unwrap().text, text, "{sketch}");
            assert_eq!(copy.legal_moves(), puzzle.legal_moves(), "{sketch}{text}");
            assert_eq!(copy.position(), puzzle.position(), "{sketch}{text}");
        }
    }
    assert!(moves > 1000, "only {moves} moves were tried");
}

/// The puzzle after each legal move, which is played by its name.
fn successors(sketch: &Sketch, puzzle: &Puzzle) -> Vec<Puzzle> {
    let context = format!("{sketch}played {}\n", puzzle.played().join(" "));
    let (moves, before, board) = (puzzle.legal_moves(), puzzle.position(), puzzle.board());
    let names: BTreeSet<_> = moves.iter().map(|legal| &legal.name).collect();
    assert_eq!(names.len(), moves.len(), "{context}{moves:?}");
    let mut successors = Vec::new();
    for legal in &moves {
        let mut next = puzzle.clone();
        next.play(&legal.name).unwrap_or_else(|why| panic!("{context}{}: {why}", legal.name));
        let after = next.position().symbols;
        let changed = (0..after.len()).filter(|&cell| after[cell] != before.symbols[cell]);
        let changed: Vec<_> = changed.map(|cell| board.cells[cell].name.clone()).collect();
        assert_eq!(changed, legal.changes, "{context}{}", legal.name);
        assert_eq!(next.played().last(), Some(&legal.name), "{context}");
        successors.push(next);
    }
    let found: BTreeSet<_> = successors.iter().map(|next| grid(sketch, next)).collect();
    let is_white = before.turn == Some(Side::White);
    let defined = literal::successors(sketch, &grid(sketch, puzzle), is_white);
    let has_long_turns = before.turn.is_some() && sketch.to_string().contains("chain");
    let agree = if has_long_turns { found.is_superset(&defined) } else { found == defined };
    assert!(agree, "{context}found {found:?}\ndefined {defined:?}");
    successors
}

fn grid(sketch: &Sketch, puzzle: &Puzzle) -> Grid {
    let mut grid = sketch.start.clone();
    let cells = grid.iter_mut().flatten().filter(|symbol| **symbol != '-');
    for (cell, symbol) in cells.zip(puzzle.position().symbols) {
        *cell = symbol.unwrap_or('.');
    }
    grid
}
