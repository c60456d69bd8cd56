//! The notes beside the board.

use ratatui::layout::Size;
use ratatui::style::Stylize;
use ratatui::text::Line;

use super::Session;
use super::message::subject;

/// The forbidden cells that are named. The board marks them all.
const MAX_FORBIDDEN: usize = 4;

/// The goal, the bans, as many of the latest moves as fit, and the rules if there is room.
pub fn notes(session: &Session, room: Size) -> Vec<Line<'static>> {
    let (description, now) = (&session.description, session.now());
    let paragraph = |text: &str| -> Vec<_> {
        let options = textwrap::Options::new(room.width.into());
        let lines =
            textwrap::wrap(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation));
        lines.into_iter().map(|line| Line::from(line.into_owned())).collect()
    };
    let heading = |text: String| [Line::default(), Line::from(text.bold())];
    let mut lines = vec![Line::from("Goal".bold())];
    match &description.goal_picture {
        Some(picture) => lines.extend(picture.lines().map(|line| Line::from(line.to_owned()))),
        None => lines.extend(paragraph(&description.goal)),
    }
    if !description.bans.is_empty() {
        lines.extend(heading("Bans".to_owned()));
        for (side, bans) in &description.bans {
            lines.extend(paragraph(&format!("{}: {}", subject(*side), bans.join(", "))));
        }
        let forbidden = now.evaluation.forbidden.iter().zip(&now.evaluation.bans);
        let named = forbidden.map(|(cell, ban)| Line::from(format!("× {cell} {}", ban.name)));
        lines.extend(named.take(MAX_FORBIDDEN));
    }
    if !now.turns.is_empty() {
        let count = now.puzzle.move_count();
        lines.extend(heading(format!("{count} move{}", if count == 1 { "" } else { "s" })));
        let record = paragraph(&now.turns.join(" "));
        let hidden = (lines.len() + record.len()).saturating_sub(room.height.into());
        lines.extend(record.into_iter().skip(hidden));
    }
    let moves = description.rules.iter().skip(1).take_while(|&rule| *rule != description.goal);
    let moves: Vec<_> = moves.flat_map(|rule| paragraph(rule)).collect();
    if now.turns.is_empty() && lines.len() + 2 + moves.len() <= room.height.into() {
        lines.extend(heading("Moves".to_owned()).into_iter().chain(moves));
    }
    lines
}
