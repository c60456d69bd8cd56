//! Finds the levels in a file of pictures.

use std::collections::HashSet;
use std::ops::Range;

use super::line::{self, Known, symbols};
use super::page::{Kind, Line, Page};
use crate::compile::convention::MINUS_ONE;
use crate::compile::layout::is_header;
use crate::diagnostic::{Spanned, wording};
use crate::formats::{Level, digits};

pub struct Pictures {
    /// The file with blanks for its comments and a program's words.
    pub cells: String,
    pub levels: Vec<Level>,
    /// All rows as one board, if they are digits with no title between them.
    pub whole: Option<Level>,
}

/// Some of a page's lines.
type Block = Range<usize>;

pub fn split(file: &Spanned<&str>, is_known: Known) -> Pictures {
    let page = Page::new(file.value, is_known);
    let blocks = joined(&page, &blocks(&page));
    let is_alone = blocks.len() == 1;
    let blocks: Vec<_> =
        blocks.into_iter().flat_map(|block| parted(&page, block, is_alone)).collect();
    let level = |block: &Block, above: Block, is_one_of_many| {
        let bytes = page.lines[block.start].bytes.start..page.lines[block.end - 1].bytes.end;
        Level {
            title: title(&page, file.value, above, is_one_of_many),
            span: file.span.part(bytes),
        }
    };
    let ends = std::iter::once(0).chain(blocks.iter().map(|block| block.end));
    let levels = blocks
        .iter()
        .zip(ends)
        .map(|(block, end)| level(block, end..block.start, blocks.len() > 1));
    let levels = levels.collect();
    let whole = whole(&page, &blocks).map(|block| level(&block, 0..block.start, false));
    Pictures { levels, whole, cells: page.cells }
}

/// The runs of lines that hold rows. Two closing brackets end one.
fn blocks(page: &Page) -> Vec<Block> {
    let (mut blocks, mut start, mut previous) = (Vec::new(), 0, ' ');
    for (at, line) in page.lines.iter().enumerate() {
        let mut is_closed = false;
        for c in page.text(line).chars().filter(|c| !c.is_whitespace() && *c != ',') {
            is_closed |= c == previous && "])}".contains(c);
            previous = c;
        }
        let is_inside = matches!(line.kind, Kind::Row | Kind::Frame);
        if is_closed || !is_inside {
            blocks.push(start..at + usize::from(is_inside));
            start = at + 1;
        }
    }
    blocks.push(start..page.lines.len());
    // The last word of a sentence below a labelled diagram is no level.
    let is_labelled =
        page.rows(0..page.lines.len()).any(|row| row.width > 2 && is_header(page.text(row)));
    let is_prose = |block: &Block| {
        is_labelled
            && block.len() == 1
            && block.start > 0
            && page.lines[block.start - 1].kind == Kind::Words
            && !is_header(page.text(&page.lines[block.start]))
    };
    blocks.retain(|block| page.rows(block.clone()).next().is_some() && !is_prose(block));
    blocks
}

/// Blank lines and comments part levels only if that leaves each with rows enough.
fn joined(page: &Page, blocks: &[Block]) -> Vec<Block> {
    let is_loosely_parted = |above: &Block, below: &Block| {
        let is_loose = |line: &Line| !matches!(line.kind, Kind::Words | Kind::Count);
        !page.text(&page.lines[above.end - 1]).ends_with("]]")
            && page.lines[above.end..below.start].iter().all(is_loose)
    };
    let join = |group: &[Block]| {
        let is_short = group.iter().any(|block| page.rows(block.clone()).count() < 3);
        let is_counted = count_above(page, &group[0]) == Some(group.len());
        let whole = group[0].start..group[group.len() - 1].end;
        if is_short && !is_counted { Vec::from([whole]) } else { group.to_vec() }
    };
    blocks.chunk_by(is_loosely_parted).flat_map(join).collect()
}

fn count_above(page: &Page, block: &Block) -> Option<usize> {
    let above = page.lines[..block.start].iter().rfind(|line| line.kind != Kind::Blank)?;
    match page.numbers(above).filter(|_| above.kind == Kind::Count)?[..] {
        [count] => Some(count),
        _ => None,
    }
}

/// The levels of a block: one, or one a line, or as many as a count above the only block says.
fn parted(page: &Page, block: Block, is_alone: bool) -> Vec<Block> {
    let rows: Vec<_> = block.clone().filter(|&at| page.lines[at].kind == Kind::Row).collect();
    let lines = || page.rows(block.clone());
    let is_level = |line: &Line| {
        let text = page.text(line).trim();
        let is_run =
            text.bytes().all(|c| c.is_ascii_digit()) && digits::is_level_length(line.width);
        is_run || line::game_id(text).is_some()
    };
    let used: HashSet<_> = lines().flat_map(|line| symbols(page.text(line))).collect();
    // A count that equals the rows is the board's height, unless they hold only dashes and pegs.
    let is_divisor = |&count: &usize| {
        rows.len().is_multiple_of(count)
            && (count < rows.len() || (used.len() <= 2 && used.contains(&'-')))
    };
    let height = match count_above(page, &block).filter(|_| is_alone).filter(is_divisor) {
        _ if lines().all(|line| line.width == rows.len()) => rows.len(),
        _ if lines().all(is_level) => 1,
        count => rows.len() / count.unwrap_or(1),
    };
    if height == rows.len() {
        return Vec::from([block]);
    }
    rows.chunks(height).map(|rows| rows[0]..rows[rows.len() - 1] + 1).collect()
}

fn whole(page: &Page, blocks: &[Block]) -> Option<Block> {
    let [first, .., last] = blocks else { return None };
    let is_digits = |line: &Line| {
        let text = page.text(line);
        line.width == 0
            || (line::is_digits(text)
                && symbols(text).all(|c| "012.".contains(c) || c == MINUS_ONE))
    };
    let is_counted = page.lines[..first.start].iter().any(|line| line.kind == Kind::Count);
    (!is_counted && page.lines[first.start..last.end].iter().all(is_digits))
        .then_some(first.start..last.end)
}

/// The first words above a level. In a collection: those of the nearest paragraph, or a comment.
fn title(page: &Page, file: &str, above: Block, is_one_of_many: bool) -> Option<String> {
    let lines = &page.lines[above];
    let is_words = |line: &&Line| line.kind == Kind::Words;
    let line = if is_one_of_many {
        let mut paragraphs = lines.rsplit(|line| line.kind == Kind::Blank);
        let words = paragraphs.find_map(|paragraph| paragraph.iter().find(is_words));
        words.or(lines.iter().rfind(|line| line.kind == Kind::Comment))?
    } else {
        lines.iter().find(is_words)?
    };
    let typed = &file[line.bytes.clone()];
    let text = match line.kind {
        Kind::Words => &typed[..page.text(line).trim_end().len()],
        _ => typed.trim_matches(['#', '/', '=', '-', '*', '`', ' ']),
    };
    let title = text.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
    (!title.is_empty()).then(|| wording::printable(&title.replace('\t', " ")))
}
