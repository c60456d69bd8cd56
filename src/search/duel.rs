//! Games for two that are no line race. An [`Oracle`] knows values; the answer is built from those.

use super::plain::two_players::Retrograde;
use super::{Budget, Question};
use crate::answer::{Answer, Stop, Verdict};
use crate::model::{Move, Position, Puzzle, Status};

/// For the side to move. A win or a loss may come with its plies, where the winner hurries and the
/// loser holds out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    Win(Option<usize>),
    Draw,
    Loss(Option<usize>),
}

/// Knows the exact value of any position in which the game goes on, and keeps what it learns.
pub trait Oracle {
    fn result(&mut self, position: &Position) -> Result<Value, Stop>;

    /// The same, always with its plies.
    fn distance(&mut self, position: &Position) -> Result<Value, Stop>;
}

pub fn solve(puzzle: &Puzzle, question: Question, budget: &Budget) -> Answer {
    let oracle = &mut Retrograde::new(puzzle, budget);
    let mut search = || {
        let verdict = match (puzzle.status(puzzle.position()), oracle.result(puzzle.position())?) {
            (Status::Draw, _) | (_, Value::Draw) => return Ok(Answer::new(Verdict::Draw)),
            (_, Value::Win(_)) => Verdict::Win,
            (_, Value::Loss(_)) => Verdict::Loss,
        };
        Ok(Answer {
            moves: main_line(puzzle, oracle)?,
            optimal: question.shortest,
            ..Answer::new(verdict)
        })
    };
    search().unwrap_or_else(Answer::stopped)
}

fn main_line(puzzle: &Puzzle, oracle: &mut dyn Oracle) -> Result<Vec<Move>, Stop> {
    let (mut position, mut moves) = (puzzle.position().clone(), Vec::new());
    while !puzzle.is_over(&position) {
        let wanted = match oracle.distance(&position)? {
            Value::Win(plies) => Value::Loss(plies.map(|plies| plies - 1)),
            Value::Loss(plies) => Value::Win(plies.map(|plies| plies - 1)),
            Value::Draw => break,
        };
        for turn in puzzle.legal_turns(&position.clone()) {
            let mut next = position.clone();
            puzzle.play_turn(&mut next, &turn).expect("the turn is legal");
            if oracle.distance(&next)? == wanted {
                position = next;
                moves.extend(turn);
                break;
            }
        }
    }
    Ok(moves)
}
