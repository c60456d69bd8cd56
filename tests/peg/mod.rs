//! One-player answers, end to end.

mod faults;
mod invented;
mod known;
mod levels;
mod limits;
mod proofs;

use serde_json::Value;

/// A JSON list of moves, as `--moves` takes them.
fn joined(moves: &Value) -> String {
    let moves = moves.as_array().unwrap().iter().map(|text| text.as_str().unwrap());
    moves.collect::<Vec<_>>().join(" ")
}
