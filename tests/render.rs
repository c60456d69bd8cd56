//! `render`, without a browser. The tests in `web/test/` run the page.

use crate::run::pegstone;

const TITLE: &str = "</script><img src=x onerror=alert(1)> & co";

fn rendered(arguments: &str, file: &str) -> String {
    pegstone("render -o").arg(file).arg("--solve").arg(arguments).exits(0).read(file)
}

#[test]
fn a_picture_has_each_piece_and_no_spoiler() {
    let svg = pegstone("render english -o a.svg").exits(0).prints("Wrote a.svg\n").read("a.svg");
    assert_eq!(svg.matches("<use href=\"#piece-0\"").count(), 32);
    assert!(!svg.contains("marker-end"));
}

#[test]
fn a_solved_picture_has_arrows_numbers_or_the_proof() {
    assert_eq!(rendered("triangle", "a.svg").matches("marker-end").count(), 13);
    assert!(rendered("french-centre", "a.svg").contains(">#</text>"));
    let ran = pegstone("render tic-tac-toe --after 'b2 b1 a1 a2' --solve -o a.svg").exits(0);
    let svg = ran.read("a.svg");
    assert!(svg.contains(">5.\u{a0}c3</text>"));
    assert!((1..=5).all(|number| svg.contains(&format!(">{number}</text>"))));
}

#[test]
fn a_proof_is_drawn_between_its_instruction_and_its_conclusion() {
    let svg = rendered("french-centre", "a.svg");
    let places = ["Count the pegs", "A red mark", ">#</text>", "fits every picture"];
    assert!(places.map(|text| svg.find(text).expect(text)).is_sorted());
}

#[test]
fn blocks_goals_and_wildcards_are_drawn() {
    let drawn = |puzzle| pegstone("render -o a.svg").puzzle(puzzle).exits(0).read("a.svg");
    let klotski = drawn(include_str!("rules/klotski.puzzle"));
    assert_eq!(klotski.matches("class=\"block\"").count(), 10);
    assert_eq!(klotski.matches("class=\"target\"").count(), 1);
    assert_eq!(drawn(include_str!("rules/army.puzzle")).matches(">?</text>").count(), 13);
}

fn saved(puzzle: &str) -> String {
    let ran = pegstone(&format!("solve --save a.ron {puzzle}"));
    ran.exits(i32::from(puzzle.contains("centre"))).read("a.ron")
}

#[test]
fn a_saved_answer_is_drawn_as_it_is() {
    let answer = saved("triangle --shortest");
    let ran = pegstone("render triangle --answer a.ron -o a.svg").file("a.ron", &answer).exits(0);
    assert!(ran.read("a.svg").contains("Solved in 10 moves"));
    let proof = saved("french-centre");
    let ran = pegstone("render french-centre --answer a.ron -o a.svg").file("a.ron", &proof);
    assert_eq!(ran.exits(0).read("a.svg"), rendered("french-centre", "a.svg"));
}

#[test]
fn the_answer_to_another_puzzle_is_refused() {
    let exhausted = "Answer(version: 1, verdict: Unsolvable, moves: [], proof: Some(Exhaustion))";
    for answer in [&saved("plus"), &saved("renju-fours"), exhausted] {
        let ran = pegstone("render cross --answer a.ron -o a.svg");
        let error = ran.file("a.ron", answer).json(2).to_string();
        assert!(error.contains("a.ron is no answer to this puzzle"), "{error}");
    }
}

#[test]
fn a_forbidden_point_that_decides_the_line_is_explained() {
    let svg = rendered("renju-trap", "a.svg");
    assert!(svg.contains("is forbidden at") && svg.contains("marked"));
}

#[test]
fn a_page_needs_nothing_else() {
    let page = rendered("english", "a.html").replace("http://www.w3.org/2000/svg", "");
    for outside in ["http:", "https:", " src=", "@import", "\nimport "] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn an_authors_words_stay_text() {
    let puzzle = format!(
        "puzzle \"{TITLE}\"\npiece imp \"<\"\nboard {{ < . }}\nmove go {{ < . -> . < }}\ngoal reach b1"
    );
    for (file, scripts) in [("a.svg", 0), ("a.html", 2)] {
        let text = pegstone("render --solve -o").arg(file).puzzle(&puzzle).exits(0).read(file);
        assert!(
            text.contains("<title>&lt;/script&gt;&lt;img src=x onerror=alert(1)&gt; &amp; co<")
        );
        assert!(!text.contains("<img") && !text.contains("><<"));
        assert_eq!(text.matches("</script>").count(), scripts);
    }
}

#[test]
fn a_failed_run_leaves_the_old_file() {
    let ran = pegstone("render englsh -o a.svg").file("a.svg", "old").exits(2);
    assert_eq!(ran.read("a.svg"), "old");
}

#[test]
fn a_limit_still_gives_a_page() {
    let ran = pegstone("render gomoku --solve --time-limit 10ms -o a.html").exits(3);
    assert!(ran.read("a.html").contains("Undecided"));
}
