//! A task, compiled: its operators as matchers and flips of a key, and its goals on planes.

use std::ops::Range;

use super::bans::Bans;
use super::facts::{self, Fact, Features};
use super::layout::{Layout, Unpacked, content, number};
use super::matcher::{Entry, Matcher};
use crate::answer::Stop;
use crate::model::{Cell, Contents, Effect, Manner, Offset, Side};
use crate::search::base::{Budget, Meter};
use crate::search::task::{self, Goal, Link, Operator, Task, Test};

#[expect(clippy::struct_excessive_bools, reason = "they are independent")]
pub struct Machine {
    pub layout: Layout,
    /// One for each operator.
    pub steps: Vec<Step>,
    /// The words of a key, and their bits, that operators flip whatever the position.
    flips: Vec<(u32, u64)>,
    /// The writes for which that depends on what the cells hold.
    writes: Vec<Effect<Cell>>,
    /// By side and part.
    pub parts: [Vec<Part>; 2],
    pub tiers: Vec<Vec<Vec<usize>>>,
    /// By side, the operators that open a turn. Those that are likely to win are marked.
    pub openers: [Matcher; 2],
    /// Each of those is a turn wherever it changes something and is not banned, and there is no other.
    pub are_turns: bool,
    /// A side has a turn wherever one of those fits.
    pub are_sure: bool,
    pub links_are_turns: bool,
    pub has_loose_links: bool,
    /// For each cell, the links that start there, each with its tests.
    pub links: Vec<Vec<(u32, task::Pattern)>>,
    pub nevers: [Matcher; 2],
    pub supplies: Vec<(Features, u32)>,
    /// The same by operator, where each is a turn.
    pub bans: Option<Bans>,
    /// Each with whether it loses. One player's goal is black's fact.
    pub endings: Vec<([Option<Fact>; 2], bool)>,
    pub when_stuck: Stuck,
    /// For one player: what there are to be few or many of.
    pub left: Features,
    _memory: Meter,
}

pub struct Step {
    flips: Range<u32>,
    writes: Range<u32>,
    pub link: Option<Link>,
    pub is_forced: bool,
    /// It is one player's whole turn wherever it is played.
    pub is_turn: bool,
    pub cost: u16,
}

pub struct Part {
    pub repeats: bool,
    /// One for each way that a straight repetition may go.
    pub matchers: Vec<Matcher>,
}

/// What becomes of a side that has no turn.
pub enum Stuck {
    Draws,
    Loses,
    Wins,
    /// It passes. If the other has none either, more of these win, or fewer if that `loses`.
    Passes {
        counted: [Features; 2],
        loses: bool,
    },
}

impl Machine {
    pub fn new(task: &Task, budget: &Budget) -> Result<Self, Stop> {
        let (mut layout, mut memory) = (Layout::new(task), Meter::new(&budget.for_all_positions()));
        let meter = &mut memory;
        let are_turns = !(task.has_parts()
            || task.has_two_players() && task.has_chains()
            || task.tells_by_outcome() && task.twins(&budget.for_all_positions())?.is_some());
        let (mut parts, mut openers) =
            ([Vec::new(), Vec::new()], [Matcher::default(), Matcher::default()]);
        let mut nevers = [Matcher::default(), Matcher::default()];
        for side in Side::BOTH {
            let opens = |own: &Operator| own.side == side && task.may_open(own);
            openers[side.index()] = matcher(task, &opens, &mut layout, meter)?;
            nevers[side.index()] =
                facts::any_of(&task.nevers[side.index()], task, &mut layout, meter)?;
            for index in 0..if are_turns { 0 } else { task.schedule.parts.len() } {
                parts[side.index()].push(Part::new(task, side, index, &mut layout, meter)?);
            }
        }
        let (endings, when_stuck) = endings(task, &mut layout, meter)?;
        let (mut steps, mut flips, mut writes) = (Vec::new(), Vec::new(), Vec::new());
        let mut links = vec![Vec::new(); task.board.cell_count()];
        for (index, operator) in (0..).zip(&task.operators) {
            meter.work(16 * operator.effects.len())?;
            meter.hold(2 * size_of::<Step>() + size_of_val(&*operator.effects))?;
            steps.push(Step::new(operator, task, &layout, &mut flips, &mut writes));
            if let Some(link) = operator.link() {
                let tests = operator.effects.iter().map(|effect| (effect.at, effect.needs));
                links[link.ends[0].index()].push((index, tests.collect()));
            }
        }
        let anywhere = |contents| Features::anywhere(contents, task, &layout);
        let supply = |&(kind, most): &(_, usize)| (anywhere(Contents::of(Some(kind))), most as u32);
        Ok(Self {
            left: anywhere(match task.goal() {
                Some(Goal::Fewest(kinds) | Goal::Most(kinds)) => *kinds,
                _ => Contents::NONE,
            }),
            supplies: task.supplies.iter().map(supply).collect(),
            bans: if are_turns { Bans::new(task, &layout, meter)? } else { None },
            tiers: task.schedule.tiers.clone(),
            are_sure: task.has_plain_turns() && task.operators.iter().all(Operator::always_changes),
            links_are_turns: task.schedule.links_are_turns,
            has_loose_links: task.has_loose_links(),
            layout,
            steps,
            flips,
            writes,
            parts,
            openers,
            are_turns,
            links,
            nevers,
            endings,
            when_stuck,
            _memory: memory,
        })
    }

    /// Without the turn.
    pub fn key_bits(task: &Task) -> usize {
        Layout::new(task).bits
    }

    #[inline(always)]
    pub fn has_bans(&self, side: Side) -> bool {
        !(self.nevers[side.index()].is_empty() && self.supplies.is_empty())
    }

    /// Adds the key that an operator makes of this position, unless it is the same.
    #[inline(always)]
    pub fn push_child(&self, board: &Unpacked, operator: u32, keys: &mut Vec<u64>) -> bool {
        let (step, first) = (&self.steps[operator as usize], keys.len());
        match board.key[..] {
            [only] => keys.push(only),
            _ => keys.extend_from_slice(&board.key),
        }
        let child = &mut keys[first..];
        for &(word, bits) in &self.flips[step.flips.start as usize..step.flips.end as usize] {
            child[word as usize] ^= bits;
        }
        if step.writes.is_empty() {
            return true;
        }
        let (held, mut changed) = (|cell: Cell| content(board.contents[cell.index()]), 0);
        for effect in &self.writes[step.writes.start as usize..step.writes.end as usize] {
            let (cell, before) = (effect.at.index(), held(effect.at));
            let (word, old) = self.layout.code(cell, number(before));
            let new = self.layout.code(cell, number(effect.write.result(before, held))).1;
            child[word] ^= old ^ new;
            changed |= old ^ new;
        }
        let is_move = changed != 0 || !step.flips.is_empty();
        keys.truncate(if is_move { usize::MAX } else { first });
        is_move
    }
}

impl Step {
    fn new(
        operator: &Operator,
        task: &Task,
        layout: &Layout,
        flips: &mut Vec<(u32, u64)>,
        writes: &mut Vec<Effect<Cell>>,
    ) -> Self {
        let firsts = [flips.len(), writes.len()];
        for effect in operator.writes() {
            let (Some(before), Some(after)) =
                (effect.needs.only(), operator.results(effect).only())
            else {
                writes.push(effect.clone());
                continue;
            };
            let [(word, old), (_, new)] =
                [before, after].map(|own| layout.code(effect.at.index(), number(own)));
            match flips[firsts[0]..].last_mut() {
                Some(last) if last.0 == word as u32 => last.1 ^= old ^ new,
                _ => flips.push((word as u32, old ^ new)),
            }
        }
        Self {
            flips: firsts[0] as u32..flips.len() as u32,
            writes: firsts[1] as u32..writes.len() as u32,
            link: operator.link(),
            is_forced: operator.manner == Manner::Forced,
            is_turn: task.schedule.links_are_turns && operator.manner == Manner::Usual,
            cost: operator.cost(),
        }
    }
}

impl Part {
    fn new(
        task: &Task,
        side: Side,
        index: usize,
        layout: &mut Layout,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let manner = task.schedule.parts[index].manner;
        let way = |own: &Operator| -> Option<Offset> {
            let stride = if manner == Manner::RepeatStraight { own.stride } else { Offset::ZERO };
            ((own.side, own.part) == (side, index)).then_some(stride)
        };
        let mut ways: Vec<_> = task.operators.iter().filter_map(way).collect();
        ways.sort_unstable();
        ways.dedup();
        let each = ways.iter().map(|&own| matcher(task, &|it| way(it) == Some(own), layout, meter));
        Ok(Self { repeats: manner.repeats(), matchers: each.collect::<Result<_, _>>()? })
    }
}

fn matcher(
    task: &Task,
    is_wanted: &dyn Fn(&Operator) -> bool,
    layout: &mut Layout,
    meter: &mut Meter,
) -> Result<Matcher, Stop> {
    let wanted = task.operators.iter().enumerate().filter(|(_, own)| is_wanted(own));
    let mut entries = wanted.map(|(number, own)| {
        let tests = own.effects.iter().map(|effect| (effect.at, effect.needs));
        let mut tests: Vec<_> = tests.filter(|test| test.1 != task.held[test.0.index()]).collect();
        if tests.is_empty() {
            tests.push((own.effects[0].at, own.effects[0].needs));
        }
        Entry { number, tests, is_marked: may_win(task, own) }
    });
    Matcher::new(&mut entries, task, layout, meter)
}

/// Whether an operator brings a piece to one of several cells on which that wins.
fn may_win(task: &Task, operator: &Operator) -> bool {
    task.endings.iter().filter(|ending| !ending.loses).any(|ending| {
        let Test::Facts(facts) = &ending.test else { return false };
        let Some(task::Fact::Cells(condition)) = &facts[operator.side.index()] else {
            return false;
        };
        condition.clauses.iter().flatten().any(|&(cell, wanted)| {
            operator.writes().any(|own| own.at == cell && operator.results(own).meets(wanted))
        })
    })
}

type Endings = Vec<([Option<Fact>; 2], bool)>;

fn endings(task: &Task, layout: &mut Layout, meter: &mut Meter) -> Result<(Endings, Stuck), Stop> {
    let (mut endings, mut when_stuck) = (Vec::new(), None);
    if let Some(Goal::Fact(fact)) = task.goal() {
        endings.push(([Some(Fact::new(fact, task, layout, meter)?), None], false));
    }
    for &task::Ending { ref test, loses } in &task.endings {
        let facts = match test {
            Test::Facts(facts) => facts.clone(),
            Test::Line(line) => Side::BOTH.map(|side| Some(facts::line(line, side, task))),
            Test::NoMove => {
                when_stuck.get_or_insert(if loses { Stuck::Wins } else { Stuck::Loses });
                continue;
            }
            Test::Majority(kinds) => {
                let counted = kinds.map(|own| Features::anywhere(own, task, layout));
                when_stuck.get_or_insert(Stuck::Passes { counted, loses });
                continue;
            }
        };
        let [black, white] =
            facts.map(|own| own.map(|fact| Fact::new(&fact, task, layout, meter)).transpose());
        endings.push(([black?, white?], loses));
    }
    Ok((endings, when_stuck.unwrap_or(Stuck::Draws)))
}
