//! How a turn is made of the rules.

use super::{Action, Manner, Setup};

/// `each turn`, from the outside in: what `else` joins, what `or` joins, and what `then` joins.
pub type Tiers<T> = Vec<Vec<Vec<T>>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// One for each name in `each turn`. Without it, all rules that do not repeat are the first,
    /// each name that repeats is another, and a turn is any one of them.
    pub parts: Vec<Part>,
    /// Of indices into `parts`.
    pub tiers: Tiers<usize>,
    /// One player, without `each turn`: a turn stops after each link that is not forced, and the
    /// next may go on with the chain at no cost.
    pub links_are_turns: bool,
}

/// Actions of which a player makes one move, chain or repetition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    /// Empty for all the rules that do not repeat.
    pub name: String,
    /// Never [`Manner::Forced`], which each action says for itself.
    pub manner: Manner,
    /// Those of both sides, in the order in which a repetition tries them on each cell.
    pub actions: Vec<usize>,
}

impl Schedule {
    /// With no actions yet.
    pub(super) fn new(setup: &Setup) -> Self {
        let part = |name: &str, manner: Manner| Part {
            name: name.to_owned(),
            manner: if manner.repeats() { manner } else { Manner::Usual },
            actions: Vec::new(),
        };
        let is_free_form = setup.each_turn.is_none();
        let mut parts = Vec::from_iter(is_free_form.then(|| part("", Manner::Usual)));
        for rule in setup.rules.iter().filter(|rule| rule.manner.repeats() || !is_free_form) {
            if parts.iter().all(|part| part.name != rule.name()) {
                parts.push(part(rule.name(), rule.manner));
            }
        }
        let links_are_turns = is_free_form && !setup.has_two_players();
        let any_one = vec![(0..parts.len()).map(|part| vec![part]).collect()];
        let mut schedule = Self { parts, tiers: any_one, links_are_turns };
        if let Some(tiers) = &setup.each_turn {
            let parts = |names: &Vec<String>| names.iter().map(|own| schedule.part(own)).collect();
            schedule.tiers = tiers.iter().map(|tier| tier.iter().map(parts).collect()).collect();
        }
        schedule
    }

    /// The same turns, if only the `live` parts ever have a move.
    pub fn pruned(&self, live: &[bool]) -> Self {
        let mut own = self.clone();
        own.tiers.retain_mut(|tier| {
            tier.retain(|parts| live[parts[0]]);
            for parts in &mut *tier {
                parts.retain(|&part| live[part]);
            }
            !tier.is_empty()
        });
        own
    }

    /// For each part, whether it opens a turn or follows one of the `live` parts that do.
    pub(super) fn parts_after(&self, live: &[bool]) -> Vec<bool> {
        let mut may_come = vec![false; self.parts.len()];
        for parts in self.tiers.iter().flatten() {
            for &part in if live[parts[0]] { parts } else { &parts[..1] } {
                may_come[part] = true;
            }
        }
        may_come
    }

    /// Whether a turn is a move of any one part.
    pub fn is_any_one(&self) -> bool {
        self.tiers.len() <= 1 && self.tiers.iter().flatten().all(|parts| parts.len() == 1)
    }

    /// The part that has the rules of this name.
    pub(super) fn part(&self, name: &str) -> usize {
        self.parts.iter().position(|part| part.name == name).unwrap_or(0)
    }

    pub(super) fn fill(&mut self, actions: &[Action]) {
        for (index, action) in actions.iter().enumerate() {
            if !action.is_duplicate && !action.is_pass() {
                self.parts[action.part].actions.push(index);
            }
        }
        for part in self.parts.iter_mut().filter(|part| part.manner.repeats()) {
            part.actions.sort_by_key(|&action| actions[action].rule);
        }
    }
}
