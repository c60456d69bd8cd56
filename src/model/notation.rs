//! Moves as text, in and out.

use std::ops::Range;

use super::{
    Board, Cell, Content, Game, Illegal, Move, Point, Position, Puzzle, Solitaire, Status, Step,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// `d2-d4`
    #[default]
    Cells,
    /// `[(2,4),(3,4)]`: the 1-based row and column of the moved peg and of the jumped one.
    Pairs,
    /// `5-17`
    Numbers,
}

/// The first move of a list that could not be played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadMove {
    /// Counts single jumps, or stones, from 1.
    pub number: usize,
    /// The bytes of the text that hold it.
    pub span: Range<usize>,
    /// The text is no move in any notation, as opposed to a move that is illegal here.
    pub unreadable: bool,
    pub reason: String,
}

enum Fault {
    Unreadable(String),
    Illegal(String),
}

impl Puzzle {
    pub fn move_text(&self, played: Move, notation: Notation) -> String {
        let board = self.board();
        let (step, game) = match (played, self.game()) {
            (Move::Step(step), Game::Solitaire(game)) => (step, game),
            (Move::Stone(cell) | Move::Step(Step { from: cell, .. }), _) => {
                return board.name(cell);
            }
        };
        let name = |cell| cell_text(board, cell, notation);
        let pair =
            |cell| format!("({},{})", board.point(cell).row + 1, board.point(cell).column + 1);
        match (&game.rules()[step.rule].name, board.neighbour(step.from, step.direction)) {
            (Some(rule), _) => format!("{rule}:{}-{}", name(step.from), name(step.to)),
            (None, Some(over)) if notation == Notation::Pairs => {
                format!("[{},{}]", pair(step.from), pair(over))
            }
            (None, _) => format!("{}-{}", name(step.from), name(step.to)),
        }
    }

    /// Each single move in [`Notation::Cells`].
    pub fn move_texts(&self, moves: &[Move]) -> Vec<String> {
        moves.iter().map(|&played| self.move_text(played, Notation::Cells)).collect()
    }

    /// One of [`Self::turns`], with its jumps run together: `d2-d4-f4`.
    pub fn turn_text(&self, turn: &[Move], notation: Notation) -> String {
        let parts = turn.iter().enumerate().map(|(index, &played)| match played {
            Move::Step(step) if index > 0 && notation != Notation::Pairs => {
                format!("-{}", cell_text(self.board(), step.to, notation))
            }
            _ => self.move_text(played, notation),
        });
        parts.collect()
    }

    pub fn turn_texts(&self, moves: &[Move], notation: Notation) -> Vec<String> {
        self.turns(moves).map(|turn| self.turn_text(turn, notation)).collect()
    }

    /// Plays a list of moves in any notation. After a bad move, those before it stay played.
    pub fn play_text(&self, position: &mut Position, text: &str) -> Result<Vec<Move>, BadMove> {
        let mut moves = Vec::new();
        let mut status = Status::Ongoing;
        if let Game::Line(game) = self.game() {
            status = game.status(self.board(), position);
        }
        for span in words(text, matches!(self.game(), Game::Line(_))) {
            let word = &text[span.clone()];
            let outcome = match self.game() {
                Game::Solitaire(game) => self.play_steps(game, position, word, &mut moves),
                Game::Line(game) => self.stone_cell(word).and_then(|cell| {
                    let placed = match status {
                        Status::Ongoing => game.place(self.board(), position, cell),
                        _ => Err(Illegal::GameOver),
                    };
                    status = placed.map_err(|why| Fault::Illegal(self.explain(why)))?;
                    moves.push(Move::Stone(cell));
                    Ok(())
                }),
            };
            if let Err(fault) = outcome {
                let unreadable = matches!(fault, Fault::Unreadable(_));
                let (Fault::Unreadable(reason) | Fault::Illegal(reason)) = fault;
                return Err(BadMove { number: moves.len() + 1, span, unreadable, reason });
            }
        }
        Ok(moves)
    }

    /// Why a move is illegal, in the author's words.
    pub fn explain(&self, illegal: Illegal) -> String {
        let describe = |content: Content| match content {
            Some(kind) => with_article(&self.piece(kind).name),
            None => "nothing".to_owned(),
        };
        let name = |cell| self.board().name(cell);
        match illegal {
            Illegal::Mismatch { cell, needs: None, holds } => {
                format!("{} must be empty, but holds {}", name(cell), describe(holds))
            }
            Illegal::Mismatch { cell, needs, holds: None } => {
                format!("{} must hold {}, but is empty", name(cell), describe(needs))
            }
            Illegal::Mismatch { cell, needs, holds } => {
                format!(
                    "{} must hold {}, but holds {}",
                    name(cell),
                    describe(needs),
                    describe(holds)
                )
            }
            Illegal::Occupied(cell) => format!("{} already holds a stone", name(cell)),
            Illegal::GameOver => "the game is already over".to_owned(),
            Illegal::OtherGame => "it is a move of another game".to_owned(),
        }
    }

    fn stone_cell(&self, word: &str) -> Result<Cell, Fault> {
        self.board().cell_named(word).ok_or_else(|| {
            if is_cell_name(word) {
                Fault::Illegal(format!("{} is not on this board", clip(word)))
            } else {
                Fault::Unreadable(format!("`{}` is not a cell such as h8", clip(word)))
            }
        })
    }

    /// Plays one word: a pair, a named move, or a chain of jumps.
    fn play_steps(
        &self,
        game: &Solitaire,
        position: &mut Position,
        word: &str,
        moves: &mut Vec<Move>,
    ) -> Result<(), Fault> {
        let (name, cells) = if word.starts_with('[') {
            (None, pair_cells(self.board(), word)?)
        } else {
            chain_cells(self.board(), word)?
        };
        for ends in cells.windows(2) {
            let step = self.choose_step(game, position, name, ends[0], ends[1])?;
            game.play(self.board(), position, step)
                .map_err(|why| Fault::Illegal(self.explain(why)))?;
            moves.push(Move::Step(step));
        }
        Ok(())
    }

    /// The step that is meant: a legal one if there is one, else the nearest miss.
    fn choose_step(
        &self,
        game: &Solitaire,
        position: &Position,
        name: Option<&str>,
        from: Cell,
        to: Cell,
    ) -> Result<Step, Fault> {
        let board = self.board();
        let mut fitting = Vec::new();
        let mut name_is_known = false;
        for (index, rule) in game.rules().iter().enumerate() {
            let own = rule.name.as_deref().unwrap_or("jump-capture");
            if name.is_none_or(|name| name.to_lowercase() == own.to_lowercase()) {
                name_is_known = true;
                let laid =
                    rule.directions.iter().filter_map(|&way| game.lay(board, index, from, way));
                fitting.extend(laid.filter(|step| step.to == to));
            }
        }
        let ends = || format!("{}-{}", board.name(from), board.name(to));
        if !name_is_known {
            return Err(Fault::Illegal(format!("no move is named `{}`", clip(name.unwrap_or("")))));
        }
        let is_legal = |step: &Step| game.check(board, position, *step).is_ok();
        let mut legal = fitting.iter().copied().filter(is_legal);
        let Some(first) = legal.clone().find(|&step| game.is_jump(step)).or_else(|| legal.next())
        else {
            let matches = |step: &Step| {
                game.changes(board, *step).filter(|c| position[c.cell] == c.before).count()
            };
            return fitting.into_iter().rev().max_by_key(matches).ok_or_else(|| {
                Fault::Illegal(format!(
                    "no move goes from {} to {}",
                    board.name(from),
                    board.name(to)
                ))
            });
        };
        let step = game.usual_form(first);
        if !game.is_jump(first) && legal.any(|other| game.usual_form(other) != step) {
            let example = self.move_text(Move::Step(first), Notation::Cells);
            return Err(Fault::Illegal(format!(
                "{} fits several moves: name one, as in {example}",
                ends()
            )));
        }
        Ok(step)
    }
}

fn cell_text(board: &Board, cell: Cell, notation: Notation) -> String {
    match notation {
        Notation::Numbers => board.hole_number(cell).to_string(),
        Notation::Cells | Notation::Pairs => board.name(cell),
    }
}

/// Splits at blanks and commas, around `[…]`, and between stones that run together.
fn words(text: &str, stones: bool) -> impl Iterator<Item = Range<usize>> {
    let separates = |c: char| c.is_whitespace() || c == ',';
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(|c| !separates(c))?;
        let rest = &text[start..];
        let mut previous = ' ';
        let length = if rest.starts_with('[') {
            rest.find(']').map(|close| close + 1)
        } else {
            rest.find(|c: char| {
                let next_stone = stones && previous.is_ascii_digit() && c.is_ascii_alphabetic();
                previous = c;
                separates(c) || c == '[' || next_stone
            })
        };
        end = start + length.unwrap_or(rest.len());
        Some(start..end)
    })
}

/// The rule's name, if given, and the cells of `hop:c1-e1`, `d2-d4-f4` or `5-17`.
fn chain_cells<'a>(board: &Board, word: &'a str) -> Result<(Option<&'a str>, Vec<Cell>), Fault> {
    let (name, chain) =
        word.split_once(':').map_or((None, word), |(name, chain)| (Some(name), chain));
    let is_hole = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    if !chain.contains('-') || !chain.split('-').all(|part| is_hole(part) || is_cell_name(part)) {
        return Err(Fault::Unreadable(format!("`{}` is not a move such as d2-d4", clip(word))));
    }
    let cells = chain.split('-').map(|part| {
        let missing = || Fault::Illegal(format!("{} is not on this board", clip(part)));
        board.cell_or_hole(part).ok_or_else(missing)
    });
    Ok((name, cells.collect::<Result<_, _>>()?))
}

/// Where the jump `[(2,4),(3,4)]` starts and lands.
fn pair_cells(board: &Board, word: &str) -> Result<Vec<Cell>, Fault> {
    let tight: String = word.chars().filter(|c| !c.is_whitespace()).collect();
    let place = |text: &str| {
        let (row, column) = text.split_once(',')?;
        Some((i32::from(row.parse::<u16>().ok()?), i32::from(column.parse::<u16>().ok()?)))
    };
    let inner = tight.strip_prefix("[(").and_then(|rest| rest.strip_suffix(")]"));
    let places = inner.and_then(|inner| inner.split_once("),("));
    let Some((from, over)) = places.and_then(|(from, over)| Some((place(from)?, place(over)?)))
    else {
        return Err(Fault::Unreadable(format!(
            "`{}` is not a pair such as [(2,4),(3,4)]",
            clip(word)
        )));
    };
    if from.0.abs_diff(over.0).max(from.1.abs_diff(over.1)) != 1 {
        return Err(Fault::Illegal(format!(
            "({},{}) is not next to ({},{})",
            over.0, over.1, from.0, from.1
        )));
    }
    let cell = |(row, column): (i32, i32)| {
        let index = |number: i32| usize::try_from(number - 1).ok();
        let point = index(row).zip(index(column)).map(|(row, column)| Point { row, column });
        let missing = || Fault::Illegal(format!("({row},{column}) is not on this board"));
        point.and_then(|point| board.cell_at(point)).ok_or_else(missing)
    };
    Ok(vec![cell(from)?, cell((2 * over.0 - from.0, 2 * over.1 - from.1))?])
}

fn is_cell_name(text: &str) -> bool {
    let digits = text.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    (1..text.len()).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn with_article(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {noun}")
}

/// The start of a user's word, safe to print.
fn clip(word: &str) -> String {
    const SHOWN: usize = 24;
    let shown = word.chars().take(SHOWN).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    shown.chain(word.chars().nth(SHOWN).map(|_| '…')).collect()
}
