//! Two players: retrograde analysis (Ströhlein, 1970) of the graph, as it grows breadth first.
//!
//! A position is won if a turn leads to a lost one, and lost if all lead to won ones. What is
//! neither once the graph is whole is a draw, so play that need never end takes no special care.

use super::graph::Graph;
use crate::answer::Stop;
use crate::model::{Position, Puzzle, Status};
use crate::search::Budget;
use crate::search::duel::{Oracle, Value};
use crate::search::store::Store;

pub struct Retrograde<'a> {
    puzzle: &'a Puzzle,
    budget: &'a Budget,
    solved: Option<Solved<'a>>,
}

struct Solved<'a> {
    graph: Graph<'a>,
    /// For each node: 0 if it is undecided, else twice the plies that are left, plus 2 if the side
    /// to move wins and 1 if it loses.
    labels: Store<u32>,
    /// The nodes before this one have been expanded.
    expanded: usize,
    /// The first node of each ply, counted from the root.
    plies: Vec<usize>,
}

impl<'a> Retrograde<'a> {
    pub fn new(puzzle: &'a Puzzle, budget: &'a Budget) -> Self {
        Self { puzzle, budget, solved: None }
    }

    fn value(&mut self, position: &Position, exact: bool) -> Result<Value, Stop> {
        let known = self
            .solved
            .as_ref()
            .and_then(|solved| solved.value(solved.graph.find(position)?, exact));
        if let Some(value) = known {
            return Ok(value);
        }
        self.solved = None;
        let (graph, labels) =
            (Graph::new(self.puzzle, position, self.budget)?, Store::new(self.budget));
        let mut solved = Solved { graph, labels, expanded: 0, plies: vec![0, 1] };
        loop {
            solved.grow()?;
            solved.label()?;
            if let Some(value) = solved.value(0, exact) {
                self.solved = Some(solved);
                return Ok(value);
            }
        }
    }
}

impl Oracle for Retrograde<'_> {
    fn result(&mut self, position: &Position) -> Result<Value, Stop> {
        self.value(position, false)
    }

    fn distance(&mut self, position: &Position) -> Result<Value, Stop> {
        self.value(position, true)
    }
}

impl Solved<'_> {
    /// Expands as many nodes as have been so far, or a ply more.
    fn grow(&mut self) -> Result<(), Stop> {
        let enough = 2 * self.expanded + 1;
        while self.expanded < enough.min(self.graph.len()) {
            let end = self.graph.len();
            self.graph.budget.set_stage(format!("looking {} plies ahead", self.plies.len() - 1));
            for node in self.expanded..end {
                if self.graph.standing(node).1 == Status::Ongoing {
                    self.graph.expand(node)?;
                }
            }
            self.expanded = end;
            self.plies.push(self.graph.len());
        }
        Ok(())
    }

    /// Nodes are labelled in order of distance, so a winner hurries and a loser holds out.
    fn label(&mut self) -> Result<(), Stop> {
        let graph = &self.graph;
        let mut labels = Store::<u32>::zeroed(graph.len(), graph.budget)?;
        let mut escapes = Store::<u32>::zeroed(graph.len(), graph.budget)?;
        let mut queue = Store::<u32>::new(graph.budget);
        for node in 0..graph.len() {
            escapes[node] = graph.edges_of(node).len() as u32;
            if let (turn, Status::Won(winner)) = graph.standing(node) {
                labels[node] = 1 + u32::from(winner == turn);
                queue.push(node as u32)?;
            }
        }
        let (parents, mut index) = (graph.parents()?, 0);
        while let Some(&node) = queue.get(index) {
            let label = labels[node as usize];
            let is_lost = label % 2 == 1;
            for parent in parents.of(node as usize) {
                escapes[parent] -= 1;
                if labels[parent] == 0 && (is_lost || escapes[parent] == 0) {
                    labels[parent] = if is_lost { label + 3 } else { label + 1 };
                    queue.push(parent as u32)?;
                }
            }
            index += 1;
            graph.tick(index)?;
        }
        self.labels = labels;
        Ok(())
    }

    fn value(&self, node: usize, exact: bool) -> Option<Value> {
        let is_whole = self.expanded == self.graph.len();
        let Some(label) = (self.labels[node] as usize).checked_sub(1) else {
            return is_whole.then_some(Value::Draw);
        };
        // A quicker win could not lie beyond the plies that are whole.
        let depth = self.plies.partition_point(|&first| first <= node) - 1;
        let is_exact = is_whole || depth + label / 2 <= self.plies.len() - 2;
        let plies = is_exact.then_some(label / 2);
        (is_exact || !exact).then_some(if label % 2 == 1 {
            Value::Win(plies)
        } else {
            Value::Loss(plies)
        })
    }
}
