//! A random puzzle, as data and as text. Some are not sound.

use std::fmt;

use fastrand::Rng;

use super::literal::Grid;

/// Rows down and columns to the right.
pub type Step = (isize, isize);

const WAYS: [(&str, Step); 6] = [
    ("right", (0, 1)),
    ("down", (1, 0)),
    ("left", (0, -1)),
    ("up", (-1, 0)),
    ("up-left", (-1, -1)),
    ("down-left", (1, -1)),
];

pub struct Sketch {
    pub start: Grid,
    /// What `a` and `s` match, what `~` repeats, and the order of `!`.
    pub carried: &'static str,
    pub stopper: &'static str,
    pub run: char,
    pub cycle: &'static str,
    pub rules: Vec<Rule>,
}

pub struct Rule {
    /// Both are empty for `slide-block`.
    pub before: Grid,
    pub after: Grid,
    pub steps: Vec<Step>,
    /// All that follows the pattern.
    pub words: Vec<&'static str>,
    name: &'static str,
}

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.usize(..items.len())]
}

impl Sketch {
    pub fn new(rng: &mut Rng) -> Self {
        let (rows, columns, has_sides) = (rng.usize(2..5), rng.usize(2..5), rng.bool());
        let symbols = ['.', '.', '.', '.', '.', 'x', 'x', 'o', '1', '2', '-'];
        let mut start: Grid =
            (0..rows).map(|_| (0..columns).map(|_| pick(rng, &symbols)).collect()).collect();
        let mut rules: Vec<_> = (0..rng.usize(1..3)).map(|_| Rule::drawn(rng)).collect();
        if rng.u8(..3) == 0 {
            let shapes: [&[_]; 3] = [&[(0, 0)], &[(0, 0), (0, 1)], &[(0, 1), (1, 0), (1, 1)]];
            for &(row, column) in pick(rng, &shapes) {
                start[row][column] = 'B';
            }
            let mut slide = Rule::new(rng, Vec::new(), Vec::new());
            slide.words.extend(pick(rng, &[None, Some("lengthwise")]));
            slide.words.extend(pick(rng, &[None, Some("chain"), Some("chain straight")]));
            rules.push(slide);
        }
        for rule in &mut rules {
            if has_sides {
                rule.words.push(pick(rng, &["for both", "for both", "for black", "for white"]));
            } else if rng.u8(..5) == 0 && !rule.words.iter().any(|word| word.contains("chain")) {
                rule.words.push("free");
            }
        }
        Self {
            start,
            carried: pick(rng, &["12", "x1", "xo12", "x."]),
            stopper: pick(rng, &["xo-", "-", "x.", "xo12-", "o"]),
            run: pick(rng, &['.', '.', 'x']),
            cycle: pick(rng, &["x.", ".xo", "12"]),
            rules,
        }
    }
}

impl Rule {
    fn new(rng: &mut Rng, before: Grid, after: Grid) -> Self {
        let choices = &WAYS[..if before.len() > 1 { 4 } else { 6 }];
        let named = rng.bool().then(|| choices.iter().filter(|_| rng.bool()).copied().collect());
        let (words, mut steps): (Vec<_>, Vec<_>) = named.unwrap_or(Vec::new()).into_iter().unzip();
        if steps.is_empty() {
            steps = WAYS[..4].iter().map(|&(_, step)| step).collect();
        }
        Self { before, after, steps, words, name: pick(rng, &["go", "go", "hop", "x"]) }
    }

    fn drawn(rng: &mut Rng) -> Self {
        let (rows, columns) = (pick(rng, &[1, 1, 1, 2, 3]), pick(rng, &[1, 2, 2, 3, 3]));
        let places =
            ["??", "??", "??", "?!", "s!", "ss", "..", ".x", "x.", "xo", "--", ".!", "oo", "o."];
        let mut places: Vec<Vec<_>> =
            (0..rows * columns).map(|_| pick(rng, &places).chars().collect()).collect();
        let travels = places.len() > 1 && rng.bool();
        if travels {
            let (piece, arrival) = (pick(rng, &['a', 'x']), rng.usize(1..places.len()));
            (places[0], places[arrival]) = (vec![piece, '.'], vec!['.', piece]);
        }
        let [mut before, mut after]: [Grid; 2] = [0, 1].map(|side| {
            let row = |row: &[Vec<char>]| row.iter().map(|place| place[side]).collect();
            places.chunks(columns).map(row).collect()
        });
        if rows == 1 && rng.u8(..3) == 0 {
            let place = rng.usize(..=columns);
            before[0].insert(place, '~');
            after[0].insert(place.saturating_sub(rng.usize(..2)), '~');
        }
        let mut rule = Self::new(rng, before, after);
        if rows > 1 && rng.bool() {
            rule.words.push("mirrored");
        } else if rows == 1 && rng.u8(..6) == 0 {
            if rule.words.is_empty() {
                rule.steps.clear();
            }
            rule.words.push("leap 1 2");
            rule.steps.extend([
                (1, 2),
                (2, 1),
                (-1, 2),
                (2, -1),
                (1, -2),
                (-2, 1),
                (-1, -2),
                (-2, -1),
            ]);
        }
        if travels {
            rule.words.extend(pick(rng, &[None, None, Some("chain"), Some("chain straight")]));
        }
        rule
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { start, carried, stopper, run, cycle, rules } = self;
        let text = |row: &Vec<char>| row.iter().flat_map(|&c| [c, ' ']).collect::<String>();
        let has_sides = rules[0].words.iter().any(|word| word.starts_with("for"));
        let own = if has_sides { "goal last move" } else { "piece cross \"x\"\ngoal no tiles" };
        writeln!(f, "{own}\npiece tile \"12\"\nblock raft \"B\"")?;
        writeln!(f, "any \"a\" of \"{carried}\"\nany \"s\" of \"{stopper}\"")?;
        writeln!(f, "run \"~\" of \"{run}\"\ncycle \"!\" of \"{cycle}\"")?;
        writeln!(f, "board {{\n{}\n}}", start.iter().map(text).collect::<Vec<_>>().join("\n"))?;
        for Rule { before, after, words, name, .. } in rules {
            let rows = before.iter().zip(after).map(|(old, new)| text(old) + "-> " + &text(new));
            let form = match rows.collect::<Vec<_>>().join("\n") {
                rows if rows.is_empty() => "slide-block".to_owned(),
                rows => format!("{name} {{\n{rows}\n}}"),
            };
            writeln!(f, "move {form} {}", words.join(" "))?;
        }
        Ok(())
    }
}
