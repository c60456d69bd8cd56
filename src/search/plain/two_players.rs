//! Two players: retrograde analysis (Ströhlein, 1970) of the graph, as it grows breadth first.
//!
//! A position is won if a turn leads to a lost one, and lost if all lead to won ones. What is
//! neither once the graph is whole is a draw, so play that need never end takes no special care.

use super::graph::Graph;
use crate::answer::Stop;
use crate::model::{Move, Position, Puzzle, Status};
use crate::search::Budget;
use crate::search::duel::{Oracle, Value};
use crate::search::store::Store;

pub struct Retrograde<'a> {
    puzzle: &'a Puzzle,
    solved: Option<Solved<'a>>,
}

struct Solved<'a> {
    graph: Graph<'a>,
    /// For each node: 0 if it is undecided, else twice the plies that are left, plus 2 if the side
    /// to move wins and 1 if it loses.
    labels: Store<u32>,
    /// The first node of each ply, counted from the root. The last ply is not expanded.
    plies: Vec<usize>,
    /// How many plies had been expanded when the labels were made.
    labelled: usize,
}

impl<'a> Retrograde<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, solved: None }
    }

    /// Grows the graph until `read` has its answer.
    fn search<T>(
        &mut self,
        position: &Position,
        budget: &Budget,
        read: impl Fn(&Solved, usize) -> Option<T>,
    ) -> Result<T, Stop> {
        // To go on from a node far from the root would mostly grow what does not matter to it.
        let known = self.solved.as_ref().and_then(|solved| {
            let node = solved.graph.find(position)?;
            (solved.depth(node) <= 1 || read(solved, node).is_some()).then_some(node)
        });
        let solved = match self.solved.take().filter(|_| known.is_some()) {
            Some(solved) => self.solved.insert(solved),
            None => self.solved.insert(Solved {
                graph: Graph::new(self.puzzle, position, budget)?,
                labels: Store::new(budget),
                plies: vec![0, 1],
                labelled: 0,
            }),
        };
        solved.graph.budget = budget.clone();
        loop {
            if let Some(answer) = read(solved, known.unwrap_or(0)) {
                return Ok(answer);
            }
            solved.grow()?;
            solved.label()?;
        }
    }
}

impl Oracle for Retrograde<'_> {
    fn value(&mut self, position: &Position, exact: bool, budget: &Budget) -> Result<Value, Stop> {
        self.search(position, budget, |solved, node| solved.value(node, exact))
    }

    fn is_won_within(
        &mut self,
        position: &Position,
        by_mover: bool,
        plies: usize,
        budget: &Budget,
    ) -> Result<bool, Stop> {
        self.search(position, budget, |solved, node| match solved.value(node, true) {
            Some(value) => Some(value.is_won_within(by_mover, plies)),
            None => (solved.horizon(node) >= plies).then_some(false),
        })
    }

    /// The turn from which the position got its label, which is one ply nearer to the end.
    fn suggestion(&mut self, position: &Position) -> Option<Vec<Move>> {
        let Solved { graph, labels, .. } = self.solved.as_ref()?;
        let node = graph.find(position)?;
        let wanted = match *labels.get(node)? {
            0 => 0,
            label if label % 2 == 0 => label - 3,
            label => label - 1,
        };
        let index = graph
            .edges_of(node)
            .position(|edge| labels.get(graph.edges[edge].to()) == Some(&wanted))?;
        self.puzzle.legal_turns(position).nth(index)
    }
}

impl Solved<'_> {
    /// Expands whole plies, until there are twice as many nodes as at the last labelling.
    fn grow(&mut self) -> Result<(), Stop> {
        while let [.., first, end] = self.plies[..]
            && first < end
            && (end < 2 * self.labels.len() || self.labelled == self.plies.len() - 2)
        {
            self.graph.budget.set_stage(format!("looking {} plies ahead", self.plies.len() - 1));
            for node in first..end {
                if self.graph.standing(node).1 == Status::Ongoing {
                    self.graph.expand(node)?;
                }
            }
            self.plies.push(self.graph.len());
        }
        Ok(())
    }

    /// Nodes are labelled in order of distance, so a winner hurries and a loser holds out.
    fn label(&mut self) -> Result<(), Stop> {
        let graph = &self.graph;
        let mut labels = Store::<u32>::zeroed(graph.len(), &graph.budget)?;
        let mut escapes = Store::<u32>::zeroed(graph.len(), &graph.budget)?;
        let mut queue = Store::<u32>::new(&graph.budget);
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
        (self.labels, self.labelled) = (labels, self.plies.len() - 2);
        Ok(())
    }

    fn depth(&self, node: usize) -> usize {
        self.plies.partition_point(|&first| first <= node) - 1
    }

    /// For how many plies from a node the labels have seen all play.
    fn horizon(&self, node: usize) -> usize {
        let is_whole = self.plies[self.labelled] == self.plies[self.labelled + 1];
        if is_whole { usize::MAX } else { self.labelled.saturating_sub(self.depth(node)) }
    }

    fn value(&self, node: usize, exact: bool) -> Option<Value> {
        let Some(label) = (*self.labels.get(node)? as usize).checked_sub(1) else {
            return (self.horizon(node) == usize::MAX).then_some(Value::Draw);
        };
        let plies = Some(label / 2).filter(|&plies| plies <= self.horizon(node));
        (plies.is_some() || !exact).then_some(if label % 2 == 1 {
            Value::Win(plies)
        } else {
            Value::Loss(plies)
        })
    }
}
