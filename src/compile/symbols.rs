//! The kinds of piece, and what each symbol stands for.

use super::outline::{Outline, Players};
use crate::diagnostic::wording::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Diagnostics, Span, Spanned};
use crate::model::{Form, Goal, Invalid, Kind, Legend, Piece, Position, Rule, Side, Term, limits};
use crate::syntax::{Declaration, Keyword, Word, words};

/// Which symbols need no legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Letters,
    /// `0`, `1` and `2` as well.
    Digits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Piece(Kind),
    Empty,
    NoCell,
}

pub struct Symbols {
    /// An author's pieces and then the peg, so that an unused peg can be dropped; or the stones.
    pub kinds: Vec<String>,
    /// The first symbol for a meaning is the one that is shown.
    table: Vec<(char, Meaning)>,
    pub dialect: Dialect,
    /// A declaration has an error, so an unknown symbol or name may be no new mistake.
    pub is_incomplete: bool,
    /// The unknown symbols that have been reported.
    pub reported: Vec<char>,
}

impl Symbols {
    pub fn new(outline: &Outline, dialect: Dialect, diagnostics: &mut Diagnostics) -> Self {
        let is_incomplete = outline.players.is_none()
            || outline.is_broken(Keyword::Legend)
            || outline.is_broken(Keyword::Piece);
        let mut symbols = Self {
            kinds: Vec::new(),
            table: Vec::new(),
            dialect,
            is_incomplete,
            reported: Vec::new(),
        };
        let mut faults = Vec::new();
        let mut declared = symbols.declare_pieces(outline, &mut faults);
        for entry in outline.legend.iter().take(limits::KINDS).filter(|_| outline.players.is_some())
        {
            match symbols.legend_meaning(entry, outline.pieces.len()) {
                Ok(meaning) => declared.push((entry, meaning)),
                Err(fault) => faults.push(fault),
            }
        }
        for (index, &(entry, meaning)) in declared.iter().enumerate() {
            faults.extend(check_declaration(entry, meaning, &declared[..index]).err());
            symbols.table.push((entry.symbol.value, meaning));
        }
        symbols.add_defaults();
        symbols.is_incomplete |= !faults.is_empty();
        for fault in faults {
            diagnostics.push(fault);
        }
        symbols
    }

    fn declare_pieces<'a>(
        &mut self,
        outline: &Outline<'a>,
        faults: &mut Vec<Diagnostic>,
    ) -> Vec<(&'a Declaration, Meaning)> {
        if outline.players == Some(Players::Two) {
            self.kinds = Side::BOTH.map(|side| side.name().to_owned()).into();
            return Vec::new();
        }
        if let Some(extra) = outline.pieces.get(limits::KINDS) {
            let error = Diagnostic::new(Code::Limit, Invalid::TooManyKinds.to_string());
            faults.push(
                error.at(extra.name.span, "one too many").help("let alike pieces be one kind"),
            );
        }
        let mut declared = Vec::new();
        for &piece in outline.pieces.iter().take(limits::KINDS) {
            faults.extend(check_name(&piece.name, "piece").err());
            declared.push((piece, Meaning::Piece(Kind::new(self.kinds.len()))));
            self.kinds.push(piece.name.value.clone());
        }
        self.kinds.push(Piece::PEG.to_owned());
        declared
    }

    fn legend_meaning(&self, entry: &Declaration, own: usize) -> Result<Meaning, Diagnostic> {
        let name = &entry.name;
        let kinds = self.kinds.iter().skip(own.min(limits::KINDS)).map(String::as_str);
        let known = kinds.chain(["empty", "none"]);
        match (name.value.as_str(), self.kind(&name.value)) {
            ("empty", _) => Ok(Meaning::Empty),
            ("none", _) => Ok(Meaning::NoCell),
            (_, Some(kind)) if kind.index() >= own => Ok(Meaning::Piece(kind)),
            (word, _) => {
                let all = wording::list(known.clone().map(quote), "and");
                let help =
                    format!("here a legend has {all}; a piece of your own is a `piece` line");
                let message = format!("{} has no place in this legend", quote(word));
                Err(Diagnostic::new(Code::UnknownPiece, message)
                    .at(name.span, "")
                    .help(wording::suggest(word, known, help)))
            }
        }
    }

    /// Adds the usual symbols, but for kinds that the legend names and symbols that are claimed.
    fn add_defaults(&mut self) {
        let piece = |name| self.kind(name).map(Meaning::Piece);
        let (peg, empty, none) = (piece(Piece::PEG), Some(Meaning::Empty), Some(Meaning::NoCell));
        let letters =
            [('o', peg), ('x', piece("black")), ('o', piece("white")), ('.', empty), ('-', none)];
        let digits = [('1', peg), ('0', empty), ('2', none)];
        let has_digits = self.dialect == Dialect::Digits;
        let declared = self.table.clone();
        for (symbol, meaning) in
            letters.into_iter().chain(digits.into_iter().filter(|_| has_digits))
        {
            // A legend for a level's digits leaves the letters as they are.
            let replaces =
                |other: char| !has_digits || other.is_ascii_digit() == symbol.is_ascii_digit();
            let is_lost = declared.iter().any(|&(other, its)| {
                other.eq_ignore_ascii_case(&symbol) || (Some(its) == meaning && replaces(other))
            });
            if let Some(meaning) = meaning.filter(|_| !is_lost) {
                self.table.extend([(symbol, meaning), (symbol.to_ascii_uppercase(), meaning)]);
            }
        }
    }

    pub fn meaning(&self, symbol: char) -> Option<Meaning> {
        let find = |wanted| self.table.iter().find(|&&(own, _)| own == wanted);
        find(symbol).or_else(|| find(words::plain(symbol))).map(|&(_, meaning)| meaning)
    }

    /// The symbol that is shown for a meaning, unless it has lost them all.
    pub fn symbol(&self, meaning: Meaning) -> Option<char> {
        let own = self.table.iter().filter(|&&(_, its)| its == meaning).map(|&(symbol, _)| symbol);
        own.min_by_key(|symbol| self.dialect == Dialect::Digits && symbol.is_ascii_digit())
    }

    /// The symbol that a file of this dialect would use for a meaning.
    pub fn typed_symbol(&self, meaning: Meaning) -> Option<char> {
        let digit =
            self.table.iter().find(|&&(symbol, its)| its == meaning && symbol.is_ascii_digit());
        digit.map(|&(symbol, _)| symbol).or_else(|| self.symbol(meaning))
    }

    /// The kind with this name, in the singular or the plural.
    pub fn kind(&self, word: &str) -> Option<Kind> {
        let is_plural = |plural: &str, singular: &str| {
            matches!(plural.strip_prefix(singular), Some("s" | "es"))
                || plural
                    .strip_suffix("ies")
                    .is_some_and(|stem| singular.strip_suffix('y') == Some(stem))
        };
        let find = |test: &dyn Fn(&str) -> bool| self.kinds.iter().position(|name| test(name));
        let found = find(&|name| name == word).or_else(|| find(&|name| is_plural(word, name)));
        found.or_else(|| find(&|name| is_plural(name, word))).map(Kind::new)
    }

    /// The same, with an error for a name that is not known.
    pub fn kind_or_report(&self, word: &Word, diagnostics: &mut Diagnostics) -> Option<Kind> {
        let kind = self.kind(&word.value);
        if kind.is_none() && !self.is_incomplete {
            let names = self.kinds.iter().map(String::as_str);
            let help =
                format!("this puzzle has {}", wording::list(names.clone().map(quote), "and"));
            let message = format!("there is no piece called {}", quote(&word.value));
            let singular = word.value.strip_suffix('s').unwrap_or(&word.value);
            let error = Diagnostic::new(Code::UnknownPiece, message).at(word.span, "");
            diagnostics.push(error.help(wording::suggest(singular, names, help)));
        }
        kind
    }

    pub fn peg(&self) -> Kind {
        Kind::new(self.kinds.len() - 1)
    }

    /// The pieces and the legend of the finished puzzle.
    pub fn in_use(&self, rules: &[Rule], goal: &Goal, start: &Position) -> (Vec<Piece>, Legend) {
        let mut spare = ".-ox*+_~".chars().chain('A'..='Z').filter(|&c| self.meaning(c).is_none());
        let mut symbol = |meaning| self.symbol(meaning).or_else(|| spare.next()).unwrap_or('□');
        let legend = Legend { empty: symbol(Meaning::Empty), none: symbol(Meaning::NoCell) };
        let count = self.kinds.len() - usize::from(!uses(rules, goal, start, self.peg()));
        let pieces = self.kinds[..count].iter().enumerate();
        let pieces =
            pieces.map(|(index, name)| Piece::new(name, symbol(Meaning::Piece(Kind::new(index)))));
        (pieces.collect(), legend)
    }
}

fn uses(rules: &[Rule], goal: &Goal, start: &Position, wanted: Kind) -> bool {
    let term = Term::Is(Some(wanted));
    let in_rule = |rule: &Rule| match &rule.form {
        Form::Own { pattern, .. } => {
            pattern.before.iter().chain(&pattern.after).any(|row| row.contains(&term))
        }
        _ => true,
    };
    goal.kinds().contains(Some(wanted))
        || matches!(goal, Goal::Picture(terms) if terms.contains(&term))
        || start.count(wanted) > 0
        || rules.iter().any(in_rule)
}

/// Checks the name that an author gives to a `piece` or a `move`.
pub fn check_name(name: &Word, role: &str) -> Result<(), Diagnostic> {
    let word = &name.value;
    let is_sound = word.starts_with(char::is_alphabetic)
        && word.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_');
    let (code, message, help) = if words::is_reserved(word) {
        let help = format!("give the {role} another name");
        (Code::Reserved, format!("{} is a word of the language", quote(word)), help)
    } else if !is_sound {
        let help = "a name starts with a letter, and goes on with letters, digits, `-` and `_`";
        (Code::BadName, format!("{} cannot be the name of a {role}", quote(word)), help.to_owned())
    } else {
        return Ok(());
    };
    Err(Diagnostic::new(code, message).at(name.span, "").help(help))
}

fn check_declaration(
    entry: &Declaration,
    meaning: Meaning,
    earlier: &[(&Declaration, Meaning)],
) -> Result<(), Diagnostic> {
    let Spanned { value: symbol, span } = entry.symbol;
    let name = &entry.name;
    let error = |code, message: &str, span: Span, help: &str| {
        Diagnostic::new(code, message).at(span, "").help(help)
    };
    let another = "choose another character";
    if words::plain(symbol) == '?' {
        return Err(error(Code::Reserved, "the symbol `?` is reserved", span, another));
    }
    if symbol.is_whitespace() {
        let help = "a blank is always no cell, or the gap between two; choose another character";
        return Err(error(Code::BadSymbol, "a blank cannot be a symbol", span, help));
    }
    if wording::is_control(symbol)
        || words::is_invisible(symbol)
        || "{}".contains(words::plain(symbol))
    {
        return Err(error(
            Code::BadSymbol,
            &format!("{} cannot be a symbol", quote(symbol)),
            span,
            another,
        ));
    }
    let same_kind = |&&(first, its): &&(&Declaration, Meaning)| {
        its == meaning || first.name.value == name.value
    };
    if let Some((first, _)) = earlier.iter().find(same_kind) {
        return Err(Diagnostic::new(
            Code::Duplicate,
            format!("{} is declared twice", quote(&name.value)),
        )
        .at(name.span, "again here")
        .at(first.name.span, "first here")
        .help("each kind has one name and one symbol"));
    }
    if let Some((first, _)) = earlier.iter().find(|(first, _)| first.symbol.value == symbol) {
        return Err(Diagnostic::new(
            Code::SymbolClash,
            format!("{} has two meanings", quote(symbol)),
        )
        .at(span, format!("here it is {}", quote(&name.value)))
        .at(first.symbol.span, format!("here it is {}", quote(&first.name.value)))
        .help(another));
    }
    Ok(())
}
