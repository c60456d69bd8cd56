//! Refutes a cover by weights on the cells: no piece covers more than nothing, and the cells to be
//! filled weigh more. That is a pagoda, and a linear program finds it.

use microlp::{ComparisonOp, OptimizationDirection, Problem};

use super::build::gcd;
use crate::answer::{Pagoda, Proof, Residue};
use crate::model::Cell;
use crate::search::base::{Budget, simplex};
use crate::search::task::Task;

pub fn proof(task: &Task, budget: &Budget) -> Option<Proof> {
    by_area(task).or_else(|| by_weights(task, budget))
}

/// The same weight for whatever a cell comes to hold.
fn pagoda(task: &Task, weights: impl IntoIterator<Item = i64>) -> Pagoda {
    let cells = task.board.cells().zip(weights).filter(|own| own.1 != 0 && !task.is_fixed(own.0));
    let features = cells.flat_map(|(cell, weight)| {
        task.held[cell.index()].kinds().map(move |kind| ((cell, kind), weight))
    });
    task.weights(&Pagoda { weights: features.collect() })
}

/// The cells to be filled are no multiple of what every piece is.
fn by_area(task: &Task) -> Option<Proof> {
    let (goal, mut open) = (task.condition()?, task.open_cells());
    let unit = task.operators.iter().map(|own| own.effects.len()).fold(0, gcd);
    let is_refuted = !open.clone().count().is_multiple_of(unit)
        && open.all(|cell| !goal.allowed[cell.index()].contains(None));
    let modulus = unit.try_into().ok().filter(|_| is_refuted)?;
    Some(Proof::Residue(Residue { modulus, weights: pagoda(task, std::iter::repeat(1)) }))
}

fn by_weights(task: &Task, budget: &Budget) -> Option<Proof> {
    let goal = task.condition()?;
    let mut shapes: Vec<Vec<_>> =
        task.operators.iter().map(|own| own.effects.iter().map(|own| own.at).collect()).collect();
    shapes.sort_unstable();
    shapes.dedup();
    let is_full = goal.occupied == Some(task.board.cell_count());
    let is_due = |cell: Cell| is_full || !goal.allowed[cell.index()].contains(None);
    let mut program = Problem::new(OptimizationDirection::Maximize);
    // A cell that may stay empty gains nothing by a weight, and has none.
    let variable = |cell: Cell| {
        let bound = f64::from(u8::from(is_due(cell) && !task.is_fixed(cell)));
        program.add_var(bound, (-bound, bound))
    };
    let variables: Vec<_> = task.board.cells().map(variable).collect();
    for shape in &shapes {
        let terms: Vec<_> = shape.iter().map(|cell| (variables[cell.index()], 1.0)).collect();
        program.add_constraint(terms, ComparisonOp::Le, 0.0);
    }
    let (_, values) = simplex::solve(&mut program, shapes.len(), &variables, budget)?;
    let refutes = |weights: &Vec<i64>| {
        let weight =
            |shape: &Vec<Cell>| shape.iter().map(|cell| weights[cell.index()]).sum::<i64>();
        weights.iter().sum::<i64>() > 0
            && shapes.iter().all(|shape| weight(shape) <= 0)
            && task.board.cells().all(|cell| is_due(cell) || weights[cell.index()] == 0)
    };
    let exact = (1..=120).map(|scale| simplex::scaled(&values, scale.into(), 0));
    let mut padded = simplex::scaled(&values, 1e6, 0);
    let due = task.open_cells().filter(|&cell| is_due(cell));
    due.for_each(|cell| padded[cell.index()] -= 1);
    let weights = exact.chain([padded]).find(refutes)?;
    Some(Proof::Invariants { classes: Vec::new(), pagodas: vec![pagoda(task, weights)] })
}
