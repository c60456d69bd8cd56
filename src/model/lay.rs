//! Turns rules into actions. This is all that the predefined moves are.

use std::collections::HashMap;

use super::block::Blocks;
use super::contents::recoloured;
use super::pattern::Slot;
use super::{
    Action, Contents, Counting, Effect, Flaw, Form, Invalid, Offset, Owner, Pattern, Rule, Setup,
    Side, Write, limits,
};

/// The actions of every rule, those that count in the cheapest way first.
pub(super) fn actions(setup: &Setup, blocks: &Blocks) -> Result<Vec<Action>, Invalid> {
    let mut layer = Layer { setup, blocks, actions: Vec::new(), effects: 0 };
    let mut rules: Vec<_> = setup.rules.iter().enumerate().collect();
    rules.sort_by_key(|(_, rule)| (rule.counting, !rule.is_jump_capture()));
    for (index, rule) in rules {
        let sides = match rule.owner {
            None => vec![(Side::Black, false)],
            Some(Owner::Side(side)) => vec![(side, false)],
            Some(Owner::Both) => vec![(Side::Black, false), (Side::White, true)],
        };
        for (side, is_copy) in sides {
            let blank = Action {
                rule: index,
                side,
                counting: rule.counting,
                stride: Offset::ZERO,
                effects: Vec::new(),
                ends: [Offset::ZERO; 2],
                is_repeat: false,
            };
            layer.rule(rule, &blank, is_copy)?;
        }
    }
    mark_repeats(&mut layer.actions);
    Ok(layer.actions)
}

struct Layer<'a> {
    setup: &'a Setup,
    blocks: &'a Blocks,
    actions: Vec<Action>,
    effects: usize,
}

impl Layer<'_> {
    /// `is_copy`: white's copy of a rule that is written for black.
    fn rule(&mut self, rule: &Rule, blank: &Action, is_copy: bool) -> Result<(), Invalid> {
        let stone = Effect {
            at: Offset::ZERO,
            needs: Contents::EMPTY,
            write: Write::Put(Some(blank.side.stone())),
        };
        let strides = rule.strides(self.setup.board.grid()).into_iter();
        let mut facing = strides.map(|stride| Action {
            stride: if is_copy { -stride } else { stride },
            ..blank.clone()
        });
        match &rule.form {
            Form::PlaceStone => {
                self.add(Action { effects: vec![stone], ..blank.clone() })?;
                if self.setup.bans[blank.side.index()].any() {
                    self.add(blank.clone())?;
                }
                Ok(())
            }
            Form::DropStone => {
                let (at, needs) = (Offset::new(1, 0), Contents::ANYTHING - Contents::EMPTY);
                let floor = Effect { at, needs, write: Write::Keep };
                self.add(Action { stride: at, effects: vec![stone, floor], ..blank.clone() })
            }
            &Form::JumpCapture(peg) => {
                let peg = Some(peg);
                let pattern = Pattern::row(&[peg, peg, None], &[None, None, peg]);
                facing.try_for_each(|blank| self.pattern(rule, &pattern, &blank, is_copy))
            }
            Form::Own { pattern, .. } => {
                facing.try_for_each(|blank| self.pattern(rule, pattern, &blank, is_copy))
            }
            &Form::SlideBlock { lengthwise } => {
                facing.try_for_each(|blank| self.slides(lengthwise, &blank))
            }
        }
    }

    fn slides(&mut self, lengthwise: bool, blank: &Action) -> Result<(), Invalid> {
        let stride = blank.stride;
        for (kind, shape) in self.blocks.shapes() {
            if lengthwise && !shape.iter().all(|part| part.is_parallel_to(stride)) {
                continue;
            }
            let covers = |at| shape.binary_search(&at).is_ok();
            let own = shape.iter().map(|&at| Effect {
                at,
                needs: kind.into(),
                write: if covers(at - stride) { Write::Keep } else { Write::Put(None) },
            });
            let ahead = shape.iter().map(|&at| at + stride).filter(|&at| !covers(at));
            let ahead = ahead.map(|at| Effect {
                at,
                needs: Contents::EMPTY,
                write: Write::Put(Some(kind)),
            });
            let (effects, ends) = (own.chain(ahead).collect(), [Offset::ZERO, stride]);
            self.add(Action { effects, ends, ..blank.clone() })?;
        }
        Ok(())
    }

    fn pattern(
        &mut self,
        rule: &Rule,
        pattern: &Pattern,
        blank: &Action,
        is_copy: bool,
    ) -> Result<(), Invalid> {
        let flawed = |flaw: Flaw| Invalid::Rule { rule: blank.rule, flaw };
        let Setup { letters, board, .. } = self.setup;
        let has_run = pattern.has_run(letters).map_err(flawed)?;
        for run in 0..=if has_run { board.longest_line(blank.stride) } else { 0 } {
            let mut slots = pattern.slots(letters, run, self.blocks.kinds()).map_err(flawed)?;
            for slot in &mut slots {
                slot.needs = self.blocks.with_alike(slot.needs);
                if is_copy {
                    recolour(slot);
                }
            }
            let across = blank.stride.turned();
            for across in [across, -across].into_iter().take(1 + usize::from(rule.mirrored)) {
                self.turned(rule, pattern, slots.clone(), across, blank)?;
            }
        }
        Ok(())
    }

    /// An action is laid on the first cell in its name. Where that place could be no cell, a
    /// further action takes over, which needs it to be none and is laid on the next.
    fn turned(
        &mut self,
        rule: &Rule,
        pattern: &Pattern,
        mut slots: Vec<Slot>,
        across: Offset,
        blank: &Action,
    ) -> Result<(), Invalid> {
        let changes = |index: &usize| slots[*index].write != Write::Keep;
        let named: Vec<_> =
            (0..slots.len()).filter(|index| rule.is_basic() || changes(index)).collect();
        let (Some(&first), Some(&last)) = (named.first(), named.last()) else { return Ok(()) };
        let (rows, columns) = (pattern.before.len(), pattern.width());
        let is_middle =
            |slot: &Slot| rows > 1 && (2 * slot.row + 1, 2 * slot.column + 1) == (rows, columns);
        let places: Vec<_> =
            slots.iter().map(|slot| across * slot.row + blank.stride * slot.column).collect();
        for anchor in slots.iter().position(is_middle).into_iter().chain(named) {
            let needs = slots[anchor].needs;
            slots[anchor].needs = needs - Contents::MISSING;
            if slots[anchor].needs != Contents::NONE {
                let at = |index: usize| places[index] - places[anchor];
                let effects = slots.iter().enumerate().map(|(index, slot)| Effect {
                    at: at(index),
                    needs: slot.needs,
                    write: slot.write.map(at),
                });
                let matters = |effect: &Effect<_>| {
                    effect.needs != Contents::ANYTHING || effect.write != Write::Keep
                };
                let (effects, ends) = (effects.filter(matters).collect(), [at(first), at(last)]);
                self.add(Action { effects, ends, ..blank.clone() })?;
            }
            if !needs.allows_missing() {
                break;
            }
            slots[anchor].needs = Contents::MISSING;
        }
        Ok(())
    }

    fn add(&mut self, action: Action) -> Result<(), Invalid> {
        self.effects += action.effects.len();
        if self.effects > limits::EFFECTS {
            return Err(Invalid::RulesTooLarge { rule: action.rule });
        }
        self.actions.push(action);
        Ok(())
    }
}

fn recolour(slot: &mut Slot) {
    slot.needs = slot.needs.recoloured();
    match &mut slot.write {
        Write::Put(content) => *content = recoloured(*content),
        Write::Cycle(order) => *order = order.iter().copied().map(recoloured).collect(),
        Write::Keep | Write::Carry(_) => {}
    }
}

fn mark_repeats(actions: &mut [Action]) {
    let mut alike = HashMap::<_, Vec<_>>::new();
    for action in actions {
        let corner = action.effects.iter().map(|effect| effect.at).min().unwrap_or(Offset::ZERO);
        let moved = action.effects.iter().map(|effect| Effect {
            at: effect.at - corner,
            needs: effect.needs,
            write: effect.write.map(|source| source - corner),
        });
        let mut effects: Vec<_> = moved.collect();
        effects.sort_by_key(|effect| effect.at);
        let cost = Cost::new(action, action.ends.map(|end| end - corner));
        let earlier = alike.entry((action.side, effects)).or_default();
        action.is_repeat = earlier.iter().any(|other| cost.is_no_better_than(other));
        earlier.push(cost);
    }
}

/// All that decides how a move is counted among others.
pub(super) struct Cost<At> {
    counting: Counting,
    ends: [At; 2],
    stride: Offset,
}

impl<At: PartialEq> Cost<At> {
    pub fn new(action: &Action, ends: [At; 2]) -> Self {
        Self { counting: action.counting, ends, stride: action.stride }
    }

    /// Whether no list of moves gets longer by counting this move as `other`.
    pub fn is_no_better_than(&self, other: &Self) -> bool {
        match (self.counting, other.counting) {
            (Counting::Single, _) | (Counting::Free, Counting::Free) => true,
            (Counting::Chain, Counting::Chain)
            | (Counting::StraightChain, Counting::Chain | Counting::StraightChain) => {
                self.ends == other.ends && self.stride == other.stride
            }
            _ => false,
        }
    }
}
