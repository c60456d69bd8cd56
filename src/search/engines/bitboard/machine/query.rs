use super::{Bits, Images, Machine, Way};
use crate::answer::{Feature, Stop};
use crate::model::Position;
use crate::search::base::Budget;
use crate::search::engines::bitboard::theory::{Objective, Path, Symmetry, parity};

/// A start and an objective on a machine, with the symmetries that keep both.
pub struct Query<'a, const N: usize> {
    pub machine: &'a Machine<'a, N>,
    pub start: Bits<N>,
    /// What parity leaves of the objective.
    pub objective: Objective,
    /// The parity classes that rule out the rest.
    pub classes: Vec<Vec<Feature>>,
    pub images: Images<'a, N>,
    target: GoalTest<N>,
}

enum GoalTest<const N: usize> {
    /// Sorted.
    Positions(Vec<Bits<N>>),
    Count {
        own: Bits<N>,
        others: Bits<N>,
        count: usize,
    },
    AtMost {
        own: Bits<N>,
        count: usize,
    },
    Reach(Bits<N>),
}

impl<'a, const N: usize> Query<'a, N> {
    pub fn new(
        machine: &'a Machine<'a, N>,
        start: &Position,
        objective: &Objective,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        Self::with_symmetries(machine, start, objective, |_| true, budget)
    }

    /// With only the symmetries that keep the number of moves.
    pub fn keeping_jumps(
        machine: &'a Machine<'a, N>,
        start: &Position,
        objective: &Objective,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        Self::with_symmetries(machine, start, objective, |own| own.keeps_jumps, budget)
    }

    pub fn with_symmetries(
        machine: &'a Machine<'a, N>,
        start: &Position,
        objective: &Objective,
        wanted: fn(&Symmetry) -> bool,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (ground, encoding) = (machine.ground, &machine.encoding);
        let keeps_both = |symmetry: &&Symmetry| {
            symmetry.is_identity() || symmetry.keeps(start) && objective.is_kept_by(symmetry)
        };
        let group = ground.symmetries.iter().filter(|symmetry| wanted(symmetry)).filter(keeps_both);
        let images = Images::new(machine, group.collect(), budget)?;
        let parity::Narrowed { objective, classes } =
            parity::narrow(ground, &ground.classes, start, objective);
        let objective = objective.unwrap_or(Objective::Positions(Vec::new()));
        let plane = |kind| encoding.mask(&|_, content| content == Some(kind));
        let target = match objective {
            Objective::Positions(ref targets) => {
                let states: Vec<_> = targets.iter().map(|target| encoding.encode(target)).collect();
                GoalTest::Positions(Bits::sorted(&states))
            }
            Objective::Count { kind, count } => {
                GoalTest::Count { own: plane(kind), others: machine.pieces & !plane(kind), count }
            }
            Objective::AtMost { kind, count } => GoalTest::AtMost { own: plane(kind), count },
            Objective::Reach(ref cells) => GoalTest::Reach(
                encoding.mask(&|cell, content| content.is_some() && cells.contains(&cell)),
            ),
        };
        Ok(Self { machine, start: encoding.encode(start), objective, classes, images, target })
    }

    #[inline(always)]
    pub fn is_goal(&self, state: &Bits<N>) -> bool {
        match &self.target {
            GoalTest::Positions(states) => match states.as_slice() {
                [only] => only == state,
                states => states.binary_search(state).is_ok(),
            },
            GoalTest::Count { own, others, count } => {
                (*state & *own).count() as usize == *count && (*state & *others).is_zero()
            }
            GoalTest::AtMost { own, count } => (*state & *own).count() as usize <= *count,
            GoalTest::Reach(mask) => !(*state & *mask).is_zero(),
        }
    }

    /// Every goal position, if they can be listed.
    pub fn goals(&self) -> Option<&[Bits<N>]> {
        match &self.target {
            GoalTest::Positions(states) => Some(states),
            _ => None,
        }
    }

    /// The length of every solution, if the rules and the objective fix it. It is 0 if no length fits.
    pub fn depth(&self) -> Option<usize> {
        let slope = self.machine.ground.slope?;
        let at_start = (self.start & self.machine.pieces).count() as usize;
        let gain = isize::try_from(self.objective.piece_count()?).unwrap_or(isize::MAX)
            - at_start.cast_signed();
        let fits = gain % slope == 0 && self.goals().is_none_or(|goals| !goals.is_empty());
        Some(if fits { usize::try_from(gain / slope).unwrap_or(0) } else { 0 })
    }

    /// Calls `visit` with each move from `state` and the least image of the position after it.
    #[inline(always)]
    pub fn for_each_child(&self, way: Way, state: &Bits<N>, mut visit: impl FnMut(usize, Bits<N>)) {
        let images = self.images.view();
        let row = images.row(state);
        let flips = self.machine.flips.as_slice();
        self.machine.generator(way).for_each(
            state,
            #[inline(always)]
            |index| {
                visit(index, images.least_child(&row, index, *state ^ flips[index]));
            },
        );
    }

    /// The same where speed matters less than the size of the code.
    #[inline(never)]
    pub fn visit_children(&self, way: Way, state: &Bits<N>, visit: &mut dyn FnMut(usize, Bits<N>)) {
        self.for_each_child(way, state, visit);
    }

    /// The moves from the start through positions that are known only by their least images.
    pub fn path_through(&self, stations: impl Iterator<Item = Bits<N>>) -> Path {
        let mut state = self.start;
        let mut path = Path::new();
        for station in stations {
            let mut found = None;
            self.visit_children(Way::Forward, &state, &mut |index, child| {
                if child == station {
                    found.get_or_insert(index);
                }
            });
            let index = found.expect("each station is a child of the one before");
            state = state ^ self.machine.flips[index];
            path.push(index);
        }
        path
    }
}
