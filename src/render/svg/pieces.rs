//! How each kind of piece looks.

use crate::model::{Kind, Piece, Puzzle};
use crate::render::markup::escaped;

/// A piece's lit side, its shaded side, and the colour of writing on it.
struct Paint {
    name: &'static str,
    light: &'static str,
    dark: &'static str,
    ink: &'static str,
}

const fn paint(name: &'static str, light: &'static str, dark: &'static str) -> Paint {
    Paint { name, light, dark, ink: "#fff" }
}

/// A piece that is named after one of these gets it, and the others take them in turn.
const PAINTS: [Paint; 10] = [
    paint("blue", "#6aa6e8", "#1d4f94"),
    paint("green", "#6cc184", "#1d6b3c"),
    paint("red", "#f08576", "#a8281c"),
    paint("purple", "#b592e0", "#5a3494"),
    paint("orange", "#f7a95c", "#b3540c"),
    paint("teal", "#58c4c4", "#126669"),
    paint("pink", "#f293bd", "#a82c66"),
    paint("black", "#666a72", "#101114"),
    Paint { ink: "#222", ..paint("yellow", "#ffec99", "#dcae1d") },
    Paint { ink: "#222", ..paint("white", "#ffffff", "#d2d0ca") },
];

fn paint_of(puzzle: &Puzzle, kind: Kind) -> &'static Paint {
    let named = |piece: &Piece, paint: &Paint| piece.name.eq_ignore_ascii_case(paint.name);
    let own = |piece: &Piece| PAINTS.iter().find(|paint| named(piece, paint));
    own(puzzle.piece(kind)).unwrap_or_else(|| {
        let unnamed = puzzle.pieces()[..kind.index()].iter().filter(|piece| own(piece).is_none());
        let free = PAINTS.iter().filter(|paint| !puzzle.pieces().iter().any(|p| named(p, paint)));
        free.cycle().nth(unnamed.count()).unwrap_or(&PAINTS[0])
    })
}

/// The colour of writing on a piece.
pub fn ink(puzzle: &Puzzle, kind: Kind) -> &'static str {
    paint_of(puzzle, kind).ink
}

/// Defines `#piece-0` and so on, each centred on the origin, and the head of an arrow.
pub fn definitions(puzzle: &Puzzle) -> String {
    let is_stone = puzzle.has_two_players();
    let radius = if is_stone { 18 } else { 15 };
    let piece = |kind: Kind| {
        let (index, Paint { light, dark, ink, .. }) = (kind.index(), paint_of(puzzle, kind));
        let Piece { name, symbol, .. } = puzzle.piece(kind);
        let writing = if is_stone || name == Piece::PEG {
            String::new()
        } else {
            format!(
                "<text y=\"6\" fill=\"{ink}\" font-size=\"17\" font-weight=\"700\" \
                 text-anchor=\"middle\">{}</text>",
                escaped(&symbol.to_string())
            )
        };
        format!(
            "<radialGradient id=\"paint-{index}\" cx=\".36\" cy=\".3\" r=\".75\">\
             <stop stop-color=\"{light}\"/><stop offset=\"1\" stop-color=\"{dark}\"/></radialGradient>\
             <g id=\"piece-{index}\"><circle cx=\".8\" cy=\"2\" r=\"{radius}\" fill=\"#4a2c00\" opacity=\".3\"/>\
             <circle r=\"{radius}\" fill=\"url(#paint-{index})\"/>{writing}</g>"
        )
    };
    let head = "<marker id=\"head\" viewBox=\"0 0 10 10\" refX=\"4.5\" refY=\"5\" markerWidth=\"3.6\" \
                markerHeight=\"3.6\" orient=\"auto\"><path d=\"M0 0L10 5L0 10L1 5z\" fill=\"#d92b1c\"/></marker>";
    puzzle.kinds().map(piece).chain([head.to_owned()]).collect()
}
