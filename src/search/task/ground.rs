//! Lays the model's moves and endings on the board, in the task's kinds.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::OnceLock;

use super::blocks::Block;
use super::ending::{self, Condition, Ending, Fact, Goal, Test};
use super::kinds::{self, Kinds};
use super::{Operator, Task, join};
use crate::answer::Stop;
use crate::model::{self, Cell, Content, Contents, Effect, Move, Puzzle, Reach, Side, Write};
use crate::search::base::{Budget, Meter};

/// If it `may_blank`, a piece may become the empty cell.
pub fn task<'a>(
    puzzle: &'a Puzzle,
    held: Vec<Contents>,
    may_blank: bool,
    budget: &Budget,
) -> Result<Task<'a>, Stop> {
    let (board, mut scratch, mut meter) = (puzzle.board(), Meter::new(budget), Meter::new(budget));
    let reach = puzzle.reach(held, &mut |bytes| {
        scratch.hold_in_all(bytes).and_then(|()| scratch.work(1 << 13))
    })?;
    let (counted, present) = (counted(puzzle), reach.contents());
    let blank = may_blank.then(|| kinds::background(puzzle, &reach, counted)).flatten();
    let (Reach { held, mut moves, live_parts }, parts) = (reach, &puzzle.schedule().parts);
    if parts.iter().any(|part| part.manner.repeats()) {
        let mut ranks = vec![0; puzzle.actions().len()];
        let actions = parts.iter().flat_map(|part| &part.actions);
        actions.enumerate().for_each(|(rank, &action)| ranks[action] = rank);
        moves.sort_by_key(|played| (played.cell, ranks[played.action]));
    }
    let kinds = Kinds::new(puzzle, held, counted, blank);
    let held: Vec<_> = board.cells().map(|cell| kinds.narrowed(cell, Contents::ANYTHING)).collect();
    let mut blocks = Block::all(puzzle, &kinds);
    let mut operators = Vec::new();
    for played in moves {
        let mut operator = lay(puzzle, played, &kinds, &mut blocks);
        meter.work(16 * operator.effects.len())?;
        operator.simplify(&held);
        if operator.writes().next().is_some() {
            meter.hold(2 * size_of::<Operator>() + size_of_val(&*operator.effects))?;
            operators.push(operator);
        }
    }
    for block in &mut blocks {
        for kind in block.members.kinds() {
            let cells: Vec<_> = puzzle.position().cells_of(kind).collect();
            cells.first().copied().map(|anchor| block.place(anchor, cells));
        }
    }
    let mut actions = operators.iter().map(|own| puzzle.action(own.moves[0]));
    let line = puzzle.has_two_players().then(|| puzzle.sole_line(present, &mut actions)).flatten();
    let line = line.map(|own| [model::Ending { test: model::Test::Line(own), loses: false }]);
    join::operators(&mut operators, &held, true, &mut meter)?;
    let fact = |own: &model::Fact| Fact::new(own, &kinds, &blocks);
    let mut endings: Vec<_> = line
        .as_ref()
        .map_or(puzzle.endings(), |only| only)
        .iter()
        .map(|model::Ending { test, loses }| {
            let test = match test {
                model::Test::Holds(owner, own) => Test::Facts(Side::BOTH.map(|side| {
                    (side == *owner).then(|| Fact::Cells(Condition::new(own, &kinds, &blocks)))
                })),
                model::Test::Facts(own) => {
                    Test::Facts(own.each_ref().map(|own| own.as_ref().map(fact)))
                }
                model::Test::Line(line) => Test::Line(*line),
                model::Test::NoMove => Test::NoMove,
                model::Test::Majority(sets) => Test::Majority(sets.map(|set| kinds.image(set))),
            };
            Ending { test, loses: *loses }
        })
        .collect();
    let goal = (!puzzle.has_two_players()).then(|| match (endings.remove(0).test, puzzle.goal()) {
        (Test::Facts([Some(fact), _]), _) => Goal::Fact(fact),
        (_, model::Goal::Most { kinds: own }) => Goal::Most(kinds.image(*own)),
        (_, goal) => Goal::Fewest(kinds.image(goal.kinds())),
    });
    endings.retain_mut(|ending| {
        let Test::Facts(facts) = &mut ending.test else { return true };
        for fact in facts.iter_mut() {
            fact.take_if(|fact| !fact.may_hold(&held));
        }
        facts.iter().any(Option::is_some)
    });
    let supply = |&(kind, most): &(model::Kind, usize)| {
        let own = kinds.of(kind).filter(|_| !puzzle.blocks().kinds().contains(Some(kind)))?;
        (held.iter().filter(|set| set.contains(Some(own))).count() > most).then_some((own, most))
    };
    let mut task = Task {
        puzzle,
        board,
        start: puzzle.position().clone(),
        supplies: puzzle.supplies().iter().filter_map(supply).collect(),
        nevers: Side::BOTH.map(|side| ending::patterns(puzzle.nevers(side), &kinds)),
        kinds,
        held,
        operators,
        schedule: puzzle.schedule().pruned(&live_parts),
        blocks,
        endings,
        goal,
        is_reversed: false,
        twins: OnceLock::new(),
        _memory: meter,
    };
    task.start = task.project(puzzle.position());
    Ok(task)
}

/// The kinds whose number or whose groups some goal asks about.
fn counted(puzzle: &Puzzle) -> Contents {
    let of_condition = |own: &model::Condition| match own.occupied {
        Some(_) => Contents::PIECES,
        None => Contents::NONE,
    };
    let of_fact = |fact: &model::Fact| match fact {
        model::Fact::Cells(own) => of_condition(own),
        model::Fact::Anywhere(_) => Contents::NONE,
        model::Fact::Connects(own) => own.kinds,
    };
    let sets = puzzle.endings().iter().map(|ending| match &ending.test {
        model::Test::Holds(_, own) => of_condition(own),
        model::Test::Facts(facts) => {
            facts.iter().flatten().fold(Contents::NONE, |all, fact| all | of_fact(fact))
        }
        model::Test::Majority([black, white]) => *black | *white,
        model::Test::Line(_) | model::Test::NoMove => Contents::NONE,
    });
    sets.fold(puzzle.goal().optimised().unwrap_or_default(), |all, one| all | one)
}

fn lay(puzzle: &Puzzle, played: Move, kinds: &Kinds, blocks: &mut [Block]) -> Operator {
    let (action, rule, ends) = (puzzle.action(played), puzzle.rule(played), puzzle.ends(played));
    let is_free_form = puzzle.setup().each_turn.is_none();
    let mut effects: Vec<_> = puzzle.effects(played).collect();
    effects.sort_unstable_by_key(|effect| effect.at);
    let named_cells = (is_free_form && rule.is_literal()).then(|| {
        let mut hasher = DefaultHasher::new();
        for effect in &effects {
            effect.at.hash(&mut hasher);
        }
        hasher.finish()
    });
    let slide = rule.form.is_slide_block().then(|| slide(&mut effects, ends, blocks)).flatten();
    for effect in effects.iter_mut().filter(|_| slide.is_none()) {
        translate(effect, kinds);
    }
    Operator {
        effects,
        side: action.side,
        part: action.part,
        manner: action.manner,
        counting: action.counting,
        stride: action.stride,
        ends,
        slide,
        moves: vec![played],
        named_cells,
        is_named_by_its_place: is_free_form && !puzzle.board().wraps(),
    }
}

fn translate(effect: &mut Effect<Cell>, kinds: &Kinds) {
    let is_obstacle = kinds.narrowed(effect.at, Contents::PIECES) == Contents::EMPTY;
    let known = |content: Content| {
        if content == kinds.blank { Some(None) } else { kinds.of(content?).map(Some) }
    };
    effect.needs = kinds.narrowed(effect.at, effect.needs);
    match &mut effect.write {
        _ if is_obstacle => effect.write = Write::Keep,
        Write::Put(content) => *content = content.and_then(|kind| kinds.of(kind)),
        Write::Cycle(order) if order.iter().any(|&own| known(own) != Some(own)) => {
            *order = order.iter().filter_map(|&own| known(own)).collect();
        }
        _ => {}
    }
}

/// Rewrites the effects of a block's move, and gives the block and its two placements.
fn slide(
    effects: &mut [Effect<Cell>],
    ends: [Cell; 2],
    blocks: &mut [Block],
) -> Option<(usize, [usize; 2])> {
    let kind = effects.iter().find_map(|effect| effect.needs.kinds().next())?;
    let index = blocks.iter().position(|block| block.members.contains(Some(kind)))?;
    let block = &mut blocks[index];
    let cells = |covers: fn(&Effect<Cell>) -> bool| {
        effects.iter().filter(|effect| covers(effect)).map(|effect| effect.at).collect()
    };
    let from = block.place(ends[0], cells(|effect| effect.needs != Contents::EMPTY));
    let to = block.place(ends[1], cells(|effect| effect.write != Write::Put(None)));
    for effect in effects {
        let [before, after] =
            [from, to].map(|own| block.content(&block.placements[own], effect.at));
        (effect.needs, effect.write) = (Contents::of(before), Write::Put(after));
    }
    Some((index, [from, to]))
}
