//! Finds the colouring for a [`Sign`] proof.

use super::graph;
use super::slides::Slides;
use crate::answer::{Proof, Sign};
use crate::search::bitboard::parity_proof;

pub fn proof(slides: &Slides) -> Option<Proof> {
    let dark = slides.graph.dark()?;
    let cells = |set| graph::each(set).map(|number| slides.cells[usize::from(number)]).collect();
    let sign = Sign { light: cells(slides.graph.cells() & !dark), dark: cells(dark) };
    // Where a parity class will do, the answer can be saved in the first version of its format.
    let simplest = || parity_proof(slides.puzzle);
    sign.rules_out_goal(slides.puzzle).then(|| simplest().unwrap_or(Proof::Sign(sign)))
}
