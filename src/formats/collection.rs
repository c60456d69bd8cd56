//! From the levels of an input to puzzles.

use super::file::File;
use super::{Input, Level, Loaded, Read, slips, text};
use crate::compile::{self, Dialect, Key, Playing};
use crate::diagnostic::wording::{self, counted};
use crate::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::model::{Grid, Status};
use crate::syntax::{self, Keyword, Layout, Statement};

/// The statements that say where a game stands, as opposed to its rules.
const POSITION: [Keyword; 4] = [Keyword::Board, Keyword::Start, Keyword::Turn, Keyword::Played];

/// The faults that a `legend` may cure.
const ABOUT_SYMBOLS: [Code; 6] = [
    Code::UnknownSymbol,
    Code::NoPieces,
    Code::AlreadySolved,
    Code::NoMove,
    Code::SwappedDigits,
    Code::AmbiguousSymbols,
];

/// An input that is parted into its levels, each of which can be read alone.
pub struct Collection {
    /// The file with the levels: the start if there is one, else the puzzle.
    file: File,
    /// The puzzle for which `file` has the start.
    rules: Option<Read>,
    with: Vec<Statement>,
    playing: Playing,
    /// The texts, and what is wrong with those that all levels share.
    diagnostics: Diagnostics,
}

/// One try at a level.
struct Attempt {
    outcome: Result<Loaded, Diagnostics>,
    /// The picture of its start, and what the puzzle makes of its symbols.
    picture: Option<(Key, Layout, Grid)>,
}

impl Collection {
    pub fn open(input: Input) -> Result<Self, Diagnostics> {
        let mut diagnostics = Diagnostics::default();
        let file = File::open(input.name, input.bytes, &mut diagnostics)?;
        let with = replacements(input.with, &mut diagnostics);
        let mut file = file.split(&Key::new(&with, Dialect::Letters));
        let mut rules = None;
        if let Some((name, bytes)) = input.start {
            let level = file.whole.as_ref().unwrap_or(&file.levels[0]);
            let Some(mut read) = file.read(level, &with, None, &mut diagnostics) else {
                return Err(diagnostics);
            };
            read.statements.retain(|statement| !POSITION.contains(&statement.keyword));
            let key = Key::new(&replaced(&read.statements, &with), read.dialect);
            file = File::open(name, bytes, &mut diagnostics)?.for_start().split(&key);
            (file.whole, rules) = (None, Some(read));
        }
        let after = input.after.map(|moves| {
            let moves = moves.replace('\r', "\n");
            diagnostics.add_source("--after", &moves).holding(moves)
        });
        let playing = Playing { ply: input.ply, after, xy: input.xy, may_cut_last: false };
        Ok(Self { file, rules, with, playing, diagnostics })
    }

    pub fn levels(&self) -> &[Level] {
        &self.file.levels
    }

    /// The level with this number, from 1. With none, the first and a warning if there are more.
    pub fn read(&self, number: Option<usize>) -> Result<Loaded, Diagnostics> {
        let Some(number) = number else {
            let whole = self.file.whole.as_ref().and_then(|whole| self.load(whole).ok());
            let warning = self.file.several(whole.is_some());
            let mut outcome = whole.map_or_else(|| self.load(&self.levels()[0]), Ok);
            diagnostics_of(&mut outcome).extend(warning);
            return outcome;
        };
        let level = self.levels().get(number.wrapping_sub(1)).ok_or_else(|| {
            let help =
                format!("this file has {}, counted from 1", counted(self.levels().len(), "level"));
            let mut diagnostics = self.diagnostics.clone();
            diagnostics.push(
                Diagnostic::new(Code::NoSuchLevel, format!("there is no level {number}"))
                    .help(help),
            );
            diagnostics
        })?;
        self.load(level)
    }

    fn load(&self, level: &Level) -> Result<Loaded, Diagnostics> {
        let Attempt { mut outcome, picture } =
            self.attempt(level, &self.with, &self.playing, self.diagnostics.clone());
        if let Ok(loaded) = &mut outcome {
            loaded.warnings.extend(self.recoloured(level, loaded));
        }
        if let Some((key, layout, grid)) = picture
            && let Some(fault) = diagnostics_of(&mut outcome).find_mut(&ABOUT_SYMBOLS)
        {
            let legends = key.legends(&layout, grid, &|legend| self.is_sane_with(level, legend));
            let has_own_text = self.rules.is_none() && self.file.has_statements();
            let lines = legends.iter().map(|legend| {
                if has_own_text { format!("`{legend}`") } else { format!("--with '{legend}'") }
            });
            if let Some(help) = fault.help.as_mut().filter(|_| !legends.is_empty()) {
                let lines = wording::printable(&wording::list(lines, "or"));
                *help = format!("{help}; to say what the symbols mean, add {lines}");
            }
        }
        outcome
    }

    fn attempt(
        &self,
        level: &Level,
        with: &[Statement],
        playing: &Playing,
        mut diagnostics: Diagnostics,
    ) -> Attempt {
        let Some(mut read) = self.statements(level, with, &mut diagnostics) else {
            return Attempt { outcome: Err(diagnostics), picture: None };
        };
        // What an author expects of a puzzle says nothing of a changed one.
        if self.rules.is_some()
            || playing.after.is_some()
            || playing.ply.is_some()
            || with.iter().any(|statement| statement.keyword != Keyword::Puzzle)
        {
            read.statements.retain(|statement| statement.keyword != Keyword::Expect);
        }
        let statements = replaced(&read.statements, with);
        let playing = Playing { may_cut_last: read.may_cut_last, ..playing.clone() };
        let compiled = compile::compile(&statements, read.dialect, &playing, &mut diagnostics);
        if let Some((puzzle, spans)) = &compiled {
            diagnostics.extend(slips::find(puzzle, &statements, spans));
        }
        let picture = diagnostics.find_mut(&ABOUT_SYMBOLS).and_then(|_| {
            let key = Key::new(&statements, read.dialect);
            let (layout, grid) = read.picture.or_else(|| key.start_picture(&statements))?;
            Some((key, layout, grid))
        });
        let outcome = match compiled {
            Some((puzzle, spans)) => Ok(Loaded {
                puzzle,
                warnings: diagnostics,
                spans,
                note: read.note,
                extras: read.extras,
            }),
            None => Err(diagnostics),
        };
        Attempt { outcome, picture }
    }

    /// A level's statements, joined to the rules if it is only the start.
    fn statements(
        &self,
        level: &Level,
        with: &[Statement],
        diagnostics: &mut Diagnostics,
    ) -> Option<Read> {
        let Some(rules) = &self.rules else {
            return self.file.read(level, with, None, diagnostics);
        };
        let key = Key::new(&replaced(&rules.statements, with), rules.dialect);
        let mut read = self.file.read(level, with, Some(&key), diagnostics)?;
        read.statements.retain(|statement| match statement.keyword {
            Keyword::Puzzle | Keyword::Origin | Keyword::Legend => true,
            Keyword::Goal => self.file.has_targets(),
            keyword => POSITION.contains(&keyword),
        });
        let statements = replaced(&rules.statements, &read.statements);
        Some(Read { statements, dialect: rules.dialect, ..read })
    }

    /// Whether the level with this `legend` is a puzzle in which there is something to do.
    fn is_sane_with(&self, level: &Level, legend: &str) -> bool {
        let mut diagnostics = self.diagnostics.clone();
        let with = replaced(&self.with, &replacements(&[legend.to_owned()], &mut diagnostics));
        let outcome = self.attempt(level, &with, &self.playing, diagnostics).outcome;
        outcome.is_ok_and(|Loaded { puzzle, .. }| {
            puzzle.status(&puzzle.setup().start) == Status::Ongoing
        })
    }

    /// `turn` says who made the first played move, which is seldom what `--with` is meant to change.
    fn recoloured(&self, level: &Level, loaded: &Loaded) -> Option<Diagnostic> {
        let (turns, others): (Vec<_>, Vec<_>) =
            self.with.iter().cloned().partition(|statement| statement.keyword == Keyword::Turn);
        let span = turns.first()?.span;
        let playing = Playing { after: None, ..self.playing.clone() };
        let own = self.attempt(level, &others, &playing, self.diagnostics.clone()).outcome.ok()?;
        let own = own.puzzle.setup();
        let first = loaded.puzzle.setup().start.turn;
        let warning = Diagnostic::new(
            Code::Recoloured,
            "this `turn` changes the colour of every played move",
        )
        .at(span, format!("{} now makes the first of them", first.name()))
        .help(
            "to change only who moves next, give the stones as `start black …` and `start white …`",
        );
        (!own.played.is_empty() && own.start.turn != first).then_some(warning)
    }
}

fn diagnostics_of(outcome: &mut Result<Loaded, Diagnostics>) -> &mut Diagnostics {
    match outcome {
        Ok(loaded) => &mut loaded.warnings,
        Err(errors) => errors,
    }
}

/// `statements`, with those of `with` in place of their own of the same keywords.
fn replaced(statements: &[Statement], with: &[Statement]) -> Vec<Statement> {
    let mut changed: Vec<_> = with.iter().map(|statement| statement.keyword).collect();
    changed.dedup();
    let kept = statements.iter().filter(|statement| !changed.contains(&statement.keyword));
    kept.chain(with).cloned().collect()
}

fn replacements(with: &[String], diagnostics: &mut Diagnostics) -> Vec<Statement> {
    let mut statements = Vec::new();
    for text in with {
        let text = text::unify_line_ends(text);
        let text = diagnostics.add_source("--with", &text).holding(text.as_str());
        let parsed = syntax::parse(&text, &[], diagnostics);
        if parsed.is_empty() && !diagnostics.has_errors() {
            let error = Diagnostic::new(Code::Incomplete, "this `--with` holds no statement");
            diagnostics.push(error.at(text.span, "").help("write it like --with \"goal one peg\""));
        }
        statements.extend(parsed);
    }
    statements
}
