//! All solutions of a one-player puzzle, as the part of its graph that lies on one.

use num_bigint::BigUint;

use super::graph::Graph;
use super::one_player::Search;
use crate::answer::{Count, Stop};
use crate::search::solutions::Dag;
use crate::search::store::Store;
use crate::search::{Sink, Unanswered};

const UNSEEN: u8 = 0;
const DEAD: u8 = 1;
const WINNING: u8 = 2;
const GOAL: u8 = 3;

pub(super) struct Solutions<'a> {
    graph: Graph<'a>,
    marks: Store<u8>,
    /// The nodes on a solution, each after all that it leads to.
    order: Store<u32>,
}

impl<'a> Solutions<'a> {
    pub fn new(mut search: Search<'a>) -> Result<Self, Unanswered> {
        let budget = &search.graph.budget.clone();
        let (mut marks, mut order) = (Store::<u8>::copy_of(&[DEAD], budget)?, Store::new(budget));
        let mut open = Store::<u32>::copy_of(&[0], budget)?;
        while let Some(node) = open.last().map(|&node| node as usize) {
            open.truncate(open.len() - 1);
            search.graph.tick(node)?;
            // A solution ends at its first goal.
            if search.is_goal(node) {
                marks[node] = GOAL;
                order.push(node as u32)?;
                continue;
            }
            let edges = search.graph.expand(node)?;
            marks.pad(search.graph.len())?;
            for child in edges.map(|edge| search.graph.edges[edge].to()) {
                if marks[child] == UNSEEN {
                    marks[child] = DEAD;
                    open.push(child as u32)?;
                }
            }
        }
        marks.pad(search.graph.len())?;
        let mut solutions = Self { graph: search.graph, marks, order };
        if solutions.sort()? { Ok(solutions) } else { Err(Unanswered::Infinite) }
    }

    /// Works back from the goals, and says whether the winning nodes are free of cycles.
    fn sort(&mut self) -> Result<bool, Stop> {
        let Self { graph, marks, order } = self;
        let (parents, goals) = (graph.parents()?, order.len());
        // For each node, its edges to winning nodes that are not yet in order.
        let mut waiting = Store::<u32>::zeroed(graph.len(), &graph.budget)?;
        let mut index = 0;
        while let Some(&node) = order.get(index) {
            for parent in parents.of(node as usize) {
                if marks[parent] == DEAD {
                    marks[parent] = WINNING;
                    order.push(parent as u32)?;
                }
                waiting[parent] += 1;
            }
            index += 1;
            graph.tick(index)?;
        }
        let winning = order.len();
        order.truncate(goals);
        index = 0;
        while let Some(&node) = order.get(index) {
            for parent in parents.of(node as usize).filter(|&parent| marks[parent] == WINNING) {
                waiting[parent] -= 1;
                if waiting[parent] == 0 {
                    order.push(parent as u32)?;
                }
            }
            index += 1;
            graph.tick(index)?;
        }
        Ok(order.len() == winning)
    }

    pub fn count(&self, with_chance: bool) -> Result<Count, Stop> {
        let Self { graph, marks, order } = self;
        let mut bytes = graph.len() * size_of::<(BigUint, f64)>();
        let mut memory = graph.budget.reserve(bytes)?;
        let mut tallies = vec![(BigUint::ZERO, 0.0); graph.len()];
        let symmetries = graph.puzzle.symmetries_of(graph.puzzle.position());
        let mut winning_positions = 0;
        for (step, node) in order.iter().map(|&node| node as usize).enumerate() {
            let (mut ways, mut chance) = (BigUint::from(1u8), 1.0);
            if marks[node] == WINNING {
                let children =
                    graph.edges[graph.edges_of(node)].iter().map(|edge| &tallies[edge.to()]);
                ways = children.clone().map(|(ways, _)| ways).sum();
                chance = children.clone().map(|(_, chance)| chance).sum::<f64>()
                    / f64::from(children.len() as u32);
            }
            bytes += 32 + ways.bits() as usize / 8;
            tallies[node] = (ways, chance);
            let position = graph.position(node);
            let mut images =
                symmetries.iter().filter_map(|symmetry| graph.find(&symmetry.image(&position)));
            winning_positions += u64::from(images.all(|image| image >= node));
            graph.tick(step)?;
            memory.resize(bytes)?;
        }
        let (solutions, chance) = tallies.swap_remove(0);
        Ok(Count { solutions, winning_positions, chance: with_chance.then_some(chance) })
    }

    pub fn dag(&self) -> Result<Dag<'a>, Unanswered> {
        let Self { graph, marks, order } = self;
        let mut numbers = Store::<u32>::zeroed(graph.len(), &graph.budget)?;
        for (number, &node) in (0..).zip(order.iter().rev()) {
            numbers[node as usize] = number;
        }
        let mut dag = Dag::new(graph.puzzle, &graph.budget);
        for node in order.iter().rev().map(|&node| node as usize) {
            let edges = if marks[node] == GOAL { 0..0 } else { graph.edges_of(node) };
            for edge in graph.edges[edges].iter().filter(|edge| marks[edge.to()] >= WINNING) {
                let label = dag.label([edge.first_move()])?;
                dag.add_edge(numbers[edge.to()] as usize, label)?;
            }
            dag.end_node()?;
        }
        dag.finish()
    }

    /// Gives `sink` every solution. True if it took them all.
    pub fn list(&self, sink: Sink) -> Result<bool, Stop> {
        let Self { graph, marks, .. } = self;
        if marks[0] == GOAL {
            return Ok(sink(&[]).is_continue());
        }
        let (mut path, mut untried) = (Vec::<usize>::new(), graph.edges_of(0));
        loop {
            if let Some(edge) = untried.find(|&edge| marks[graph.edges[edge].to()] >= WINNING) {
                path.push(edge);
                let node = graph.edges[edge].to();
                if marks[node] == WINNING {
                    untried = graph.edges_of(node);
                    continue;
                }
                graph.budget.spend(1)?;
                if sink(&graph.moves(graph.puzzle.position(), &path)).is_break() {
                    return Ok(false);
                }
            }
            let Some(last) = path.pop() else { return Ok(true) };
            untried = last + 1..graph.edges_of(graph.edges[last].from()).end;
        }
    }
}
