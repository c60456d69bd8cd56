//! Reports symbols that mean nothing, with a guess at the `legend` that was meant.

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
        for symbol in unknown {
            if !self.symbols.reported.contains(&symbol.value) {
                self.symbols.reported.push(symbol.value);
                let error = self.unknown_symbol(symbol, legend.as_deref());
                self.diagnostics.push(error);
            }
        }
        false
    }

    fn unknown_symbol(&self, symbol: &Spanned<char>, legend: Option<&str>) -> Diagnostic {
        let shown = if symbol.value.is_ascii_graphic() {
            quote(symbol.value)
        } else {
            format!("{} (U+{:04X})", quote(symbol.value), u32::from(symbol.value))
        };
        if words::plain(symbol.value) == '?' {
            return Diagnostic::new(Code::Reserved, "the symbol `?` is reserved")
                .at(symbol.span, "")
                .help(format!("say what stands there: {}", self.known_symbols()));
        }
        let help = match (self.symbols.dialect, legend) {
            (Dialect::Digits, _) => "0 is empty, 1 a peg and 2 no cell; for other digits add \
                --with 'legend peg \"1\", empty \"0\", none \"9\"'"
                .to_owned(),
            _ if symbol.value == '…' => {
                "an editor may have made it of three dots: write `...`".to_owned()
            }
            (_, Some(legend)) if self.outline.legend.is_empty() => {
                format!(
                    "{}; for other symbols, add a line such as `{legend}`",
                    self.known_symbols()
                )
            }
            (_, Some(legend)) => format!("{}; did you mean `{legend}`?", self.known_symbols()),
            (_, None) => format!("{}; `legend` or `piece` declares others", self.known_symbols()),
        };
        Diagnostic::new(Code::UnknownSymbol, format!("{shown} is not a symbol of this puzzle"))
            .at(symbol.span, "")
            .help(help)
    }

    fn meanings(&self) -> impl Iterator<Item = (&str, Meaning)> {
        let kinds = self.symbols.kinds.iter().enumerate();
        let pieces = kinds.map(|(index, name)| (name.as_str(), Meaning::Piece(Kind::new(index))));
        pieces.chain([("empty", Meaning::Empty), ("none", Meaning::NoCell)])
    }

    fn known_symbols(&self) -> String {
        let known = self.meanings().filter_map(|(name, meaning)| {
            let name = if meaning == Meaning::NoCell { "no cell" } else { name };
            Some(format!("`{}` ({})", self.symbols.symbol(meaning)?, wording::clip(name, 32)))
        });
        format!("the symbols are {}", wording::list(known, "and"))
    }

    /// A legend that gives each unknown symbol a meaning that the picture lacks.
    fn guess_legend(&self, all: &[Spanned<char>], unknown: &[&Spanned<char>]) -> Option<String> {
        let count = |wanted: char| all.iter().filter(|symbol| symbol.value == wanted).count();
        let drawn =
            |meaning| all.iter().find(|symbol| self.symbols.meaning(symbol.value) == Some(meaning));
        let declared = self.outline.legend.iter();
        let mut entries: Vec<_> =
            declared.map(|entry| (entry.name.value.as_str(), entry.symbol.value)).collect();
        let mut unknown: Vec<char> = unknown.iter().map(|symbol| symbol.value).collect();
        unknown.sort_by_key(|&symbol| std::cmp::Reverse(count(symbol)));
        let is_corner =
            |symbol| [all.first(), all.last()].iter().flatten().all(|end| end.value == symbol);
        let is_cross = |symbol: char| symbol.eq_ignore_ascii_case(&'x');
        let has_pegs = self.symbols.kinds.len() == 1;
        while let Some(&symbol) = unknown.first() {
            unknown.remove(0);
            let is_free = |name: &str| entries.iter().all(|&(own, _)| own != name);
            let own = self.outline.pieces.len();
            let mut lacking = self
                .meanings()
                .skip(own)
                .filter(|&(name, its)| is_free(name) && drawn(its).is_none());
            let is_frame = symbol == '#' || (is_corner(symbol) && 2 * count(symbol) < all.len());
            if is_frame
                && is_free("none")
                && !(is_cross(symbol) && drawn(Meaning::Piece(self.symbols.peg())).is_none())
            {
                entries.push(("none", symbol));
            } else if is_cross(symbol) && has_pegs && is_free("peg") {
                entries.push(("peg", symbol));
                // Where crosses are pegs, rings are holes.
                let ring = drawn(Meaning::Piece(self.symbols.peg()))
                    .filter(|_| drawn(Meaning::Empty).is_none());
                entries.extend(ring.map(|ring| ("empty", ring.value)));
            } else {
                let (name, _) = lacking.find(|&(name, _)| own == 0 || name != "peg")?;
                drop(lacking);
                entries.push((name, symbol));
            }
        }
        entries.sort_by_key(|&(name, _)| self.meanings().position(|(own, _)| own == name));
        let entries = entries.iter().map(|(name, symbol)| format!("{name} \"{symbol}\""));
        Some(format!("legend {}", entries.collect::<Vec<_>>().join(", ")))
    }
}
