//! Goals as the interpreter tests them.

use super::block::Blocks;
use super::{Cell, Contents, End, Goal, Line, Position, Setup, Side, Term};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ending {
    pub test: Test,
    /// Whoever would have won by it loses.
    pub loses: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    /// That side wins, or the one player has solved it.
    Holds(Side, Condition),
    /// The line's owner wins.
    Line(Line),
    /// The side to move has no move, and the other wins.
    NoMove,
}

/// What a position must be like, in every one of these ways.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Condition {
    /// What each cell may hold.
    pub allowed: Vec<Contents>,
    /// Unless there are none, one of these cells holds one of those contents.
    pub one_of: Vec<(Cell, Contents)>,
    /// How many cells are not empty.
    pub occupied: Option<usize>,
    /// Each of these is covered by one block, and no two by the same.
    pub blocks: Vec<Vec<Cell>>,
}

impl Ending {
    pub(super) fn new(end: &End, setup: &Setup, blocks: &Blocks) -> Self {
        let test = match end.goal {
            Goal::Line { length, exact, unblocked } => {
                Test::Line(Line { length, exact, unblocked, bans: setup.bans })
            }
            Goal::LastMove | Goal::Fewest { .. } | Goal::Most { .. } => Test::NoMove,
            ref goal => {
                let is_whites =
                    setup.has_two_players() && goal.kinds() == Side::White.stone().into();
                let side = if is_whites { Side::White } else { Side::Black };
                Test::Holds(side, Condition::new(goal, setup, blocks))
            }
        };
        Self { test, loses: end.loses }
    }
}

impl Condition {
    fn new(goal: &Goal, setup: &Setup, blocks: &Blocks) -> Self {
        let (anything, kinds) = (setup.contents(), goal.kinds());
        let everywhere = |allowed: Contents| vec![allowed & anything; setup.board.cell_count()];
        let somewhere =
            |wanted: Contents| goal.cells().iter().map(|&cell| (cell, wanted & anything)).collect();
        let left = |count: usize| {
            // A block is one piece, and none ever leaves the board.
            let further_cells: usize = blocks.shapes().map(|(_, shape)| shape.len() - 1).sum();
            let occupied = Some(count.saturating_add(further_cells));
            let kinds = if occupied == Some(0) { Contents::NONE } else { kinds };
            Self { allowed: everywhere(kinds | Contents::EMPTY), occupied, ..Self::default() }
        };
        let mut free = Self { allowed: everywhere(anything), ..Self::default() };
        match goal {
            &Goal::Count { count, .. } => left(count),
            Goal::LastAt { .. } => Self { one_of: somewhere(kinds), ..left(1) },
            Goal::Reach { .. } => Self { one_of: somewhere(Contents::PIECES), ..free },
            Goal::At { cells, every, .. } if *every || cells.len() == 1 => {
                for cell in cells {
                    free.allowed[cell.index()] = kinds;
                }
                free
            }
            Goal::At { .. } => Self { one_of: somewhere(kinds), ..free },
            Goal::Gone(_) => Self { allowed: everywhere(anything - kinds), ..free },
            Goal::Picture(terms) => {
                let allowed =
                    |term: &Term| blocks.with_alike(term.matches(&setup.letters)) & anything;
                let drawn = blocks.kinds().kinds().map(|kind| {
                    let shows = |cell: &Cell| terms[cell.index()] == Term::Is(Some(kind));
                    setup.board.cells().filter(shows).collect::<Vec<_>>()
                });
                let blocks = drawn.filter(|cells| !cells.is_empty()).collect();
                Self { allowed: terms.iter().map(allowed).collect(), blocks, ..free }
            }
            Goal::Fewest { .. } | Goal::Most { .. } | Goal::Line { .. } | Goal::LastMove => free,
        }
    }

    /// Ways to say what each cell may hold. Every position that meets the condition fits one.
    pub fn cases(&self) -> impl Iterator<Item = Vec<Contents>> {
        let is_alone = self.occupied == Some(1);
        let anywhere =
            self.allowed.iter().enumerate().filter(move |_| is_alone && self.one_of.is_empty());
        let anywhere = anywhere.map(|(index, &set)| (Cell::new(index), set - Contents::EMPTY));
        let needed = self.one_of.iter().copied().chain(anywhere);
        let pieces = needed.flat_map(|(cell, wanted)| wanted.iter().map(move |held| (cell, held)));
        let cases = pieces.map(move |(cell, held)| {
            let mut case = self.allowed.clone();
            if is_alone {
                case.fill(Contents::EMPTY);
            }
            case[cell.index()] = Contents::of(held);
            case
        });
        cases.chain((!is_alone && self.one_of.is_empty()).then(|| self.allowed.clone()))
    }

    pub fn holds(&self, position: &Position) -> bool {
        let mut seen = Contents::NONE;
        let is_one_new_block = |cells: &Vec<Cell>| {
            let block = position[cells[0]];
            let is_new = !seen.contains(block);
            seen = seen | Contents::of(block);
            is_new && cells.iter().all(|&cell| position[cell] == block)
        };
        let is_there = |&(cell, wanted): &(Cell, Contents)| wanted.contains(position[cell]);
        (self.one_of.is_empty() || self.one_of.iter().any(is_there))
            && self.allowed.iter().zip(position.contents()).all(|(set, &held)| set.contains(held))
            && self.occupied.is_none_or(|count| position.piece_count() == count)
            && self.blocks.iter().all(is_one_new_block)
    }
}
