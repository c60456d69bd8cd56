//! Reports symbols that mean nothing.

use super::Compiler;
use super::symbols::Meaning;
use crate::diagnostic::wording::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Spanned};
use crate::model::Kind;
use crate::syntax::words;

/// A picture with more unknown symbols than this is most likely no picture.
const MAX_REPORTED: usize = 8;

impl Compiler<'_> {
    /// Reports each new unknown symbol among `symbols`, and says whether all were known.
    /// `advice` says how to declare one.
    pub(super) fn check_symbols(&mut self, symbols: &[Spanned<char>], advice: &str) -> bool {
        let mut unknown: Vec<&Spanned<char>> = Vec::new();
        for symbol in symbols.iter().filter(|symbol| self.symbols.meaning(symbol.value).is_none()) {
            if unknown.len() < MAX_REPORTED && unknown.iter().all(|seen| seen.value != symbol.value)
            {
                unknown.push(symbol);
            }
        }
        if unknown.is_empty() || self.symbols.is_incomplete {
            return unknown.is_empty();
        }
        let is_repeated = |one: &&Spanned<char>| {
            symbols.iter().filter(|other| other.value == one.value).count() > 1
        };
        // Symbols that are used throughout are one mistake, a missing legend. Others are a slip each.
        let at_once = if unknown.iter().any(is_repeated) { MAX_REPORTED } else { 1 };
        unknown.retain(|symbol| !self.symbols.reported.contains(&symbol.value));
        self.symbols.reported.extend(unknown.iter().map(|symbol| symbol.value));
        for group in unknown.chunks(at_once) {
            let error = self.unknown_symbols(group, advice);
            self.diagnostics.push(error);
        }
        false
    }

    fn unknown_symbols(&self, group: &[&Spanned<char>], advice: &str) -> Diagnostic {
        let (Spanned { value: first, span }, known) = (group[0], self.known_symbols());
        let advice = match words::plain(*first) {
            '…' => "an editor may have made this one of `...`",
            'o' | 'O' | '.' | '-' => "a `legend` or a `piece` took away its usual meaning",
            _ if self.outline.pieces.iter().any(|family| is_range(&family.symbols.value)) => {
                "a family has no ranges: write each of its symbols"
            }
            _ => advice,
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
}

/// Such as `1-9`.
fn is_range(symbols: &[char]) -> bool {
    symbols.windows(3).any(|three| three[1] == '-' && three[0] < three[2])
}
