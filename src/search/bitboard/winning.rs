//! What the positions that are on some solution tell about the solutions.

use rustc_hash::FxHashSet;

use super::graph::Graph;
use super::levels::Sweep;
use super::machine::{Bits, Interner, Task, Way};
use super::theory::Path;
use crate::answer::Stop;
use crate::search::Budget;
use crate::search::solutions::Dag;

impl<const N: usize> Graph<N> {
    /// By levels, where the rules allow it.
    pub fn winning(task: &Task<N>, budget: &Budget) -> Result<Self, Stop> {
        if const { !Bits::<N>::IS_WIDE } && task.machine.ground.slope.is_some() {
            let mut sweep = Sweep::new(task, budget)?;
            sweep.finish(task, budget)?;
            Ok(Self(sweep.into_winning(task, budget)?.into_one_list(budget)?))
        } else {
            Self::explore(task, budget)
        }
    }

    /// Lays the solutions out, with the images of a position told apart again.
    pub fn unfold(&self, task: &Task<N>, dag: &mut Dag, budget: &Budget) -> Result<(), Stop> {
        budget.set_stage("laying out the solutions");
        let moves = task.machine.ground.moves.iter();
        let labels = moves.map(|own| dag.label([own.played])).collect::<Result<Vec<_>, _>>()?;
        let (mut found, mut good) = (Interner::new(budget)?, Vec::new());
        found.insert(task.start)?;
        while let Some(&state) = found.states().get(dag.len()) {
            if !task.is_goal(&state) {
                self.list_moves(task, Way::Forward, &state, &mut good);
                for &index in &good {
                    dag.add_edge(
                        found.insert(state ^ task.machine.flips[index])?.0,
                        labels[index],
                    )?;
                }
            }
            dag.end_node()?;
        }
        budget.spend(dag.len() as u64)
    }

    /// The moves from a position, or to it, that keep to a solution.
    fn list_moves(&self, task: &Task<N>, way: Way, state: &Bits<N>, moves: &mut Vec<usize>) {
        moves.clear();
        task.visit_children(way, state, &mut |index, image| {
            if self.contains(&image) && (way == Way::Forward || !task.is_goal(&image)) {
                moves.push(index);
            }
        });
    }

    /// A solution whose last move has the most jumps: chains are played backwards from the goals,
    /// all at once, until none goes further. No position may repeat, and the task's symmetries must
    /// keep jumps.
    pub fn longest_sweep(&self, task: &Task<N>, budget: &Budget) -> Result<Path, Stop> {
        budget.set_stage("finding the longest sweep");
        let (ground, flips) = (task.machine.ground, &task.machine.flips);
        let goals = self.0.states().iter().filter(|state| task.is_goal(state));
        // Each chain with its last jump first, and the position before it.
        let mut chains: Vec<_> = goals.map(|&goal| (Path::new(), goal)).collect();
        let (mut moves, mut memory) = (Vec::new(), budget.nothing_reserved());
        loop {
            let (mut longer, mut seen) = (Vec::new(), FxHashSet::default());
            for (chain, state) in &chains {
                self.list_moves(task, Way::Backward, state, &mut moves);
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
        while state != task.start {
            self.list_moves(task, Way::Backward, &state, &mut moves);
            path.push(moves[0]);
            state = state ^ flips[moves[0]];
        }
        path.reverse();
        Ok(path)
    }
}
