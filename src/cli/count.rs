use clap::Args;
use serde::Serialize;

use super::flags::PuzzleArgument;
use super::watch::{Effort, Watch, answerable};
use super::{Console, Exit, Flags, Outcome, load, one_player};
use crate::answer::{Count, Stop};
use crate::render::describe;
use crate::render::text::style::{self, paint};
use crate::render::words::{counted, odds};
use crate::search::bitboard;

/// Count the solutions exactly
#[derive(Debug, Args)]
#[command(after_help = "Examples:\n  pegstone count english\n  pegstone count triangle --chance")]
pub struct Arguments {
    #[command(flatten)]
    puzzle: PuzzleArgument,
    /// Add the chance that random legal moves solve it
    #[arg(long)]
    chance: bool,
}

#[derive(Serialize)]
struct Document {
    count: Option<String>,
    winning_positions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    #[serde(flatten)]
    effort: Effort,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let puzzle = load::puzzle(&self.puzzle, flags, console)?;
        let game = one_player(&puzzle, "`count`")?;
        let watch = Watch::start(flags);
        let result = watch.search(|budget| bitboard::count(&puzzle, game, self.chance, budget));
        let result = answerable(result)?;
        let (count, stop) = (result.as_ref().ok(), result.as_ref().err().copied());
        let document = || Document {
            count: count.map(|count| count.solutions.to_string()),
            winning_positions: count.map(|count| count.winning_positions),
            chance: count.and_then(|count| count.chance),
            effort: watch.effort(stop),
        };
        console.either(document, || text(&result))?;
        Ok(watch.conclude(console, stop, Exit::yes_if(count.is_some_and(is_solvable))))
    }
}

fn is_solvable(count: &Count) -> bool {
    count.solutions.bits() > 0
}

fn text(result: &Result<Count, Stop>) -> String {
    let lines = match result {
        Err(stop) => {
            vec![paint(style::OPEN, format!("Undecided: the count {}.", describe::stop(*stop)))]
        }
        Ok(count) if !is_solvable(count) => vec![paint(style::BAD, "0 solutions.")],
        Ok(count) => {
            let positions = counted(count.winning_positions, "winning position");
            let chance = count.chance.map(odds);
            let lines = [
                paint(style::GOOD, format!("{}.", counted(&count.solutions, "solution"))),
                format!("{positions}, up to symmetry."),
            ];
            let chance =
                chance.map(|odds| format!("The chance that random play solves it is {odds}."));
            lines.into_iter().chain(chance).collect()
        }
    };
    lines.join("\n") + "\n"
}
