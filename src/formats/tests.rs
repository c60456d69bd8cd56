use super::{Format, convert, read_str};
use crate::bundled;

#[test]
fn bundled_puzzles_are_unchanged_by_convert() {
    for (name, text) in bundled::all() {
        let original = read_str(text).unwrap_or_else(|errors| panic!("{name}: {errors}"));
        for format in [Format::Puzzle, Format::Ron] {
            let copy = read_str(&convert(&original, format).unwrap());
            assert_eq!(copy.unwrap(), original, "{name} as {format:?}");
        }
    }
}

#[test]
fn a_large_tree_of_variations_plays_each_position_out_once() {
    use crate::answer::Proof;
    use crate::search::{self, Budget, Limits, Question};

    // White has two fours to throw in, in either order, before black's double three wins.
    let game = "board 15 x 15\nmove place-stone\ngoal five in a line\nturn black\n\
        start black f8 g8 h7 h6 a4 o4\nstart white a1 a2 a3 b1 c1 m15 n15 o15";
    let puzzle = super::read_str(game).unwrap();
    let answer = search::solve(&puzzle, Question::default(), &Budget::start(Limits::default()));
    let Some(Proof::Strategy(strategy)) = &answer.proof else { panic!("{answer:?}") };
    let (line, winner) = (puzzle.line_race().unwrap(), puzzle.position().turn);
    let variations = super::sgf::Variations { puzzle: &puzzle, line, winner };
    let [whole, merged] = [usize::MAX, 0]
        .map(|room| variations.write(strategy, &answer.moves, room, &|| Ok(())).ok().unwrap());
    assert!(
        merged.contains("The same position") && !whole.contains("The same position"),
        "{whole}"
    );
    assert_eq!(merged.split(')').next(), whole.split(')').next());
    assert_eq!(merged.matches('(').count(), merged.matches(')').count());
}
