use crate::model::{Cell, Content, Contents, Position, Puzzle};

/// The argument of Johnson and Story (1879) for tiles that slide into one hole.
///
/// Each move swaps the hole with a tile on a cell of the other colour. So the swaps that lead to a
/// position are odd in number just if the hole has changed its colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sign {
    /// What stands on a cell of neither colour never moves.
    pub light: Vec<Cell>,
    pub dark: Vec<Cell>,
}

impl Sign {
    /// With a choice on more cells than this, a goal is met by permutations of either sign.
    const MAX_OPEN: usize = 3;

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.light.iter().chain(&self.dark).copied()
    }

    /// Whether the argument applies to every position that meets the goal, if the moves are as it says.
    pub fn rules_out_goal(&self, puzzle: &Puzzle) -> bool {
        let start = puzzle.position();
        let is_out_of_reach = |end: &Position| {
            let changes_colour = self.is_hole_dark(start) != self.is_hole_dark(end);
            self.swaps(start, end).is_multiple_of(2) == changes_colour
        };
        let ends = self.ends(puzzle);
        !ends.is_empty() && ends.iter().all(is_out_of_reach)
    }

    pub fn is_hole_dark(&self, position: &Position) -> bool {
        self.dark.iter().any(|&cell| position[cell].is_none())
    }

    /// The fewest swaps of any two cells that turn `start` into one of the [`Self::ends`].
    pub fn swaps(&self, start: &Position, end: &Position) -> usize {
        let mut position = start.clone();
        let is_swapped = |&cell: &Cell| {
            let source = self.cells().find(|&source| position[source] == end[cell]).unwrap_or(cell);
            (position[cell], position[source]) = (position[source], position[cell]);
            source != cell
        };
        self.cells().filter(is_swapped).count()
    }

    /// Every arrangement of what stands on the coloured cells that meets the goal. Nothing if two of
    /// those are alike, none is the hole, or the goal leaves too much open.
    pub fn ends(&self, puzzle: &Puzzle) -> Vec<Position> {
        let mut end = puzzle.position().clone();
        let mut left: Contents = self.cells().map(|cell| end[cell]).collect();
        let mut open: Vec<_> = self.cells().collect();
        let are_distinct = left.contains(None) && left.iter().count() == open.len();
        let Some(goal) = puzzle.condition().filter(|_| are_distinct) else { return Vec::new() };
        let forced = |open: &[Cell], left: Contents| -> Option<(usize, Content)> {
            let only = |cell: &Cell| (goal.allowed[cell.index()] & left).only();
            open.iter().enumerate().find_map(|(index, cell)| Some((index, only(cell)?)))
        };
        while let Some((index, content)) = forced(&open, left) {
            end[open.swap_remove(index)] = content;
            left = left - Contents::of(content);
        }
        if open.len() > Self::MAX_OPEN {
            return Vec::new();
        }
        let ends = open.into_iter().fold(vec![(end, left)], |partial, cell| {
            let filled = partial.iter().flat_map(|(end, left)| {
                left.iter().map(move |content| {
                    let mut end = end.clone();
                    end[cell] = content;
                    (end, *left - Contents::of(content))
                })
            });
            filled.collect()
        });
        ends.into_iter().map(|(end, _)| end).filter(|end| goal.holds(end)).collect()
    }
}
