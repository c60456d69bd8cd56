//! An author's own pieces and rules.

use crate::run::pegstone;

#[test]
fn toads_and_frogs_have_two_solutions_of_a_known_length() {
    for (toads, frogs) in [(1, 1), (2, 4), (5, 3), (8, 8)] {
        let (toad_row, frog_row) = ("T".repeat(toads), "F".repeat(frogs));
        let with = format!(
            "toads-and-frogs --with 'board {{ {toad_row}.{frog_row} }}' --with 'goal {{ {frog_row}.{toad_row} }}'"
        );
        assert_eq!(pegstone(&format!("count {with}")).json(0)["count"], "2");
        let listed = pegstone(&format!("solve --all {with}")).json(0);
        let lengths = listed["solutions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|moves| moves.as_array().unwrap().len());
        assert_eq!(lengths.collect::<Vec<_>>(), [toads * frogs + toads + frogs; 2]);
    }
}

#[test]
fn the_hardest_eight_puzzle_takes_31_moves_and_a_swap_makes_it_unsolvable() {
    let answer = pegstone("solve eight-puzzle --shortest").json(0);
    assert_eq!((&answer["move_count"], &answer["optimal"]), (&31.into(), &true.into()));
    for strategy in ["auto", "dfs"] {
        let swapped = pegstone(&format!("solve eight-puzzle --strategy {strategy} --with"))
            .arg("start {\n687\n254\n3.1\n}");
        assert_eq!(swapped.json(1)["verdict"], "unsolvable");
    }
}

#[test]
fn a_cycle_makes_the_solutions_infinite() {
    pegstone("count eight-puzzle").exits(2).says("infinite");
    pegstone("solve eight-puzzle --all").exits(2).says("infinite");
}

#[test]
fn a_jump_written_as_an_own_rule_has_the_same_count() {
    let count = pegstone("count triangle --with 'move leap { o o . -> . . o }'").json(0);
    assert_eq!(count["count"], "29760");
}

#[test]
fn the_widest_bitboard_holds_a_large_board_with_several_kinds() {
    let puzzle = "piece king \"K\"\nboard 32x32\nstart king a1\nstart pegs b1 d1 e2\n\
        move take { K o . -> . . K }\nmove jump-capture\ngoal one king at e3";
    assert_eq!(pegstone("solve --shortest").puzzle(puzzle).json(0)["move_count"], 3);
    assert_eq!(pegstone("count").puzzle(puzzle).json(0)["count"], "1");
}
