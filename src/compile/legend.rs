//! Reports symbols that mean nothing, with a guess at the `legend` that was meant.

use std::cmp::Reverse;

use super::Compiler;
use super::symbols::{Dialect, Meaning};
use crate::diagnostic::wording::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Spanned};
use crate::model::Kind;
use crate::syntax::words;

/// A picture with more unknown symbols than this is most likely no picture.
const MOST_REPORTED: usize = 8;

impl Compiler<'_> {
    /// Reports each new unknown symbol among `symbols`, and says whether all were known.
    pub(super) fn check_symbols(&mut self, symbols: &[Spanned<char>]) -> bool {
        let mut unknown: Vec<&Spanned<char>> = Vec::new();
        for symbol in symbols.iter().filter(|symbol| self.symbols.meaning(symbol.value).is_none()) {
            if unknown.len() < MOST_REPORTED
                && unknown.iter().all(|seen| seen.value != symbol.value)
            {
                unknown.push(symbol);
            }
        }
        if unknown.is_empty() || self.symbols.is_incomplete {
            return unknown.is_empty();
        }
        let legend = self.guess_legend(symbols, &unknown);
        let is_repeated = |one: &&Spanned<char>| {
            symbols.iter().filter(|other| other.value == one.value).count() > 1
        };
        // Symbols that are used throughout are one mistake, a missing legend. Others are a slip each.
        let at_once =
            if legend.is_some() && unknown.iter().any(is_repeated) { MOST_REPORTED } else { 1 };
        unknown.retain(|symbol| !self.symbols.reported.contains(&symbol.value));
        self.symbols.reported.extend(unknown.iter().map(|symbol| symbol.value));
        for group in unknown.chunks(at_once) {
            let error = self.unknown_symbols(group, legend.as_deref());
            self.diagnostics.push(error);
        }
        false
    }

    fn unknown_symbols(&self, group: &[&Spanned<char>], legend: Option<&str>) -> Diagnostic {
        let (Spanned { value: first, span }, known) = (group[0], self.known_symbols());
        let advice = match (words::plain(*first), legend) {
            ('?', _) => {
                let error = Diagnostic::new(Code::Reserved, "the symbol `?` is reserved");
                return error.at(*span, "").help(known);
            }
            ('0'..='9', _) if self.symbols.dialect == Dialect::Digits => {
                "other digits need a legend: --with 'legend peg \"1\", empty \"0\", none \"9\"'"
                    .to_owned()
            }
            ('…', _) => "an editor may have made this one of `...`".to_owned(),
            ('o' | 'O' | '.' | '-', _) => {
                "a `legend` or a `piece` took away its usual meaning".to_owned()
            }
            (_, Some(legend)) if self.outline.legend.is_empty() => {
                format!("for others, add a line such as `{legend}`")
            }
            (_, Some(legend)) => format!("did you mean `{legend}`?"),
            (_, None) => "`legend` or `piece` declares others".to_owned(),
        };
        let shown = group.iter().map(|symbol| match symbol.value {
            plain if plain.is_ascii_graphic() => quote(plain),
            other => format!("{} (U+{:04X})", quote(other), u32::from(other)),
        });
        let verb = if group.len() == 1 { "is not a symbol" } else { "are not symbols" };
        let message = format!("{} {verb} of this puzzle", wording::list(shown, "and"));
        Diagnostic::new(Code::UnknownSymbol, message)
            .at(*span, "")
            .help(format!("{known}; {advice}"))
    }

    fn meanings(&self) -> impl Iterator<Item = (&str, Meaning)> {
        let kinds = self.symbols.kinds.iter().enumerate();
        let pieces = kinds.map(|(index, name)| (name.as_str(), Meaning::Piece(Kind::new(index))));
        pieces.chain([("empty", Meaning::Empty), ("none", Meaning::NoCell)])
    }

    fn known_symbols(&self) -> String {
        let known = self.meanings().filter_map(|(name, meaning)| {
            let name = if meaning == Meaning::NoCell { "no cell" } else { name };
            Some(format!("`{}` ({})", self.symbols.typed_symbol(meaning)?, wording::clip(name, 32)))
        });
        format!("the symbols are {}", wording::list(known, "and"))
    }

    /// A legend that gives each unknown symbol a meaning that the picture lacks.
    fn guess_legend(&self, all: &[Spanned<char>], unknown: &[&Spanned<char>]) -> Option<String> {
        let count = |wanted: char| all.iter().filter(|symbol| symbol.value == wanted).count();
        let drawn = |meaning| {
            all.iter()
                .map(|symbol| symbol.value)
                .find(|&symbol| self.symbols.meaning(symbol) == Some(meaning))
        };
        let ends = [all.first()?.value, all.last()?.value];
        let declared = self.outline.legend.iter();
        let mut entries: Vec<_> =
            declared.map(|entry| (entry.name.value.as_str(), entry.symbol.value)).collect();
        let mut unknown: Vec<char> = unknown.iter().map(|symbol| symbol.value).collect();
        unknown.sort_by_key(|&symbol| Reverse(count(symbol)));
        for symbol in unknown {
            let is_free = |name: &str| entries.iter().all(|&(own, _)| own != name);
            let is_frame = symbol == '#'
                || (ends == [symbol; 2] && (4..all.len() / 2).contains(&count(symbol)));
            if symbol.eq_ignore_ascii_case(&'x') && self.symbols.kinds.len() == 1 && is_free("peg")
            {
                // Where crosses are pegs, rings are holes.
                let ring = drawn(Meaning::Piece(self.symbols.peg()));
                let hole = ring.filter(|_| drawn(Meaning::Empty).is_none() && is_free("empty"));
                entries.extend(hole.map(|ring| ("empty", ring)));
                entries.push(("peg", symbol));
            } else if is_frame && is_free("none") {
                entries.push(("none", symbol));
            } else {
                let is_lacking = |&(name, meaning): &(&str, Meaning)| {
                    name != "none" && is_free(name) && drawn(meaning).is_none()
                };
                let (name, _) =
                    self.meanings().find(is_lacking).filter(|_| self.outline.pieces.is_empty())?;
                entries.push((name, symbol));
            }
        }
        entries.sort_by_key(|&(name, _)| self.meanings().position(|(own, _)| own == name));
        let entries: Vec<_> =
            entries.iter().map(|(name, symbol)| format!("{name} \"{symbol}\"")).collect();
        Some(format!("legend {}", entries.join(", ")))
    }
}
