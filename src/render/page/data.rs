//! The grounded game, for the page's script. `web/page/types.d.ts` describes each field.

use std::collections::HashMap;

use serde_json::{Value, json};

use crate::answer::{Answer, Proof, Verdict};
use crate::model::{Ban, Cell, Content, Goal, Kind, Line, Move, Position, Puzzle, Side};
use crate::notation::Notation;
use crate::render::svg::{Scene, pieces};
use crate::render::{Frame, describe, travel};

pub fn data(scene: &Scene, answer: Option<&Answer>) -> Value {
    let (puzzle, start) = (scene.puzzle, scene.puzzle.position());
    let solution = answer.map_or(&[][..], |answer| &answer.moves);
    let (rules, solution): (_, Vec<_>) = match puzzle.line_race() {
        None => {
            let steps: Vec<_> = puzzle.moves().collect();
            let index: HashMap<_, _> = steps.iter().zip(0..).collect();
            let indices = solution.iter().map_while(|played| index.get(played).copied());
            (solitaire_rules(puzzle, solution), indices.collect())
        }
        Some(game) => {
            let cells = solution.iter().map(|&played| travel(puzzle, played).1.index());
            (line_rules(puzzle, game), cells.collect())
        }
    };
    let cell = |cell| {
        let (x, y) = scene.centre(cell);
        json!({ "name": puzzle.board().name(cell), "x": x, "y": y })
    };
    let kind =
        |kind| json!({ "name": describe::name(puzzle, kind), "ink": pieces::ink(puzzle, kind) });
    let foul = start.foul.map(|foul| json!({ "cell": foul.cell.index(), "ban": foul.ban.name() }));
    json!({
        "cells": puzzle.board().cells().map(cell).collect::<Value>(),
        "kinds": puzzle.kinds().map(kind).collect::<Value>(),
        "start": { "contents": contents(start), "turn": start.turn.index(), "foul": foul },
        "rules": rules,
        "solution": solution,
        "strategy": answer.and_then(|answer| strategy(start.turn, answer)),
    })
}

fn solitaire_rules(puzzle: &Puzzle, solution: &[Move]) -> Value {
    let steps = puzzle.moves().map(|step| {
        let (from, to) = travel(puzzle, step);
        let changes = puzzle.effects(step).filter_map(|effect| effect.exact());
        let changes = changes.map(|c| json!([c.cell.index(), content(c.before), content(c.after)]));
        json!({
            "text": puzzle.move_text(step, Notation::Cells),
            "from": from.index(),
            "to": to.index(),
            "jump": puzzle.action(step).counting.is_chain(),
            "changes": changes.collect::<Value>(),
        })
    });
    let kind = puzzle.goal().kinds().kinds().next().map(Kind::index);
    let goal = match puzzle.goal() {
        Goal::Count { count, .. } => json!({ "pieces": count, "ofKind": [kind, count] }),
        Goal::LastAt { cells, .. } => {
            json!({ "pieces": 1, "ofKind": [kind, 1], "onOneOf": indices(cells) })
        }
        Goal::Fewest { .. } if solution.is_empty() => json!({ "ofKind": [kind, 1] }),
        Goal::Fewest { .. } => {
            json!({ "ofKind": [kind, puzzle.pieces_left(&Frame::end(puzzle, solution))] })
        }
        Goal::Reach { cells } => json!({ "onOneOf": indices(cells) }),
        goal => json!({ "exactly": goal.target().as_ref().map(contents) }),
    };
    json!({ "game": "solitaire", "steps": steps.collect::<Value>(), "goal": goal })
}

fn line_rules(puzzle: &Puzzle, game: &Line) -> Value {
    let board = puzzle.board();
    let sides = Side::BOTH.map(|side| {
        let bans = game.bans[side.index()].iter();
        json!({
            "longerWins": game.run_wins(side, game.length + 1),
            "bans": bans.map(Ban::name).collect::<Value>(),
        })
    });
    let neighbours = |way| {
        board.cells().map(|cell| board.neighbour(cell, way).map(Cell::index)).collect::<Value>()
    };
    let axes = board.grid().axes().iter();
    let axes: Value =
        axes.map(|&way| json!([neighbours(way), neighbours(way.opposite())])).collect();
    json!({ "game": "line", "length": game.length, "sides": sides, "axes": axes })
}

fn strategy(mover: Side, answer: &Answer) -> Option<Value> {
    let Some(Proof::Strategy(strategy)) = &answer.proof else { return None };
    let winner = if answer.verdict == Verdict::Win { mover } else { mover.opponent() };
    let index = |ply: Option<Cell>| ply.map(Cell::index);
    let nodes = strategy.nodes.iter().map(|node| {
        let replies = node.replies.iter().map(|&(ply, next)| json!([index(ply), next]));
        json!({
            "play": node.play.iter().copied().map(index).collect::<Value>(),
            "threat": node.threat.iter().copied().map(index).collect::<Value>(),
            "replies": replies.collect::<Value>(),
        })
    });
    let nodes: Vec<_> = nodes.collect();
    (!nodes.is_empty()).then(|| json!({ "winner": winner.index(), "nodes": nodes }))
}

fn indices(cells: &[Cell]) -> Value {
    cells.iter().map(|cell| cell.index()).collect()
}

fn contents(position: &Position) -> Value {
    position.contents().iter().copied().map(content).collect()
}

fn content(content: Content) -> Value {
    content.map(Kind::index).into()
}
