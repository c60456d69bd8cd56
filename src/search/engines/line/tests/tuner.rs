//! Fits the weights of df-pn by simultaneous perturbation (Spall, 1992), and prints them.
//!
//! ```sh
//! PEGSTONE_PROBLEMS=renju.txt cargo test --release --lib fit_the_weights -- --ignored --nocapture
//! ```
//!
//! The file has a renju position on each line: black's cells, white's cells and the side to move,
//! with tabs between the three. Without it, seeded random positions are used.

use fastrand::Rng;

use super::super::claim::{Claim, Play, UNLIMITED};
use super::super::dfpn::{self, Weights};
use super::super::field::Field;
use super::super::schedule::Team;
use super::random::{roomy, rules};
use crate::model::{
    Ban, Bans, Board, Goal, Grid, Piece, Point, Position, Puzzle, Rule, Setup, Side,
};
use crate::search::base::{Budget, Limits};

/// A problem that takes more positions counts as if it took this many.
const MAX_WORK: u64 = 50_000;
/// How far each weight is moved to feel the slope, and how far down it a step then goes.
const PROBE: f32 = 0.1;
const RATE: f32 = 0.05;
const BATCH: usize = 16;

#[test]
#[ignore = "a tool, which takes minutes"]
fn fit_the_weights() {
    let problems = match std::env::var("PEGSTONE_PROBLEMS") {
        Ok(path) => std::fs::read_to_string(path).unwrap().lines().map(renju).collect(),
        Err(_) => random_problems(20_000),
    };
    let steps = std::env::var("PEGSTONE_STEPS").map_or(2000, |steps| steps.parse().unwrap());
    let (held_out, training) = problems.split_at(problems.len() / 4);
    let weights = fit(Weights::FITTED, training, steps);
    let [before, after] = [Weights::FITTED, weights].map(|weights| cost(weights, held_out).exp());
    println!(
        "{weights:.2?}\npositions for a held-out problem: {before:.0} before, {after:.0} after"
    );
}

#[test]
fn the_tuner_improves_on_no_weights() {
    let (problems, none) = (random_problems(150), bytemuck::Zeroable::zeroed());
    assert!(cost(fit(none, &problems, 16), &problems) < cost(none, &problems));
}

fn fit(mut weights: Weights, problems: &[Puzzle], steps: usize) -> Weights {
    let mut rng = Rng::with_seed(0);
    for _ in 0..steps {
        let batch = rng.choose_multiple(problems.iter().cloned(), BATCH);
        let seed = rng.u64(..);
        let [up, down] = [PROBE, -PROBE].map(|by| cost(moved(weights, seed, by), &batch));
        weights = moved(weights, seed, RATE * (down - up));
    }
    weights
}

/// Moves each weight up or down, as the seed says.
fn moved(mut weights: Weights, seed: u64, by: f32) -> Weights {
    let mut rng = Rng::with_seed(seed);
    for weight in bytemuck::cast_slice_mut::<_, f32>(std::slice::from_mut(&mut weights)) {
        *weight += if rng.bool() { by } else { -by };
    }
    weights
}

/// The mean logarithm of the positions searched.
#[expect(clippy::cast_precision_loss, reason = "the counts are small")]
fn cost(weights: Weights, problems: &[Puzzle]) -> f32 {
    let logarithms = problems.iter().map(|puzzle| (search(weights, puzzle).1 as f32).ln());
    logarithms.sum::<f32>() / problems.len() as f32
}

/// Whether a win by threats was found, and the positions searched.
fn search(weights: Weights, puzzle: &Puzzle) -> (bool, u64) {
    let budget = Budget::start(Limits { threads: Some(1), ..Limits::default() });
    let mut team = Team::new(Field::new(puzzle.board(), rules(puzzle), puzzle.position()), &budget);
    team.lead.weights = weights;
    let turn = puzzle.position().turn;
    let claim = Claim { attacker: turn, turn, play: Play::PlainThreats, stones: UNLIMITED };
    let won = team.run(MAX_WORK, |tree| dfpn::prove(tree, claim)).unwrap();
    (won == Some(true), team.lead.worker.work)
}

/// Wins that take some finding.
fn random_problems(seeds: u64) -> Vec<Puzzle> {
    let is_problem = |puzzle: &Puzzle| matches!(search(Weights::FITTED, puzzle), (true, 50..));
    (0..seeds).filter_map(roomy).filter(is_problem).collect()
}

fn renju(line: &str) -> Puzzle {
    let points = (0..15).flat_map(|row| (0..15).map(move |column| Point { row, column }));
    let board = Board::new(Grid::Square, 15, 15, points.collect()).unwrap();
    let (fields, mut start) =
        (line.split('\t').collect::<Vec<_>>(), Position::empty(board.cell_count()));
    for side in Side::BOTH {
        for name in fields[side.index()].split_whitespace() {
            start[board.cell_named(name).unwrap()] = Some(side.stone());
        }
    }
    start.turn = Side::BOTH.into_iter().find(|side| side.name() == fields[2]).unwrap();
    let pieces = vec![Piece::new("black", 'x'), Piece::new("white", 'o')];
    let goal = Goal::Line { length: 5, exact: false, unblocked: false };
    let setup = Setup::new(board, pieces, vec![Rule::place_stone()], goal, start);
    Puzzle::new(Setup { bans: [Ban::ALL.into_iter().collect(), Bans::default()], ..setup }).unwrap()
}
