//! Every solution of the fewest moves, breadth-first by whole moves.
//!
//! Steps that cost nothing could go round in circles for ever. So a chain takes any of the most
//! direct ways to where it ends, and free moves take one such way.

use rustc_hash::{FxHashMap, FxHashSet};

use super::one_player::Search;
use crate::answer::Stop;
use crate::model::{Action, Counting, Move, Puzzle};
use crate::search::solutions::Dag;
use crate::search::store::Store;
use crate::search::{Budget, Unanswered};

/// For a puzzle that has a solution.
pub fn dag<'a>(puzzle: &'a Puzzle, budget: &Budget) -> Result<Dag<'a>, Stop> {
    budget.set_stage("finding the shortest solutions");
    let search = Search::settled(puzzle, budget)?;
    let mut layers =
        Layers { search, goals: Store::new(budget), depths: Store::copy_of(&[1], budget)? };
    let (mut reached, mut next) = (Store::<u32>::copy_of(&[0], budget)?, 0);
    // A goal that free moves lead to is as near as the node that they start from.
    let mut last_depth = u32::MAX;
    while let Some(node) = reached.get(next).map(|&node| node as usize) {
        let depth = layers.depths[node];
        if depth > last_depth {
            break;
        }
        let ways = layers.ways(node, depth < last_depth)?;
        if ways.is_at_goal {
            last_depth = depth;
        }
        for &Step { to, .. } in ways.counted() {
            if layers.depths[to] == 0 {
                layers.depths[to] = depth + 1;
                reached.push(to as u32)?;
                if layers.is_goal(to)? {
                    last_depth = last_depth.min(depth + 1);
                }
            }
        }
        next += 1;
    }
    reached.truncate(next);
    layers.lay_out(&reached, last_depth)
}

struct Layers<'a> {
    search: Search<'a>,
    /// Whether each node meets the goal, as far as that has been asked.
    goals: Store<u8>,
    /// One more than the fewest moves to each node on which a move ends, or 0.
    depths: Store<u32>,
}

/// The tree of single moves from one node: free ones, and then those of one counted move.
struct Ways {
    /// The first is the node itself.
    steps: Vec<Step>,
    /// How many of them cost nothing.
    free: usize,
    /// One of those meets the goal.
    is_at_goal: bool,
}

#[derive(Clone, Copy)]
struct Step {
    to: usize,
    /// The step before, and the move from there.
    from: Option<(usize, Move)>,
    length: usize,
}

impl Ways {
    fn counted(&self) -> &[Step] {
        &self.steps[self.free..]
    }

    fn moves(&self, step: Step) -> Vec<Move> {
        let back = std::iter::successors(step.from, |&(before, _)| self.steps[before].from);
        let mut moves: Vec<_> = back.map(|(_, played)| played).collect();
        moves.reverse();
        moves
    }
}

impl<'a> Layers<'a> {
    fn is_goal(&mut self, node: usize) -> Result<bool, Stop> {
        while self.goals.len() <= node {
            self.goals.push(self.search.is_goal(self.goals.len()).into())?;
        }
        Ok(self.goals[node] != 0)
    }

    fn ways(&mut self, node: usize, with_counted: bool) -> Result<Ways, Stop> {
        let (puzzle, budget) = (self.search.graph.puzzle, self.search.graph.budget.clone());
        let is_free = |played| puzzle.action(played).counting == Counting::Free;
        let has = |counting| puzzle.rules().iter().any(|rule| rule.counting == counting);
        let mut memory = budget.nothing_reserved();
        let mut grow = |steps: &Vec<Step>| {
            if steps.len().is_multiple_of(1024) {
                memory.resize(4 * size_of_val(&steps[..]))?;
                budget.spend(0)?;
            }
            Ok(())
        };
        let mut steps = vec![Step { to: node, from: None, length: 0 }];
        let (mut seen, mut index, mut is_at_goal) = (FxHashSet::from_iter([node]), 0, false);
        while let Some(&Step { to: here, .. }) = steps.get(index) {
            let is_goal = self.is_goal(here)?;
            is_at_goal |= is_goal;
            for edge in if is_goal || !has(Counting::Free) {
                0..0
            } else {
                self.search.graph.expand(here)?
            } {
                let edge = self.search.graph.edges[edge];
                if is_free(edge.first_move()) && seen.insert(edge.to()) {
                    steps.push(Step {
                        to: edge.to(),
                        from: Some((index, edge.first_move())),
                        length: 0,
                    });
                    grow(&steps)?;
                }
            }
            index += 1;
        }
        let free = steps.len();
        // What decides how a chain may go on.
        let link = |played| {
            let &Action { counting, stride, .. } = puzzle.action(played);
            let stride = has(Counting::StraightChain).then_some(stride);
            counting.is_chain().then(|| (puzzle.ends(played)[1], stride))
        };
        let mut lengths = FxHashMap::default();
        index = if with_counted && !is_at_goal { 0 } else { free };
        while let Some(&Step { to: here, from, length }) = steps.get(index) {
            let last = from.filter(|_| index >= free).map(|(_, last)| last);
            let goes_on = last.is_none_or(|last| puzzle.action(last).counting.is_chain());
            for edge in
                if goes_on && !self.is_goal(here)? { self.search.graph.expand(here)? } else { 0..0 }
            {
                let edge = self.search.graph.edges[edge];
                let (to, played, length) = (edge.to(), edge.first_move(), length + 1);
                if !is_free(played)
                    && !seen.contains(&to)
                    && last.is_none_or(|last| puzzle.continues(last, played))
                    && *lengths.entry((to, link(played))).or_insert(length) == length
                {
                    steps.push(Step { to, from: Some((index, played)), length });
                    grow(&steps)?;
                }
            }
            index += 1;
        }
        self.depths.pad(self.search.graph.len())?;
        Ok(Ways { steps, free, is_at_goal })
    }

    /// `reached` is in the order of depth.
    fn lay_out(mut self, reached: &[u32], last_depth: u32) -> Result<Dag<'a>, Stop> {
        let budget = &self.search.graph.budget.clone();
        // For each node on a shortest solution: at first 1, and then one more than its number.
        let mut numbers = Store::<u32>::zeroed(self.depths.len(), budget)?;
        let mut winning = Store::<u32>::new(budget);
        let onward = |depths: &[u32], numbers: &[u32], node: usize, step: &Step| {
            depths[step.to] == depths[node] + 1 && numbers[step.to] != 0
        };
        for (count, node) in reached.iter().map(|&node| node as usize).rev().enumerate() {
            let ways = self.ways(node, self.depths[node] < last_depth)?;
            if ways.is_at_goal
                || ways.counted().iter().any(|step| onward(&self.depths, &numbers, node, step))
            {
                numbers[node] = 1;
                winning.push(node as u32)?;
            }
            self.search.graph.tick(count)?;
        }
        winning.reverse();
        for (number, &node) in (1..).zip(winning.iter()) {
            numbers[node as usize] = number;
        }
        let mut dag = Dag::new(self.search.graph.puzzle, budget);
        // Where free moves finish a solution, they lead to one further node.
        let (end, mut is_end_used) = (winning.len(), false);
        for node in winning.iter().map(|&node| node as usize) {
            let ways = self.ways(node, self.depths[node] < last_depth)?;
            for &step in
                ways.counted().iter().filter(|step| onward(&self.depths, &numbers, node, step))
            {
                let label = dag.label(ways.moves(step))?;
                dag.add_edge(numbers[step.to] as usize - 1, label)?;
            }
            if let Some(&step) =
                ways.steps[1..ways.free].iter().find(|step| self.goals[step.to] != 0)
            {
                let label = dag.label(ways.moves(step))?;
                dag.add_edge(end, label)?;
                is_end_used = true;
            }
            dag.end_node()?;
        }
        if is_end_used {
            dag.end_node()?;
        }
        dag.finish().map_err(|why| match why {
            Unanswered::Stopped(stop) => stop,
            _ => unreachable!("each edge leads one layer down"),
        })
    }
}
