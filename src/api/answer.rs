use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Aside, Effort, Puzzle, SolveOptions, steps};
use crate::answer::{self, SavedAnswer, Stop, Verdict};
use crate::formats;
use crate::model::{self};
use crate::notation::Notation;
use crate::render::words::counted;
use crate::render::{Frame, describe, line, text};
use crate::search::{Budget, By, Question};

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// For two players it speaks of the side to move.
    pub verdict: Verdict,
    /// Single jumps such as `d2-d4`, or the stones of both sides to the end of the game.
    pub moves: Vec<String>,
    /// How many moves those are, a peg's consecutive jumps being one.
    pub move_count: usize,
    /// The pegs that a one-player solution leaves.
    pub pegs_left: Option<usize>,
    /// The fewest moves, or the fewest pegs, were asked for and proved.
    pub optimal: bool,
    /// The limit that left all or part of the question open.
    pub stop: Option<Stop>,
    pub(super) found: answer::Answer,
    pub(super) model: Aside<Arc<model::Puzzle>>,
    asked: Aside<Asked>,
    effort: Aside<Effort>,
}

#[derive(Clone)]
struct Asked {
    question: Question,
    notation: Notation,
    steps: Option<String>,
}

impl Answer {
    pub(super) fn new(
        puzzle: &Puzzle,
        mut found: answer::Answer,
        options: &SolveOptions,
        budget: &Budget,
    ) -> Self {
        let model = &puzzle.model;
        found.stop = found.stop.map(|stop| budget.cause(stop));
        let draw = || steps::draw(model, &found.moves, options.model_notation(), budget);
        let (steps, cut_short) = options.steps.then(draw).unzip();
        let effort = Effort::new(budget, found.stop.or(cut_short.flatten()));
        let is_solved = found.verdict == Verdict::Solved;
        let pegs_left = is_solved.then(|| model.pieces_left(&Frame::end(model, &found.moves)));
        let (question, notation) = (options.question(), options.model_notation());
        Self {
            verdict: found.verdict,
            moves: model.move_texts(&found.moves),
            move_count: model.move_count(&found.moves),
            pegs_left,
            optimal: found.optimal,
            stop: found.stop,
            found,
            model: Aside(Arc::clone(model)),
            asked: Aside(Asked { question, notation, steps }),
            effort: Aside(effort),
        }
    }

    /// The answer with its proof, as `pegstone solve --save` writes it and
    /// [`Puzzle::verify`] reads it.
    #[must_use]
    pub fn to_ron(&self) -> String {
        formats::answer::write(&SavedAnswer::new(&self.model, &self.found))
    }

    /// The verdict in a sentence or two.
    #[must_use]
    pub fn headline(&self) -> String {
        describe::answer(&self.model, &self.found)
    }

    /// What the search took, with the drawing of its steps.
    #[must_use]
    pub fn effort(&self) -> &Effort {
        &self.effort
    }

    fn styled(&self) -> String {
        let (notation, steps) = (self.asked.notation, self.asked.steps.as_deref());
        if self.model.has_two_players() {
            line::answer(&self.model, &self.found, &self.kind(), steps)
        } else {
            text::solitaire::answer(&self.model, &self.found, notation, steps)
        }
    }

    /// The wins that were asked for, to follow "no win".
    fn kind(&self) -> String {
        let Question { by, within, .. } = self.asked.question;
        let by = match by {
            Some(By::Fours) => " by fours",
            Some(By::Threats) => " by threats",
            Some(By::All) | None => "",
        };
        match within.filter(|_| self.moves.is_empty()) {
            Some(stones) => format!("{by} within {}", counted(stones, "stone")),
            None => by.to_owned(),
        }
    }
}

display_styled!(Answer);

#[derive(Serialize)]
struct Document<'a> {
    verdict: &'static str,
    moves: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    move_count: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pegs_left: Option<usize>,
    optimal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<ProofSummary>,
    #[serde(flatten)]
    effort: &'a Effort,
}

#[derive(Serialize)]
struct ProofSummary {
    kind: &'static str,
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let document = Document {
            verdict: self.verdict.name(),
            moves: &self.moves,
            move_count: self.pegs_left.and(Some(self.move_count)),
            pegs_left: self.pegs_left,
            optimal: self.optimal,
            lower_bound: self.found.lower_bound,
            proof: self.found.proof.as_ref().map(|proof| ProofSummary { kind: proof.kind() }),
            effort: &self.effort,
        };
        document.serialize(out)
    }
}

/// A verdict as JSON spells it. Its own `Serialize` is that of a saved answer.
#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
pub fn by_name<S: Serializer>(verdict: &Verdict, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(verdict.name())
}
