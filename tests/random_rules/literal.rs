//! The manual's definition of a move, word for word and on characters, with no code of the model.

use std::collections::BTreeSet;

use super::sketch::{Rule, Sketch, Step};

pub type Grid = Vec<Vec<char>>;

/// Every other position that one single move gives.
pub fn successors(sketch: &Sketch, grid: &Grid, is_white: bool) -> BTreeSet<Grid> {
    let mut found = BTreeSet::new();
    for rule in &sketch.rules {
        if rule.words.contains(&if is_white { "for black" } else { "for white" }) {
            continue;
        }
        // White's copy is black's move on a board with the stones swapped, going the other way.
        let is_copy = is_white && rule.words.contains(&"for both");
        let seen = |grid: &Grid| if is_copy { swapped(grid) } else { grid.clone() };
        for &(down, right) in &rule.steps {
            let step = if is_copy { (-down, -right) } else { (down, right) };
            let next = if rule.before.is_empty() {
                slide(rule, grid, step).into_iter().collect()
            } else {
                laid(sketch, rule, &seen(grid), step).iter().map(seen).collect::<Vec<_>>()
            };
            found.extend(next);
        }
    }
    found.remove(grid);
    found
}

fn swapped(grid: &Grid) -> Grid {
    let swap = |&symbol: &char| match symbol {
        'x' => 'o',
        'o' => 'x',
        other => other,
    };
    grid.iter().map(|row| row.iter().map(swap).collect()).collect()
}

fn at(grid: &Grid, (row, column): Step) -> char {
    let symbol = || grid.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?);
    symbol().copied().unwrap_or('-')
}

fn put(grid: &mut Grid, (row, column): Step, symbol: char) {
    grid[row.cast_unsigned()][column.cast_unsigned()] = symbol;
}

fn places() -> impl Iterator<Item = Step> {
    (-4..8).flat_map(|row| (-4..8).map(move |column| (row, column)))
}

fn slide(rule: &Rule, grid: &Grid, (down, right): Step) -> Option<Grid> {
    let cells: Vec<_> = places().filter(|&place| at(grid, place) == 'B').collect();
    let is_in_line =
        |&(row, column): &Step| (row - cells[0].0) * right == (column - cells[0].1) * down;
    (cells.iter().all(is_in_line) || !rule.words.contains(&"lengthwise")).then_some(())?;
    let mut next = grid.clone();
    for &cell in &cells {
        put(&mut next, cell, '.');
    }
    for (row, column) in cells {
        (at(&next, (row + down, column + right)) == '.').then_some(())?;
        put(&mut next, (row + down, column + right), 'B');
    }
    Some(next)
}

fn laid(sketch: &Sketch, rule: &Rule, grid: &Grid, (down, right): Step) -> Vec<Grid> {
    let mirrors: &[isize] = if rule.words.contains(&"mirrored") { &[1, -1] } else { &[1] };
    let longest = if rule.before[0].contains(&'~') { 4 } else { 0 };
    let mut found = Vec::new();
    for (run, &mirror) in (0..=longest).flat_map(|run| mirrors.iter().map(move |it| (run, it))) {
        let spelt = |row: &Vec<char>| {
            row.iter().collect::<String>().replace('~', &sketch.run.to_string().repeat(run))
        };
        let mut slots = Vec::new();
        for (row, (before, after)) in (0..).zip(rule.before.iter().zip(&rule.after)) {
            for (column, symbols) in (0..).zip(spelt(before).chars().zip(spelt(after).chars())) {
                let row = row * mirror;
                slots.push(((column * down + row * right, column * right - row * down), symbols));
            }
        }
        found.extend(places().filter_map(|corner| apply(sketch, &slots, grid, corner)));
    }
    found
}

fn apply(
    sketch: &Sketch,
    slots: &[(Step, (char, char))],
    grid: &Grid,
    corner: Step,
) -> Option<Grid> {
    let place = |(down, right): Step| (corner.0 + down, corner.1 + right);
    let fits = slots.iter().all(|&(step, (before, _))| match (before, at(grid, place(step))) {
        ('?', _) => true,
        ('a', held) => sketch.carried.contains(held),
        ('s', held) => sketch.stopper.contains(held),
        (symbol, held) => symbol == held,
    });
    let mut next = fits.then(|| grid.clone())?;
    for &(step, (_, after)) in slots.iter().filter(|(_, (before, after))| before != after) {
        let symbol = match after {
            '!' => {
                let mut order = sketch.cycle.chars().chain(sketch.cycle.chars().take(1));
                order.find(|&symbol| symbol == at(grid, place(step))).and_then(|_| order.next())
            }
            'a' | 's' => {
                let source = slots.iter().find(|(_, (earlier, _))| *earlier == after);
                source.map(|&(source, _)| at(grid, place(source)))
            }
            _ => Some(after),
        };
        if let Some(symbol) = symbol {
            put(&mut next, place(step), symbol);
        }
    }
    Some(next)
}
