//! The engine for any rules, for one player or two, with or without loops.
//!
//! `machine` compiles a task to matchers and flips of a packed key, and a `cursor` interprets that.
//! One player's solutions are sought in a `space`, and counted in a `graph`. For two, `retrograde`
//! analyses the graph, and `alphabeta` uses a cursor where play must end.
#![expect(clippy::inline_always, reason = "the steps of a hot loop")]
#![expect(
    clippy::cast_possible_truncation,
    reason = "the limits keep cells in 16 bits and operators in 32, and nodes are checked"
)]

mod bans;
mod cursor;
mod facts;
mod graph;
mod images;
mod layout;
mod machine;
mod matcher;
mod optimum;
mod playout;
mod retrograde;
mod shortest;
mod solitaire;
mod solutions;
mod space;
mod tablebase;
#[cfg(test)]
mod tests;
mod turns;
mod walk;

pub use cursor::Cursor;
pub use machine::Machine;
pub use playout::play_randomly;
pub use retrograde::Retrograde;
pub use shortest::{Scope, shortest_dag};
pub use tablebase::{Distances, Tablebase};
pub use turns::Turns;

use std::sync::Arc;

use solitaire::Solitaire;

use super::{Filter, Solver};
use crate::answer::{Answer, Count, Proof, Stop};
use crate::model::Position;
use crate::search::base::best_first::{self, Domain, Shortened, Waypoints};
use crate::search::base::{Budget, Dag, Oracle, Question, Unanswered};
use crate::search::task::{Goal, Task};

pub struct General;

impl Solver for General {
    fn name(&self) -> &'static str {
        "general"
    }

    fn suits(&self, _: &Task) -> bool {
        true
    }

    fn oracle<'a>(
        &self,
        task: &Arc<Task<'a>>,
        budget: &Budget,
    ) -> Result<Option<Box<dyn Oracle + 'a>>, Stop> {
        Ok(Some(Box::new(Retrograde::new(task, budget)?)))
    }

    fn solve(
        &self,
        task: &Task,
        question: Question,
        budget: &Budget,
    ) -> Result<Option<Answer>, Stop> {
        let mut game = Solitaire::new(task, true, budget)?;
        if !matches!(task.goal(), Some(Goal::Fact(_))) {
            let (path, stop) = game.optimise(budget)?;
            let Some(path) = path else { return Ok(Some(Answer::unsolvable(Proof::Exhaustion))) };
            if stop.is_some() || !question.shortest {
                return Ok(Some(Answer { optimal: stop.is_none(), stop, ..task.solved(&path)? }));
            }
        }
        best_first::solve(&mut game, question, &|path| task.counted_moves(path), budget).map(Some)
    }

    fn shorten(
        &self,
        task: &Task,
        line: &mut dyn Iterator<Item = Position>,
        moves: u32,
        budget: &Budget,
    ) -> Result<Option<Shortened>, Stop> {
        let mut game = Solitaire::new(task, true, budget)?;
        let keys: Vec<_> = line.map(|position| game.machine.layout.pack(&position)).collect();
        let mut cursor = game.cursor();
        keys.last().inspect(|last| cursor.load(last));
        game.best = Some(game.machine.left.count(cursor.planes()));
        let mut outlines = keys.iter().map(|key| game.outline(key));
        best_first::shorten(&game, &mut outlines, moves, budget).map(Some)
    }

    fn waypoints<'a>(
        &self,
        task: &'a Task,
        moves: u32,
        budget: &Budget,
    ) -> Result<Option<Filter<'a>>, Stop> {
        let Some(Goal::Fact(_)) = task.goal() else { return Ok(None) };
        let game = Solitaire::new(task, true, budget)?;
        let mut waypoints = Waypoints::new(&game, moves, budget)?;
        Ok(Some(Box::new(move |position| {
            waypoints.contains(&game.outline(&game.machine.layout.pack(position)))
        })))
    }

    fn count(
        &self,
        task: &Task,
        chance: bool,
        budget: &Budget,
    ) -> Result<Option<Count>, Unanswered> {
        let dag = Solitaire::settled(task, true, budget)?.dag(false, budget)?;
        budget.set_stage("adding up the solutions");
        Ok(Some(dag.count(chance)?))
    }

    fn dag(&self, task: &Task, budget: &Budget) -> Result<Option<Dag>, Unanswered> {
        Solitaire::settled(task, false, budget)?.dag(true, budget).map(Some)
    }
}
