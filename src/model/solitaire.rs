use std::collections::HashSet;

use super::invalid::require;
use super::{
    Board, Cell, Content, Direction, Goal, Illegal, Invalid, Kind, Piece, Position, Rule, Status,
    Step, limits,
};

/// The rules and the goal of a one-player puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solitaire {
    rules: Vec<Rule>,
    goal: Goal,
    /// Each rule with each of its directions, less those that repeat another's effect.
    readings: Vec<(usize, Direction)>,
}

/// What a step needs on one cell, and what it leaves there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Change {
    pub cell: Cell,
    pub before: Content,
    pub after: Content,
}

impl Solitaire {
    pub fn new(mut rules: Vec<Rule>, mut goal: Goal) -> Self {
        for rule in &mut rules {
            rule.directions.sort_unstable();
            rule.directions.dedup();
        }
        if let Goal::LastAt { cells, .. } | Goal::Reach { cells } = &mut goal {
            cells.sort_unstable();
            cells.dedup();
        }
        let mut readings: Vec<_> = all_readings(&rules).collect();
        // A move that is also a jump is written, and counted, as a jump.
        readings.sort_by_key(|&(rule, _)| !rules[rule].is_jump_capture());
        let mut effects = HashSet::new();
        readings.retain(|&(rule, direction)| effects.insert(rules[rule].effect(direction)));
        Self { rules, goal, readings }
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The rule laid on the board from this cell, if it fits.
    pub fn lay(
        &self,
        board: &Board,
        rule: usize,
        from: Cell,
        direction: Direction,
    ) -> Option<Step> {
        let to = board.ray(from, direction).nth(self.rules[rule].length() - 1)?;
        Some(Step { from, to, rule, direction })
    }

    /// Every distinct move that fits on the board, in reading order of its first cell.
    pub fn steps(&self, board: &Board) -> impl Iterator<Item = Step> {
        board.cells().flat_map(move |from| {
            let readings = self.readings.iter();
            readings.filter_map(move |&(rule, direction)| self.lay(board, rule, from, direction))
        })
    }

    /// The one of [`Self::steps`] that has the same effect as `step`.
    pub(super) fn usual_form(&self, step: Step) -> Step {
        let effect = self.rules[step.rule].effect(step.direction);
        let same = |&&(rule, direction): &&(usize, Direction)| {
            self.rules[rule].effect(direction) == effect
        };
        match self.readings.iter().find(same) {
            Some(&(rule, direction)) if direction == step.direction => Step { rule, ..step },
            Some(&(rule, direction)) => Step { from: step.to, to: step.from, rule, direction },
            None => step,
        }
    }

    pub fn changes(&self, board: &Board, step: Step) -> impl Iterator<Item = Change> {
        let rule = &self.rules[step.rule];
        let pattern = rule.before.iter().zip(&rule.after);
        pattern.zip(board.ray(step.from, step.direction)).map(|((&before, &after), cell)| Change {
            cell,
            before,
            after,
        })
    }

    pub fn check(&self, board: &Board, position: &Position, step: Step) -> Result<(), Illegal> {
        match self.changes(board, step).find(|change| position[change.cell] != change.before) {
            Some(Change { cell, before, .. }) => {
                Err(Illegal::Mismatch { cell, needs: before, holds: position[cell] })
            }
            None => Ok(()),
        }
    }

    pub fn play(&self, board: &Board, position: &mut Position, step: Step) -> Result<(), Illegal> {
        self.check(board, position, step)?;
        for change in self.changes(board, step) {
            position[change.cell] = change.after;
        }
        Ok(())
    }

    pub fn legal_steps(&self, board: &Board, position: &Position) -> impl Iterator<Item = Step> {
        self.steps(board).filter(|&step| self.check(board, position, step).is_ok())
    }

    pub fn status(&self, board: &Board, position: &Position) -> Status {
        if self.goal.is_met(position) {
            Status::Solved
        } else if self.legal_steps(board, position).next().is_some() {
            Status::Ongoing
        } else if matches!(self.goal, Goal::Fewest { kind } if position.count(kind) <= 1) {
            Status::Solved
        } else {
            Status::Stuck
        }
    }

    pub fn is_jump(&self, step: Step) -> bool {
        self.rules[step.rule].is_jump_capture()
    }

    /// Whether `next` is a further jump by the peg that made `previous`: together, one move.
    pub fn continues(&self, previous: Step, next: Step) -> bool {
        self.is_jump(previous) && self.is_jump(next) && previous.to == next.from
    }

    pub(super) fn validate(&self, board: &Board, pieces: &[Piece]) -> Result<(), Invalid> {
        require(!self.rules.is_empty(), "there is no move")?;
        if self.rules.len() > limits::RULES {
            return Err(Invalid::TooManyRules);
        }
        for index in 0..self.rules.len() {
            self.validate_rule(index, board, pieces)?;
        }
        self.validate_names(board)?;
        self.validate_goal(board, pieces)
    }

    fn validate_rule(&self, index: usize, board: &Board, pieces: &[Piece]) -> Result<(), Invalid> {
        let rule = &self.rules[index];
        if rule.length().max(rule.after.len()) > limits::PATTERN {
            return Err(Invalid::PatternTooLong { rule: index });
        }
        if rule.length() != rule.after.len() {
            return Err(Invalid::UnevenRule { rule: index });
        }
        if rule.before == rule.after {
            return Err(Invalid::IdleRule { rule: index });
        }
        let mut kinds = rule.before.iter().chain(&rule.after).flatten();
        require(kinds.all(|kind| kind.index() < pieces.len()), "a rule uses an unknown piece")?;
        require(!rule.directions.is_empty(), "a rule has no direction")?;
        let on_grid = rule.directions.iter().all(|way| way.offset(board.grid()).is_some());
        require(on_grid, "a hex grid has no `up` or `down`")?;
        let peg = pieces.iter().position(|piece| piece.name == Piece::PEG).map(Kind::new);
        let jump = peg.map(|peg| Rule::jump_capture(peg, rule.directions.clone()));
        require(rule.name.is_some() || jump.as_ref() == Some(rule), "a rule has no name")
    }

    fn validate_names(&self, board: &Board) -> Result<(), Invalid> {
        for (second, b) in self.rules.iter().enumerate() {
            for (first, a) in self.rules[..second].iter().enumerate() {
                let clash = a.name == b.name && a.before == b.before && a.after != b.after;
                let meet = |&direction: &Direction| {
                    (a.length() == 1 || b.directions.contains(&direction))
                        && board
                            .cells()
                            .any(|from| self.lay(board, first, from, direction).is_some())
                };
                if clash && a.directions.iter().any(meet) {
                    return Err(Invalid::AmbiguousRules { first, second });
                }
            }
        }
        Ok(())
    }

    fn validate_goal(&self, board: &Board, pieces: &[Piece]) -> Result<(), Invalid> {
        let known = |kind: Kind| kind.index() < pieces.len();
        let on_board = |cells: &[Cell]| {
            !cells.is_empty() && cells.iter().all(|cell| cell.index() < board.cell_count())
        };
        let fits = match &self.goal {
            Goal::Count { kind, .. } | Goal::Fewest { kind } => known(*kind),
            Goal::LastAt { kind, cells } => known(*kind) && on_board(cells),
            Goal::Reach { cells } => on_board(cells),
            Goal::Exact(target) => {
                target.contents().len() == board.cell_count()
                    && target.pieces().all(|(_, kind)| known(kind))
            }
        };
        require(fits, "the goal does not fit the board and its pieces")
    }
}

fn all_readings(rules: &[Rule]) -> impl Iterator<Item = (usize, Direction)> {
    let rules = rules.iter().enumerate();
    rules.flat_map(|(index, rule)| rule.directions.iter().map(move |&direction| (index, direction)))
}
