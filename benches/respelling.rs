//! Each engine's job again, with its rules spelt in other ways. All ratios should be near 1.

use crate::job;

struct Original {
    name: &'static str,
    /// The command, and its flags.
    arguments: &'static [&'static str],
    /// Everything but the rule.
    rest: &'static str,
    /// The two sides of the rule, the words after it, and a piece that it takes.
    rule: [&'static str; 4],
}

const ENGLISH: &str = "board english\nstart full except d4\ngoal one peg at d4";
const JUMP: [&str; 4] = ["o o .", ". . o", "chain", "o"];

const ORIGINALS: &[Original] = &[
    Original { name: "count english", arguments: &["count"], rest: ENGLISH, rule: JUMP },
    Original {
        name: "shortest english",
        arguments: &["solve", "--shortest"],
        rest: ENGLISH,
        rule: JUMP,
    },
    Original { name: "survey english", arguments: &["survey"], rest: ENGLISH, rule: JUMP },
    Original {
        name: "shortest fifteen",
        arguments: &["solve", "--shortest"],
        rest: "piece tile \"123456789ABCDEF\"\nany \"n\" of tile\n\
            board {\nD 5 4 A\n9 C 8 E\n2 3 7 1\n. F B 6\n}\ngoal {\n. 1 2 3\n4 5 6 7\n8 9 A B\nC D E F\n}",
        rule: ["n .", ". n", "", "."],
    },
    Original {
        name: "connect four 6x6",
        arguments: &["solve"],
        rest: "board 6 x 6\nany \"s\" of \"xo-\"\nmove answer { . s -> o s } down for white\ngoal four in a line",
        rule: [". s", "x s", "down for black", "."],
    },
    Original {
        name: "domineering, either way",
        arguments: &["solve"],
        rest: "board 5 x 5\ngoal last move",
        rule: [". .", "x x", "for both", ""],
    },
    Original {
        name: "gomoku, by threats",
        arguments: &["solve", "--by=threats", "--after=f6 i6 j11 i10 i7 h9 h6 e7 f10 g8"],
        rest: "board 15 x 15\ngoal five in a line",
        rule: [".", "x", "right for both", "."],
    },
];

impl Original {
    /// The usual spelling is the first.
    fn spellings(&self) -> Vec<(&'static str, String)> {
        let [before, after, words, piece] = self.rule;
        let rule = |name, before: &str, after: &str| {
            format!("move {name} {{ {before} -> {after} }} {words}")
        };
        let (usual, spare) = (rule("go", before, after), "piece spare \"z\"");
        let owner = if words.contains("for ") { "for either" } else { "" };
        let mut all = vec![
            ("as usual", usual.clone()),
            ("an unused piece", format!("{usual}\n{spare}")),
            ("an idle rule", format!("{usual}\n{spare}\nmove idle {{ z . -> . z }} {owner}")),
            (
                "an idle repeat",
                format!("{usual}\n{spare}\nmove idle {{ z . -> . z }} repeat {owner}"),
            ),
            ("an idle ban", format!("{usual}\n{spare}\nnever {{ z z }}\nsupply 1 spare")),
            ("a trailing ?", rule("go", &format!("{before} ?"), &format!("{after} ?"))),
            ("the rule twice", format!("{usual}\n{}", rule("again", before, after))),
        ];
        if !piece.is_empty() {
            let rule = rule("go", &before.replacen(piece, "p", 1), after);
            all.push(("a letter", format!("any \"p\" of \"{piece}\"\n{rule}")));
        }
        all.into_iter().map(|(name, rules)| (name, format!("{}\n{rules}\n", self.rest))).collect()
    }
}

pub fn report(is_wanted: impl Fn(&str) -> bool) {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let path = folder.path().join("respelt.puzzle");
    for original in ORIGINALS.iter().filter(|own| is_wanted(&format!("respelt {}", own.name))) {
        let mut usual = None;
        for (name, text) in original.spellings() {
            std::fs::write(&path, text).expect("the folder can be written");
            let path = path.to_str().expect("the path is text");
            let run = job::median_run(&[original.arguments, &[path]].concat(), 1);
            let ratio = run.seconds / *usual.get_or_insert(run.seconds);
            let name = format!("respelt {}, {name}", original.name);
            println!("{name:<48} {:>10.1} {ratio:>16.2}x  {}", run.seconds * 1e3, run.answer);
        }
    }
}
