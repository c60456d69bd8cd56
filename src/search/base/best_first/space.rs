//! What the searches know of a puzzle: states as a few words, and the steps between them.

use crate::answer::Stop;
use crate::search::base::Budget;

/// The `last` of a start.
pub const NO_STEP: u16 = u16::MAX;

/// How a search ended, or paused.
pub enum Outcome {
    /// The operators of a solution.
    Solved(Vec<usize>),
    /// No state is left to try.
    Exhausted,
    /// It has made as many positions as it was given.
    Open,
}

/// A task, prepared for search.
pub trait Domain {
    fn space(&self, view: View) -> Box<dyn Space + '_>;

    /// Looks for any solution for about so many positions, if it has a better way than the greedy one.
    fn find(&self, _positions: u64, _budget: &Budget) -> Option<Result<Outcome, Stop>> {
        None
    }

    /// The [blurred](Space::blur) key of a position, which is given in the domain's own bits.
    fn outline(&self, state: &[u64]) -> Vec<u64> {
        state.to_vec()
    }

    /// How many positions a search for a short solution may take, where any would do.
    fn quick_try(&self) -> u64 {
        0
    }

    /// After how many positions it pays to [`sharpen`](Self::sharpen) and search anew.
    fn patience(&self, _view: View) -> u64 {
        u64::MAX
    }

    /// Learns to tell more of the states that lead nowhere.
    fn sharpen(&mut self, _budget: &Budget) -> Result<(), Stop> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// With the costs that the model counts.
    Counted,
    /// The same, with every way to the goal that costs least, and not just one.
    Every,
    /// With any costs.
    Forward,
}

impl View {
    pub fn counts(self) -> bool {
        matches!(self, Self::Counted | Self::Every)
    }
}

pub trait Space: Send {
    /// The length of a key.
    fn words(&self) -> usize;

    fn starts(&mut self, children: &mut Children);

    /// Adds the children of a state that was reached by a step with this `last`. Returns what it
    /// costs to meet the goal without a further step, if that can be done.
    fn expand(
        &mut self,
        key: &[u64],
        last: u16,
        children: &mut Children,
    ) -> Result<Option<u32>, Stop>;

    /// For a start, or a child of the last expansion: no solution from it costs less.
    /// `None` if there is none.
    fn bound(&mut self, key: &[u64], last: u16) -> Option<u32>;

    /// For the same states: how promising they look.
    fn rank(&mut self, key: &[u64], last: u16) -> Option<Rank> {
        Some(Rank { distance: self.bound(key, last)?, counts_steps: false })
    }

    /// Leaves of a key what is the same in all positions on a step.
    fn blur(&self, _key: &mut [u64]) {}

    /// The operators that lead from the start through the states of these keys, and to the goal.
    fn trace(&mut self, keys: &[&[u64]]) -> Result<Vec<usize>, Stop>;
}

/// The least distance goes first.
#[derive(Clone, Copy)]
pub struct Rank {
    pub distance: u32,
    /// The steps so far add to the distance. Where that says little, the search would otherwise
    /// wander, and so would its solution.
    pub counts_steps: bool,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub cost: u16,
    /// What the space wants to be told of this step, when it is asked about the child.
    pub last: u16,
}

/// One key for each step.
#[derive(Default)]
pub struct Children {
    pub keys: Vec<u64>,
    pub steps: Vec<Step>,
}

impl Children {
    #[inline(always)]
    pub fn push<const N: usize>(&mut self, key: [u64; N], words: usize, step: Step) {
        self.keys.extend_from_slice(&key);
        self.keys.truncate(self.keys.len() - N + words);
        self.steps.push(step);
    }

    pub fn start_at(&mut self, key: &[u64]) {
        self.keys.extend(key);
        self.steps.push(Step { cost: 0, last: NO_STEP });
    }

    pub fn clear(&mut self) {
        self.keys.clear();
        self.steps.clear();
    }
}
