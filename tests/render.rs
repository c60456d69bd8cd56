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
    assert!(ran.read("a.svg").contains(">1.\u{a0}c3</text>"));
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
