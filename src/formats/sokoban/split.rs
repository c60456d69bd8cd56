//! Finds the levels of a Sokoban collection among its notes, and their titles.

use super::{BOXES, FLOORS, MEN, is_symbol};
use crate::diagnostic::wording::printable;
use crate::diagnostic::{Span, Spanned};
use crate::formats::Level;
use crate::syntax::words;

/// A row starts with a wall or a box that is home. It may have a slip, for the reader to report.
fn is_row(line: &str) -> bool {
    let is_margin = |c: char| FLOORS.contains(words::plain(c)) || "0123456789()|\t".contains(c);
    let cells = line.trim_matches(is_margin);
    match cells.matches(|c| !is_symbol(c)).count() {
        // `# 12` is a comment, and `B` a title.
        0 if cells == "#" => {
            !line.contains("# ") || !line.trim_end().ends_with(|c: char| c.is_ascii_digit())
        }
        0 => cells.starts_with(['#', '*']) || (cells.starts_with('B') && cells.len() > 2),
        slips => slips <= 2 && cells.starts_with('#') && cells.ends_with('#'),
    }
}

/// Whether some rows have a man, a box, and a wall above them.
pub fn is_shown_by(text: &str) -> bool {
    split(&Span::default().holding(text)).iter().any(|level| {
        let rows = &text[level.span.start..level.span.end];
        let has = |set: &str| rows.contains(|c| set.contains(c));
        let top = rows.split(['\n', '|']).next().unwrap_or_default();
        let is_walled =
            top.contains('#') && !top.contains(['*', '.', '@', '+']) && top.len() < rows.len();
        has(MEN)
            && has(BOXES)
            && (is_walled || has("$"))
            && rows.chars().all(|c| c == '\n' || is_symbol(c))
    })
}

/// The levels, each with its `Title:` or else the last line of words above it.
pub fn split(file: &Spanned<&str>) -> Vec<Level> {
    let mut levels: Vec<Level> = Vec::new();
    // The `Title:` before each level, and that after the last.
    let mut titles = vec![None];
    let (mut caption, mut follows_row) = (None, false);
    let mut lines = file.lines();
    while let Some(line) = lines.next() {
        let is_row = is_row(line.value);
        let text = line.value.trim().trim_start_matches([';', '#', ' ']);
        let (key, value) = text.split_once(':').unwrap_or(("", text));
        let clean = |text: &str| {
            Some(printable(&text.trim().replace('\t', " "))).filter(|text| !text.is_empty())
        };
        match (levels.last_mut(), words::fold(key).trim()) {
            (Some(level), _) if is_row && follows_row => level.span = level.span.to(line.span),
            _ if is_row => {
                levels.push(Level { title: caption.take(), span: line.span });
                titles.push(None);
            }
            (_, "title") => titles[levels.len()] = clean(value),
            (_, "comment") if value.trim().is_empty() => {
                let rest = &file.value[line.span.end - file.span.start..];
                lines.by_ref().take(comment_lines(rest)).for_each(drop);
            }
            (_, key) if key.is_empty() || key.contains(|c: char| c.is_ascii_digit()) => {
                let is_solution =
                    text.len() > 8 && text.chars().all(|c| "lurdLURD0123456789()".contains(c));
                caption = clean(text).filter(|_| !is_solution).or(caption);
            }
            _ => {}
        }
        follows_row = is_row;
    }
    // A title follows its level, unless the first level has one above and the last has none below.
    let are_above = titles[0].is_some() && titles[levels.len()].is_none();
    for (level, title) in levels.iter_mut().zip(titles.into_iter().skip(usize::from(!are_above))) {
        level.title = title.or(level.title.take());
    }
    levels
}

/// How many lines a `Comment:` goes on for, which is none without a `Comment-End:`.
fn comment_lines(rest: &str) -> usize {
    let lines =
        rest.lines().map(|line| line.trim().get(..8).unwrap_or_default().to_ascii_lowercase());
    let next = lines.enumerate().find(|(_, start)| start.starts_with("comment"));
    next.filter(|(_, start)| start.ends_with(['-', '_'])).map_or(0, |(count, _)| count)
}
