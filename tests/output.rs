//! `--save` and `-o` never replace a file that is worth more than what they write.

use crate::run::pegstone;

const PUZZLE: &str = "board english\nmove jump-capture\ngoal one peg\n";

#[test]
fn an_undecided_run_keeps_a_decided_file() {
    for (command, file) in [
        ("solve english --save", "a.ron"),
        ("solve english --max 1 --save", "a.ron"),
        ("render english --solve -o", "a.svg"),
        ("render english --solve -o", "a.html"),
    ] {
        let (decided, undecided) =
            (format!("{command} {file}"), format!("{command} {file} --time-limit 0"));
        let ran = pegstone(&undecided).exits(3);
        let unknown = ran.read(file);
        assert!(!ran.then(&undecided).exits(3).stderr.contains("kept"), "{command}");
        let proof = ran.then(&decided).exits(0).read(file);
        assert_ne!(proof, unknown);
        let ran = ran.then(&undecided).exits(3);
        ran.says(&format!("{file} is kept as it was, since this run is undecided"));
        assert_eq!(ran.read(file), proof);
        assert!(!ran.stdout.contains("Wrote"));
    }
}

#[test]
fn a_puzzle_is_never_overwritten() {
    let ron = pegstone("convert english --to ron").exits(0).stdout;
    for (file, contents) in [
        ("other.puzzle", PUZZLE),
        ("other.txt", PUZZLE),
        ("slip.txt", "board english\nmove jump\n"),
        ("other.ron", &ron),
        ("level", "110\n111\n111\n"),
        ("game.sgf", "(;GM[4]"),
    ] {
        let ran = pegstone("solve cross --save").arg(file).file(file, contents).exits(2);
        assert_eq!(ran.says("pegstone::cannot-write").read(file), contents);
    }
    pegstone("render cross -o a.svg").file("a.svg", PUZZLE).exits(2).says("it holds a puzzle");
    pegstone("solve cross --save new.puzzle").exits(2).says("its extension is that of a puzzle");
}
