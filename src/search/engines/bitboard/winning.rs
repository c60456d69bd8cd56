//! What the positions that are on some solution tell about the solutions.

use rustc_hash::FxHashSet;

use super::levels::Winning;
use super::machine::{Bits, Interner, Query, Way};
use super::theory::Path;
use crate::answer::Stop;
use crate::search::base::nodes::{NO_PARENT, Nodes};
use crate::search::base::{Budget, Dag};

/// The least images of the positions that are on some solution.
pub struct Winners<const N: usize>(Interner<N>);

impl<const N: usize> Winners<N> {
    /// For rules that have levels.
    pub fn new(query: &Query<N>, budget: &Budget) -> Result<Self, Stop> {
        Ok(Self(Winning::new(query, budget)?.into_one_list(budget)?))
    }

    /// Lays the solutions out, with the images of a position told apart again.
    pub fn unfold(&self, query: &Query<N>, budget: &Budget) -> Result<Dag, Stop> {
        budget.set_stage("laying out the solutions");
        let (moves, mut dag) = (query.machine.ground.moves.iter(), Dag::new(budget));
        let labels = moves.map(|own| dag.label(&[own.operator])).collect::<Result<Vec<_>, _>>()?;
        let (mut found, mut good) = (Nodes::new(N, budget)?, Vec::new());
        found.insert(&query.start.0, NO_PARENT, budget)?;
        while dag.len() < found.end() {
            let state = Bits::from_words(found.key(dag.len() as u32));
            if !query.is_goal(&state) {
                self.list_moves(query, Way::Forward, &state, &mut good);
                for &index in &good {
                    let child =
                        found.insert(&(state ^ query.machine.flips[index]).0, NO_PARENT, budget)?;
                    dag.add_edge(child.0 as usize, labels[index])?;
                }
            }
            dag.end_node(0)?;
        }
        budget.spend(dag.len() as u64).map(|()| dag)
    }

    /// The moves from a position, or to it, that keep to a solution.
    fn list_moves(&self, query: &Query<N>, way: Way, state: &Bits<N>, moves: &mut Vec<usize>) {
        moves.clear();
        query.visit_children(way, state, &mut |index, image| {
            if self.0.find(&image).is_some() && (way == Way::Forward || !query.is_goal(&image)) {
                moves.push(index);
            }
        });
    }

    /// A solution whose last move has the most jumps: chains are played backwards from the goals,
    /// all at once, until none goes further. No position may repeat, and the query's symmetries must
    /// keep jumps.
    pub fn longest_sweep(&self, query: &Query<N>, budget: &Budget) -> Result<Path, Stop> {
        budget.set_stage("finding the longest sweep");
        let (ground, flips) = (query.machine.ground, &query.machine.flips);
        let goals = self.0.states().iter().filter(|state| query.is_goal(state));
        // Each chain with its last jump first, and the position before it.
        let mut chains: Vec<_> = goals.map(|&goal| (Path::new(), goal)).collect();
        let (mut moves, mut memory) = (Vec::new(), budget.nothing_reserved());
        loop {
            let (mut longer, mut seen) = (Vec::new(), FxHashSet::default());
            for (chain, state) in &chains {
                self.list_moves(query, Way::Backward, state, &mut moves);
                for &index in &moves {
                    let before = *state ^ flips[index];
                    if chain.last().is_none_or(|&next| ground.continues(index, next))
                        && seen.insert((before.0, index))
                    {
                        longer.push(([chain, &[index][..]].concat(), before));
                    }
                }
                let each = 4 * size_of::<(Path, Bits<N>)>() + size_of_val(&chain[..]);
                memory.resize((chains.len() + longer.len()) * each)?;
                budget.spend(moves.len() as u64)?;
            }
            if longer.is_empty() {
                break;
            }
            chains = longer;
        }
        let (mut path, mut state) = chains.swap_remove(0);
        while state != query.start {
            self.list_moves(query, Way::Backward, &state, &mut moves);
            path.push(moves[0]);
            state = state ^ flips[moves[0]];
        }
        path.reverse();
        Ok(path)
    }
}
