//! Whether the rules come to a race for a line of stones, however they are spelt.

use rustc_hash::FxHashSet;

use super::{
    Action, Cell, Condition, Contents, Counting, Ending, Fact, Line, Manner, Move, Position,
    Puzzle, Side, Test, Write,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Race {
    line: Line,
    /// By side, the action that places a stone.
    stones: [usize; 2],
}

impl Puzzle {
    /// The line to make, if each side only puts a stone on any empty cell and nothing else ends the
    /// game. Fours and threats have their meaning in just such a game.
    pub fn line_race(&self) -> Option<&Line> {
        let has_only_stones = || self.setup().start.pieces().all(|(_, kind)| kind.index() < 2);
        self.race().filter(|_| self.pieces().len() == 2 || has_only_stones()).map(|own| &own.line)
    }

    /// Whether it is a [line race](Self::line_race) with so many empty cells that a quiet move can
    /// seldom be decided.
    pub fn is_open_board(&self, position: &Position) -> bool {
        self.line_race().is_some() && position.empty_cells().count() > 64
    }

    /// The move that puts a stone on `cell`, in a [line race](Self::line_race).
    pub fn stone(&self, side: Side, cell: Cell) -> Move {
        Move::new(cell, self.race().map_or(0, |own| own.stones[side.index()]))
    }

    /// `None` if, among stones alone, anything else could ever be played or decide the game.
    pub(super) fn find_race(&self) -> Option<Race> {
        let held = Contents::EMPTY | Side::BOTH.map(Side::stone).into_iter().collect();
        let [black, white] = Side::BOTH.map(|side| {
            self.actions().iter().position(|own| own.side == side && is_free_stone(own, held))
        });
        let stones: [usize; 2] = black.zip(white).filter(|_| self.board().is_plain())?.into();
        let mut live_parts = vec![false; self.schedule().parts.len()];
        for own in self.moves().filter(|&own| self.effects(own).all(|it| it.needs.meets(held))) {
            is_free_stone(self.action(own), held).then_some(())?;
            live_parts[self.action(own).part] = true;
        }
        let may_come = self.schedule().parts_after(&live_parts);
        let mut nevers = Side::BOTH.into_iter().flat_map(|side| self.nevers(side).iter());
        let binds = |&(kind, most): &(_, usize)| {
            held.contains(Some(kind)) && most < self.board().cell_count()
        };
        let mut played = stones.iter().map(|&own| &self.actions()[own]);
        let is_free = self.schedule().pruned(&live_parts).is_any_one()
            && played.clone().all(|own| may_come[own.part])
            && !nevers.any(|tests| may_fit(tests, held))
            && !self.supplies().iter().any(binds);
        let line = is_free.then(|| self.sole_line(held, &mut played))??;
        Some(Race { line, stones })
    }

    /// The line that all the goals come to, if the cells hold only these contents and only these
    /// actions are played.
    pub fn sole_line(
        &self,
        held: Contents,
        actions: &mut dyn Iterator<Item = &Action>,
    ) -> Option<Line> {
        let live: Vec<_> = self.endings().iter().filter(|own| own.may_hold(held)).collect();
        if let Ending { test: Test::Line(line), loses: false } = live.first()?
            && live.iter().all(|own| *own == live[0])
        {
            return Some(*line);
        }
        // If no turn makes a line for the other side, the order of the goals does not matter.
        for action in actions {
            let other = Some(action.side.opponent().stone());
            let keeps = |write: &Write<_>, before| write.result(before, |_| other) != other;
            let mut writes = action.writes();
            writes
                .all(|it| (it.needs & held).iter().all(|own| keeps(&it.write, own)))
                .then_some(())?;
        }
        let [black, white] = Side::BOTH.map(|side| self.length_for(side, &live, held));
        black.filter(|_| black == white).map(plain_line)
    }

    /// The length of a line, if a side meets these endings just where it has such a one.
    fn length_for(&self, side: Side, endings: &[&Ending], held: Contents) -> Option<usize> {
        let (board, mut groups) = (self.board(), Vec::<Vec<Cell>>::new());
        let windows = |length| plain_line(length).windows(board).into_iter().map(|own| own.cells);
        for ending in endings {
            match &ending.test {
                _ if ending.loses => return None,
                Test::Line(line) if *line == plain_line(line.length) => {
                    groups.extend(windows(line.length));
                }
                Test::Facts(facts) => match &facts[side.index()] {
                    Some(Fact::Anywhere(placements)) => {
                        for tests in placements.iter().filter(|own| may_fit(own, held)) {
                            let open = tests.iter().filter(|test| !held.is_within(test.1));
                            let stone = |&(cell, needs): &(Cell, Contents)| {
                                (needs & held == side.stone().into()).then_some(cell)
                            };
                            groups.push(open.map(stone).collect::<Option<_>>()?);
                        }
                    }
                    fact => fact.is_none().then_some(())?,
                },
                _ => return None,
            }
        }
        let length = groups.iter().map(Vec::len).min().filter(|&length| length > 0)?;
        let sorted = |mut cells: Vec<Cell>| {
            cells.sort_unstable();
            cells
        };
        let groups: FxHashSet<_> = groups.into_iter().map(sorted).collect();
        let has_line = |group: &Vec<Cell>| {
            let is_in = |cell: &Cell| group.binary_search(cell).is_ok();
            let run = |first, axis| board.ray(first, axis).take(length).take_while(is_in).count();
            let axes = board.grid().axes();
            group.iter().any(|&first| axes.iter().any(|&axis| run(first, axis) == length))
        };
        let has_all = windows(length).all(|own| groups.contains(&sorted(own)));
        (has_all && groups.iter().all(has_line)).then_some(length)
    }
}

fn plain_line(length: usize) -> Line {
    Line { length, exact: false, unblocked: false, bans: Default::default() }
}

fn is_free_stone(action: &Action, held: Contents) -> bool {
    let [only] = &action.effects[..] else { return false };
    (action.counting, action.manner) == (Counting::Single, Manner::Usual)
        && only.needs & (held | Contents::MISSING) == Contents::EMPTY
        && only.write.result(None, |_| None) == Some(action.side.stone())
}

fn may_fit(tests: &[(Cell, Contents)], held: Contents) -> bool {
    tests.iter().all(|test| test.1.meets(held))
}

impl Ending {
    /// False if it wants what no cell ever holds.
    fn may_hold(&self, held: Contents) -> bool {
        let may_be = |Condition { allowed, one_of, .. }: &Condition| {
            allowed.iter().all(|own| own.meets(held))
                && (one_of.is_empty() || one_of.iter().any(|own| own.1.meets(held)))
        };
        match &self.test {
            Test::Holds(_, condition) => may_be(condition),
            Test::Facts(facts) => facts.iter().flatten().any(|fact| match fact {
                Fact::Cells(condition) => may_be(condition),
                Fact::Anywhere(placements) => placements.iter().any(|own| may_fit(own, held)),
                Fact::Connects(connection) => connection.kinds.meets(held),
            }),
            Test::Line(_) | Test::NoMove | Test::Majority(_) => true,
        }
    }
}
