//! A rule as a small picture: its cells before and after.

use std::fmt::Write;

use super::figure::{CREAM, FAINT};
use super::scene::PITCH;
use crate::model::{Form, Pattern, Puzzle, Rule, Side, Term};
use crate::render::describe;
use crate::render::markup::escaped;

/// An `svg` element that uses the definitions of the pieces.
pub fn picture(puzzle: &Puzzle, rule: &Rule) -> String {
    let Pattern { before, after } = pattern(puzzle, rule);
    let side = before.iter().map(Vec::len).max().unwrap_or(0) * PITCH;
    let (width, height) = (2 * side + PITCH, before.len() * PITCH);
    let mut body = format!(
        "<path d=\"M{} {}h22m-8-8l8 8-8 8\" fill=\"none\" stroke=\"currentColor\" stroke-width=\"3\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\"/>",
        side + 9,
        height / 2
    );
    for (left, rows) in [(0, &before), (side + PITCH, &after)] {
        for (row, terms) in rows.iter().enumerate() {
            for (column, &term) in terms.iter().enumerate() {
                let (x, y) = (left + column * PITCH + PITCH / 2, row * PITCH + PITCH / 2);
                let _ =
                    write!(body, "<g transform=\"translate({x} {y})\">{}</g>", cell(puzzle, term));
            }
        }
    }
    format!(
        "<svg viewBox=\"0 0 {width} {height}\" width=\"{}\" role=\"img\" aria-label=\"{}\">{body}</svg>",
        width * 3 / 5,
        escaped(&format!("{} becomes {}", spelt(puzzle, &before), spelt(puzzle, &after)))
    )
}

/// The rule's own pattern, or one example of a predefined move.
fn pattern(puzzle: &Puzzle, rule: &Rule) -> Pattern {
    let [black, white] = Side::BOTH.map(|side| Some(side.stone()));
    match &rule.form {
        Form::Own { pattern, .. } => pattern.clone(),
        &Form::JumpCapture(peg) => {
            Pattern::row(&[Some(peg), Some(peg), None], &[None, None, Some(peg)])
        }
        Form::PlaceStone => Pattern::row(&[None], &[black]),
        Form::DropStone => {
            let column = |middle| [None, middle, white].map(|own| vec![Term::Is(own)]).to_vec();
            Pattern { before: column(None), after: column(black) }
        }
        Form::SlideBlock { .. } => {
            let part = puzzle.blocks().kinds().kinds().next();
            Pattern::row(&[part, part, None], &[None, part, part])
        }
    }
}

fn cell(puzzle: &Puzzle, term: Term) -> String {
    let square = |paint: &str| {
        format!("<rect x=\"-19\" y=\"-19\" width=\"38\" height=\"38\" rx=\"6\" {paint}/>")
    };
    let wood = square("fill=\"#e9c78f\"");
    match term {
        Term::Is(None) => wood,
        Term::Is(Some(kind)) => format!("{wood}<use href=\"#piece-{}\"/>", kind.index()),
        Term::Missing => "<path d=\"M-10-10l20 20m0-20l-20 20\" stroke=\"currentColor\" \
                          stroke-width=\"3\" stroke-linecap=\"round\"/>"
            .to_owned(),
        Term::Anything => {
            square("fill=\"none\" stroke=\"currentColor\" stroke-dasharray=\"3 4\" opacity=\".4\"")
        }
        Term::Letter(_) => format!(
            "{wood}<circle r=\"15\" fill=\"{CREAM}\"/><text y=\"7\" fill=\"{FAINT}\" font-size=\"21\" \
             font-weight=\"700\" text-anchor=\"middle\">{}</text>",
            escaped(&describe::term(puzzle, term))
        ),
    }
}

fn spelt(puzzle: &Puzzle, rows: &[Vec<Term>]) -> String {
    let name = |&term: &Term| match term {
        Term::Is(content) => content.map_or("empty".to_owned(), |kind| puzzle.kind_name(kind)),
        Term::Missing => "edge".to_owned(),
        _ => describe::term(puzzle, term),
    };
    rows.iter().flatten().map(name).collect::<Vec<_>>().join(", ")
}

/// What the signs in the pictures of these rules mean.
pub fn key(puzzle: &Puzzle) -> Vec<String> {
    let patterns: Vec<_> = puzzle.rules().iter().map(|rule| pattern(puzzle, rule)).collect();
    let shows = |term| {
        patterns
            .iter()
            .flat_map(|own| own.before.iter().chain(&own.after))
            .any(|row| row.contains(&term))
    };
    let letters = puzzle.setup().letters.iter().enumerate();
    let letters = letters.filter(|&(index, _)| shows(Term::Letter(index)));
    let signs = [
        (Term::Missing, "A cross is the edge, or a gap in the board."),
        (Term::Anything, "A dotted square may be anything."),
    ];
    let signs = signs.into_iter().filter(|&(term, _)| shows(term)).map(|(_, text)| text.to_owned());
    letters.map(|(_, own)| super::key::letter(puzzle, own)).chain(signs).collect()
}
