//! From the task back to what the author wrote. Every solution passes here, and is played on the
//! model.

use super::{Fact, Goal, Operator, Task};
use crate::answer::{Answer, Feature, Pagoda, Proof, Stop, Verdict};
use crate::model::{Contents, Kind, Move, Position};

/// Follows each turn in a path of operators, unless every operator is a turn.
pub const END_OF_TURN: usize = u32::MAX as usize;

impl Task<'_> {
    /// The author's moves for a path of operators from the start.
    pub fn moves(&self, path: &[usize]) -> Result<Vec<Move>, Stop> {
        self.moves_from(self.puzzle.position(), path)
    }

    pub fn solved(&self, path: &[usize]) -> Result<Answer, Stop> {
        Ok(Answer { moves: self.moves(path)?, ..Answer::new(Verdict::Solved) })
    }

    /// The same from a position of the model's. For two players the path is one turn.
    pub fn moves_from(&self, position: &Position, path: &[usize]) -> Result<Vec<Move>, Stop> {
        let (puzzle, mut position) = (self.puzzle, position.clone());
        let is_one_each = || !(self.has_parts() || self.has_chains() || self.has_two_players());
        if !puzzle.has_plain_turns() && !is_one_each() {
            return self.turns_from(position, path);
        }
        let operators = path.iter().filter_map(|&index| self.operators.get(index));
        let has_no_twins = self.twins.get() == Some(&None);
        if has_no_twins && operators.clone().all(|own| own.moves.len() == 1) {
            return Ok(operators.map(|own| own.moves[0]).collect());
        }
        let moves = operators.map(|own| {
            let played = own.moves.iter().find(|&&played| puzzle.check(&position, played).is_ok());
            let played = *played.expect("an operator applies where one of its moves is legal");
            let played = puzzle.usual_form(&position, played);
            puzzle.apply(&mut position, played);
            played
        });
        Ok(moves.collect())
    }

    /// Asks the model for the turn that leads to each position.
    fn turns_from(&self, mut position: Position, path: &[usize]) -> Result<Vec<Move>, Stop> {
        let (puzzle, mut moves) = (self.puzzle, Vec::<Move>::new());
        let has_ends = path.last() == Some(&END_OF_TURN);
        for turn in path.split_inclusive(|&index| index == END_OF_TURN || !has_ends) {
            let operators = || turn.iter().filter_map(|&index| self.operators.get(index));
            let mut target = self.project(&position);
            operators().for_each(|own| own.apply(&mut target));
            let is = |own: Option<&Operator>, played: Move| {
                own.is_some_and(|own| own.moves.contains(&Move::new(played.cell, played.action)))
            };
            let outcomes = puzzle.outcomes(&position).map_err(|_| Stop::TooManyMoves)?.into_iter();
            let ways =
                outcomes.filter(|(_, end)| self.project(end).contents() == target.contents());
            let best = ways.min_by_key(|(way, _)| {
                let ends_alike = is(operators().next_back(), way[way.len() - 1]);
                let is_same = ends_alike && is(operators().next(), way[0]);
                (!is_same, puzzle.cost(moves.last().copied(), way[0]), !ends_alike)
            });
            let (way, end) = best.expect("the model has every turn of the task");
            moves.extend(way);
            position = end;
        }
        Ok(moves)
    }

    /// The positions of the task that one player's moves pass, the start first.
    pub fn line(&self, moves: &[Move]) -> impl Iterator<Item = Position> {
        let mut position = self.puzzle.position().clone();
        std::iter::once(&[][..]).chain(self.puzzle.as_listed(moves)).map(move |turn| {
            for &played in turn {
                self.puzzle.apply(&mut position, played);
            }
            self.project(&position)
        })
    }

    /// [`Self::moves`], with how many they count as.
    pub fn counted_moves(&self, path: &[usize]) -> Result<(Vec<Move>, usize), Stop> {
        let moves = self.moves(path)?;
        let count = self.puzzle.move_count(&moves);
        Ok((moves, count))
    }

    /// A position of the model's that this one stands for. Of the kinds that are one here, it takes
    /// as many of each as the puzzle's own position has.
    pub fn restore(&self, own: &Position) -> Position {
        let mut position = self.puzzle.position().clone();
        let cells = self.open_cells();
        let mut spare = vec![0_usize; self.puzzle.pieces().len()];
        let lifted = cells
            .clone()
            .filter_map(|cell| std::mem::replace(&mut position[cell], self.kinds.blank));
        lifted.for_each(|kind| spare[kind.index()] += 1);
        for (cell, kind) in cells.filter_map(|cell| Some((cell, own[cell]?))) {
            let rank = |member: &Kind| {
                (spare[member.index()] == 0, !self.kinds.held[cell.index()].contains(Some(*member)))
            };
            // The body of a block has no members: it comes with its head.
            let Some(member) = self.kinds.members(kind).min_by_key(rank) else { continue };
            let has_body = self.kinds.body_of(member) != Some(kind);
            let shapes = self.puzzle.blocks().shapes().filter(|own| has_body && own.0 == member);
            let body = shapes.flat_map(|own| &own.1[1..]);
            for cell in body.filter_map(|&at| self.board.shifted(cell, at)).chain([cell]) {
                position[cell] = Some(member);
                spare[member.index()] = spare[member.index()].saturating_sub(1);
            }
        }
        position
    }

    /// Marks the rules by which a path of operators can be played from a position of the task.
    pub fn mark_rules(&self, mut own: Position, path: &[usize], is_used: &mut [bool]) {
        let rule = |played: &Move| self.puzzle.action(*played).rule;
        for operator in path.iter().filter_map(|&index| self.operators.get(index)) {
            if operator.moves.iter().any(|played| !is_used[rule(played)]) {
                let position = self.restore(&own);
                for played in &operator.moves {
                    let mut effects = self.puzzle.effects(*played);
                    is_used[rule(played)] |= effects.all(|it| it.needs.contains(position[it.at]));
                }
            }
            operator.apply(&mut own);
        }
    }

    /// The model's features that this one of the task's stands for.
    pub fn features(&self, (cell, kind): Feature) -> impl Iterator<Item = Feature> {
        self.kinds.members(kind).map(move |member| (cell, member))
    }

    pub fn weights(&self, own: &Pagoda) -> Pagoda {
        let each = |&(feature, weight): &(Feature, i64)| {
            self.features(feature).map(move |feature| (feature, weight))
        };
        Pagoda { weights: own.weights.iter().flat_map(each).collect() }
    }

    /// The proof that these invariants of the task make.
    pub fn invariants(&self, classes: &[Vec<Feature>], pagodas: &[Pagoda]) -> Proof {
        let class = |own: &Vec<Feature>| own.iter().flat_map(|&own| self.features(own)).collect();
        Proof::Invariants {
            classes: classes.iter().map(class).collect(),
            pagodas: pagodas.iter().map(|own| self.weights(own)).collect(),
        }
    }

    /// The proof, if the goal wants something where it can never be.
    pub fn never_held(&self) -> Option<Proof> {
        let Goal::Fact(fact) = self.goal.as_ref()? else { return None };
        if fact.may_hold(&self.held) {
            return None;
        }
        let (Fact::Cells(_), Some(goal)) = (fact, self.puzzle.condition()) else {
            return Some(Proof::Exhaustion);
        };
        let (held, pieces) = (&self.kinds.held, self.puzzle.setup().contents() - Contents::EMPTY);
        let features = |cell, set: Contents| set.kinds().map(move |kind| (cell, kind));
        let mut cells = self.board.cells();
        let class = match cells.find(|cell| !goal.allowed[cell.index()].meets(held[cell.index()])) {
            Some(cell) if held[cell.index()].contains(None) => {
                features(cell, pieces - held[cell.index()]).collect()
            }
            Some(cell) => features(cell, held[cell.index()]).collect(),
            None if goal.one_of.is_empty() || !goal.blocks.is_empty() => {
                return Some(Proof::Exhaustion);
            }
            None => {
                let each = goal.one_of.iter();
                let weights = each.flat_map(|&(cell, set)| features(cell, set & pieces));
                let pagodas = vec![Pagoda { weights: weights.map(|own| (own, 1)).collect() }];
                return Some(Proof::Invariants { classes: Vec::new(), pagodas });
            }
        };
        Some(Proof::Invariants { classes: vec![class], pagodas: Vec::new() })
    }
}
