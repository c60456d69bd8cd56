//! One HTML file that needs nothing else. Its template, style and script are in `web/page/`.

mod data;

use super::describe;
use super::markup::escaped;
use super::svg::{self, Figure, Scene, pieces};
use crate::answer::{Answer, Verdict};
use crate::model::Puzzle;

/// The script's modules, each after those that it imports.
const MODULES: [&str; 8] = [
    include_str!("../../../web/page/dom.js"),
    include_str!("../../../web/page/board.js"),
    include_str!("../../../web/page/referee.js"),
    include_str!("../../../web/page/solitaire.js"),
    include_str!("../../../web/page/stones.js"),
    include_str!("../../../web/page/strategy.js"),
    include_str!("../../../web/page/session.js"),
    include_str!("../../../web/page/main.js"),
];

pub fn page(puzzle: &Puzzle, title: &str, answer: Option<&Answer>) -> String {
    let scene = Scene::new(puzzle);
    let (width, height) = scene.size();
    let figure = |Figure { captions, markup }| {
        let captions: Vec<_> = captions.iter().map(|caption| escaped(caption)).collect();
        format!(
            "<figure><svg viewBox=\"0 0 {width} {height}\"><use href=\"#board\"/>{markup}</svg>\
             <figcaption>{}</figcaption></figure>",
            captions.join("<br>")
        )
    };
    let proof = answer.and_then(|answer| svg::proof(&scene, answer)).map(|(exhibits, argument)| {
        let exhibits: String = exhibits.into_iter().map(figure).collect();
        let argument = paragraphs(argument);
        format!(
            "<section><h2>Why not?</h2><div class=\"figures\">{exhibits}</div>{argument}</section>"
        )
    });
    // The first sentence is a key to the symbols of the text, which the page does not use.
    let rules = describe::rules(puzzle).into_iter().skip(1).map(|(_, sentence)| sentence);
    format!(
        include_str!("../../../web/page/page.html"),
        title = escaped(title),
        goal = escaped(&describe::goal(puzzle)),
        verdict = escaped(&answer.map(|answer| verdict(puzzle, answer)).unwrap_or_default()),
        rules = paragraphs(rules),
        target = svg::goal(&scene).map(figure).unwrap_or_default(),
        proof = proof.unwrap_or_default(),
        width = width,
        height = height,
        definitions = pieces::definitions(puzzle),
        backdrop = scene.backdrop(),
        style = include_str!("../../../web/page/page.css"),
        // With no `<` left in it, nothing in a name can end the element.
        data = data::data(&scene, answer).to_string().replace('<', "\\u003c"),
        script = script(),
    )
}

/// Worded so that it stays true whatever the player has done since.
fn verdict(puzzle: &Puzzle, answer: &Answer) -> String {
    match answer.verdict {
        Verdict::Solved => "It can be solved: Next and Play show how.".to_owned(),
        Verdict::Unsolvable | Verdict::Unknown => describe::answer(puzzle, answer),
        _ => format!("At the start: {}", describe::answer(puzzle, answer)),
    }
}

fn paragraphs(texts: impl IntoIterator<Item = String>) -> String {
    texts
        .into_iter()
        .flat_map(|text| ["<p>".to_owned(), escaped(&text), "</p>".to_owned()])
        .collect()
}

/// The modules as one, which no longer needs their imports.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.split_inclusive('\n'));
    lines.filter(|line| !line.starts_with("import ")).collect()
}
