//! One HTML file that needs nothing else. The script, its style and the controls are in `web/`:
//! `table/` is shared with the playground, and `page/` is the page's own.

mod data;
mod rules;

pub use data::data;
use serde_json::json;

use super::markup::escaped;
use crate::answer::Answer;
use crate::model::Puzzle;

/// The script's modules, each after those that it imports.
const MODULES: [&str; 15] = [
    include_str!("../../../web/table/dom.js"),
    include_str!("../../../web/table/shapes.js"),
    include_str!("../../../web/table/board.js"),
    include_str!("../../../web/table/hand.js"),
    include_str!("../../../web/table/session.js"),
    include_str!("../../../web/table/words.js"),
    include_str!("../../../web/table/display.js"),
    include_str!("../../../web/table/controls.js"),
    include_str!("../../../web/page/referee.js"),
    include_str!("../../../web/page/interpreter.js"),
    include_str!("../../../web/page/game.js"),
    include_str!("../../../web/page/strategy.js"),
    include_str!("../../../web/page/lookahead.js"),
    include_str!("../../../web/page/adviser.js"),
    include_str!("../../../web/page/main.js"),
];

/// The puzzle, for the command that the page gives where it cannot tell.
pub enum File {
    Bundled(&'static str),
    Text(String),
}

pub fn page(puzzle: &Puzzle, title: &str, answer: Option<&Answer>, file: &File) -> String {
    let mut data = data(puzzle, title, answer);
    data["rules"] = rules::rules(puzzle);
    data["file"] = match file {
        File::Bundled(name) => json!({ "name": name }),
        File::Text(text) => json!({ "name": "page.puzzle", "text": text }),
    };
    format!(
        include_str!("../../../web/page/page.html"),
        title = escaped(title),
        table = include_str!("../../../web/table/table.html"),
        style = include_str!("../../../web/table/table.css"),
        // With no `<` left in it, nothing in a name can end the element.
        data = data.to_string().replace('<', "\\u003c"),
        script = script(),
    )
}

/// The modules as one, without the imports that it no longer needs, its comments and indentation.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).map(str::trim_start);
    let is_needless = |line: &str| {
        line.is_empty()
            || ["import ", "//", "* ", "*/"].iter().any(|start| line.starts_with(start))
            || (line.starts_with("/**") && (line == "/**" || line.ends_with("*/")))
    };
    lines.filter(|line| !is_needless(line)).flat_map(|line| [line, "\n"]).collect()
}
