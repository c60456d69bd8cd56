//! Every solution of the fewest moves, breadth-first by whole moves.
//!
//! Steps that cost nothing could go round in circles for ever. So a chain takes any of the most
//! direct ways to where it ends, and free moves take one such way.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::Cursor;
use super::solitaire::Solitaire;
use super::turns::{Trail, Turns};
use crate::answer::Stop;
use crate::model::{Counting, Position, Side};
use crate::search::base::nodes::{NO_PARENT, Nodes};
use crate::search::base::{Budget, Dag, Meter, Store, Unanswered};
use crate::search::engines::Filter;
use crate::search::task::{Operator, Task};

/// The depth of a node that the filter has turned down.
const REFUSED: u32 = u32::MAX;

/// Which of the shortest solutions are wanted.
pub enum Scope<'a> {
    /// All. Their moves end only on positions that pass the filter.
    All(Option<Filter<'a>>),
    /// Those that never stray for two moves from these positions, which one of them passes.
    Near(&'a mut dyn Iterator<Item = Position>),
}

/// For a task that has a solution.
pub fn shortest_dag(task: &Task, scope: Scope, budget: &Budget) -> Result<Dag, Stop> {
    budget.set_stage("finding the shortest solutions");
    let game = &Solitaire::settled(task, false, budget)?;
    let has = |counting| task.operators.iter().any(|own| own.counting == counting);
    let mut layers = Layers {
        game,
        cursor: game.cursor(),
        turns: Turns::default(),
        nodes: Nodes::new(game.start.len(), budget)?,
        goals: Store::new(budget),
        depths: Store::copy_of(&[1], budget)?,
        has_free: has(Counting::Free),
        has_straight: has(Counting::StraightChain),
    };
    layers.node(&game.start)?;
    // The nodes of a line get the first numbers.
    let (mut filter, line_end) = match scope {
        Scope::All(filter) => (filter, usize::MAX),
        Scope::Near(line) => {
            for position in line {
                layers.node(&game.machine.layout.pack(&position))?;
            }
            (None, layers.nodes.end())
        }
    };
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
        for &Hop { to, .. } in ways.counted() {
            if layers.depths[to] != 0 || node.min(to) >= line_end {
                continue;
            }
            layers.cursor.load(layers.nodes.key(to as u32));
            if filter.as_mut().is_some_and(|passes| !passes(&layers.cursor.position())) {
                layers.depths[to] = REFUSED;
                continue;
            }
            layers.depths[to] = depth + 1;
            reached.push(to as u32)?;
            if layers.goals[to] != 0 {
                last_depth = last_depth.min(depth + 1);
            }
        }
        next += 1;
    }
    reached.truncate(next);
    layers.lay_out(&reached, last_depth)
}

struct Layers<'a> {
    game: &'a Solitaire<'a>,
    cursor: Cursor,
    turns: Turns,
    nodes: Nodes,
    /// Whether each node meets the goal.
    goals: Store<u8>,
    /// One more than the fewest moves to each node on which a move ends, or 0.
    depths: Store<u32>,
    has_free: bool,
    has_straight: bool,
}

/// The tree of turns from one node: free ones, and then those of one counted move.
struct Ways {
    /// The first is the node itself.
    hops: Vec<Hop>,
    /// How many of them cost nothing.
    free: usize,
    /// One of those meets the goal.
    is_at_goal: bool,
}

#[derive(Clone, Copy)]
struct Hop {
    to: usize,
    /// The hop before, which of its turns this is, and that turn's last operator.
    from: Option<[usize; 3]>,
    length: usize,
}

impl Ways {
    fn counted(&self) -> &[Hop] {
        &self.hops[self.free..]
    }
}

impl<'a> Layers<'a> {
    fn node(&mut self, key: &[u64]) -> Result<usize, Stop> {
        let (node, is_new) = self.nodes.insert(key, NO_PARENT, &self.game.budget)?;
        if is_new {
            self.cursor.load(key);
            self.goals.push(self.game.is_goal(&mut self.cursor)?.into())?;
        }
        Ok(node as usize)
    }

    fn list(&mut self, node: usize) -> Result<(), Stop> {
        self.cursor.turns(self.nodes.key(node as u32), Side::Black, &mut self.turns)?;
        self.game.sift(&mut self.turns);
        Ok(())
    }

    /// The turns whose first operator is wanted, in order: each one's node, number and last operator.
    fn edges(
        &mut self,
        node: usize,
        is_wanted: impl Fn(&Operator) -> bool,
    ) -> Result<Vec<[usize; 3]>, Stop> {
        if self.goals[node] != 0 {
            return Ok(Vec::new());
        }
        self.list(node)?;
        let (turns, mut edges) = (std::mem::take(&mut self.turns), Vec::new());
        for (number, &Trail { first, last, .. }) in turns.trails.iter().enumerate() {
            if is_wanted(&self.game.task.operators[first as usize]) {
                edges.push([
                    self.node(turns.key(number, self.game.start.len()))?,
                    number,
                    last as usize,
                ]);
            }
        }
        edges.sort_by_key(|edge| turns.trails[edge[1]].first);
        self.turns = turns;
        Ok(edges)
    }

    fn ways(&mut self, node: usize, with_counted: bool) -> Result<Ways, Stop> {
        let (game, mut meter) = (self.game, Meter::new(&self.game.budget));
        let mut hops = vec![Hop { to: node, from: None, length: 0 }];
        let mut add = |hops: &mut Vec<Hop>, hop| {
            hops.push(hop);
            meter.hold(4 * size_of::<Hop>()).and_then(|()| meter.work(64))
        };
        let (mut seen, mut index, mut is_at_goal) = (FxHashSet::from_iter([node]), 0, false);
        while let Some(&Hop { to: here, .. }) = hops.get(index) {
            is_at_goal |= self.goals[here] != 0;
            let edges =
                if self.has_free { self.edges(here, |own| own.cost() == 0)? } else { Vec::new() };
            for [to, number, last] in edges.into_iter().filter(|edge| seen.insert(edge[0])) {
                add(&mut hops, Hop { to, from: Some([index, number, last]), length: 0 })?;
            }
            index += 1;
        }
        let (free, mut lengths) = (hops.len(), FxHashMap::default());
        let link = |last: usize| -> Option<&'a Operator> {
            Some(&game.task.operators[last])
                .filter(|own| game.machine.links_are_turns && own.counting.is_chain())
        };
        index = if with_counted && !is_at_goal { 0 } else { free };
        while let Some(&Hop { to: here, from, length }) = hops.get(index) {
            let before = from.filter(|_| index >= free).map(|[.., last]| link(last));
            let edges = match before {
                None => self.edges(here, |own| own.cost() > 0)?,
                Some(Some(before)) => self.edges(here, |own| before.is_continued_by(own))?,
                Some(None) => Vec::new(),
            };
            for [to, number, last] in edges.into_iter().filter(|edge| !seen.contains(&edge[0])) {
                // What decides how a chain may go on.
                let context =
                    link(last).map(|own| (own.ends[1], self.has_straight.then_some(own.stride)));
                if *lengths.entry((to, context)).or_insert(length) == length {
                    add(
                        &mut hops,
                        Hop { to, from: Some([index, number, last]), length: length + 1 },
                    )?;
                }
            }
            index += 1;
        }
        self.depths.pad(self.nodes.end())?;
        game.budget.spend(hops.len() as u64)?;
        Ok(Ways { hops, free, is_at_goal })
    }

    fn add_edge(&mut self, dag: &mut Dag, ways: &Ways, hop: Hop, to: usize) -> Result<(), Stop> {
        let back = std::iter::successors(hop.from, |&[before, ..]| ways.hops[before].from);
        let mut path = Vec::new();
        for [before, number, _] in back.collect::<Vec<_>>().into_iter().rev() {
            self.list(ways.hops[before].to)?;
            self.cursor.extend_path(self.turns.trails[number], &mut path);
        }
        let label = dag.label(&path)?;
        dag.add_edge(to, label)
    }

    /// `reached` is in the order of depth.
    fn lay_out(mut self, reached: &[u32], last_depth: u32) -> Result<Dag, Stop> {
        let budget = &self.game.budget;
        // For each node on a shortest solution: at first 1, and then one more than its number.
        let mut numbers = Store::<u32>::zeroed(self.depths.len(), budget)?;
        let mut winning = Store::<u32>::new(budget);
        let is_onward = |depths: &[u32], numbers: &[u32], node: usize, hop: &Hop| {
            depths[hop.to] == depths[node] + 1 && numbers[hop.to] != 0
        };
        for node in reached.iter().map(|&node| node as usize).rev() {
            let ways = self.ways(node, self.depths[node] < last_depth)?;
            if ways.is_at_goal
                || ways.counted().iter().any(|hop| is_onward(&self.depths, &numbers, node, hop))
            {
                numbers[node] = 1;
                winning.push(node as u32)?;
            }
        }
        winning.reverse();
        for (number, &node) in (1..).zip(winning.iter()) {
            numbers[node as usize] = number;
        }
        // Where free moves finish a solution, they lead to one further node.
        let (mut dag, mut is_end_used) = (Dag::new(budget), false);
        for node in winning.iter().map(|&node| node as usize) {
            let ways = self.ways(node, self.depths[node] < last_depth)?;
            for hop in ways.counted() {
                if is_onward(&self.depths, &numbers, node, hop) {
                    self.add_edge(&mut dag, &ways, *hop, numbers[hop.to] as usize - 1)?;
                }
            }
            if let Some(&hop) = ways.hops[1..ways.free].iter().find(|hop| self.goals[hop.to] != 0) {
                self.add_edge(&mut dag, &ways, hop, winning.len())?;
                is_end_used = true;
            }
            dag.end_node(0)?;
        }
        if is_end_used {
            dag.end_node(0)?;
        }
        dag.finish().map_err(|why| match why {
            Unanswered::Stopped(stop) => stop,
            _ => unreachable!("each edge leads one layer down"),
        })
    }
}
