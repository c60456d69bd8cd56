//! The moves of a one-player puzzle.

use super::Compiler;
use super::symbols::{Meaning, check_name};
use crate::diagnostic::wording::counted;
use crate::diagnostic::{Code, Diagnostic, Spanned};
use crate::model::{Content, Direction, Flaw, Form, Grid, Invalid, Rule, limits};
use crate::syntax::{Keyword, Pattern, RuleForm, Shape};

const NOT_ON_HEX: [&str; 5] = ["up", "down", "vertical", "orthogonal", "diagonal"];

impl Compiler<'_> {
    pub(super) fn rules(&mut self) -> Option<Vec<Rule>> {
        let forms = &self.outline.rules;
        if let Some(extra) = forms.get(limits::RULES) {
            let error = Diagnostic::new(Code::Limit, Invalid::TooManyRules.to_string());
            let help = "one rule can have several directions";
            self.diagnostics.push(error.at(extra.span, "one too many").help(help));
            return None;
        }
        let rules: Vec<_> = forms.iter().filter_map(|form| self.rule(form.value)).collect();
        let is_whole = rules.len() == forms.len() && !self.outline.is_broken(Keyword::Move);
        (is_whole && !rules.is_empty()).then_some(rules)
    }

    fn rule(&mut self, form: &RuleForm) -> Option<Rule> {
        let directions = self.directions(form);
        let Some((name, pattern)) = &form.own else {
            return Some(Rule::jump_capture(self.symbols.peg(), directions?));
        };
        let named = self.diagnostics.keep(check_name(name, "move"));
        let (before, after) = self.pattern(pattern)?;
        named?;
        let pattern = crate::model::Pattern::row(&before, &after);
        Some(Rule::new(Form::Own { name: name.value.clone(), pattern }, directions?))
    }

    fn directions(&mut self, form: &RuleForm) -> Option<Vec<Direction>> {
        let grid = match (&self.board, self.outline.board.as_ref().map(|shape| shape.value)) {
            (Some(board), _) => board.grid(),
            (None, Some(Shape::Picture(grid, _))) => *grid,
            (None, _) => Grid::Square,
        };
        let mut words = form.directions.iter().map(|(word, _)| word);
        if let Some(word) =
            words.find(|word| grid == Grid::Hex && NOT_ON_HEX.contains(&&*word.value))
        {
            let help = "it has left, right, up-left, up-right, down-left and down-right; \
                a move that names none goes all six ways";
            let error =
                Diagnostic::new(Code::NotOnHex, format!("a hex grid has no `{}`", word.value));
            self.diagnostics.push(error.at(word.span, "").help(help));
            return None;
        }
        let named: Vec<_> = form.directions.iter().flat_map(|(_, set)| set).copied().collect();
        Some(if named.is_empty() { grid.default_directions().to_vec() } else { named })
    }

    fn pattern(&mut self, pattern: &Pattern) -> Option<(Vec<Content>, Vec<Content>)> {
        let Pattern { span, before, after } = pattern;
        let fault = |code, message: String, help: &str| {
            Diagnostic::new(code, message).at(*span, "").help(help)
        };
        let checked = if before.len().max(after.len()) > limits::PATTERN {
            Err(fault(Code::Limit, Flaw::TooLong.to_string(), "make it shorter"))
        } else if before.len() != after.len() {
            let cells = counted(before.len(), "cell");
            let message = format!("this rule has {cells} before and {} after", after.len());
            Err(fault(Code::BadRule, message, "both sides show the same cells, the empty ones too"))
        } else {
            Ok(())
        };
        let are_known = self.check_symbols(&[&before[..], after].concat());
        self.diagnostics.keep(checked).filter(|()| are_known)?;
        let contents = self.contents(before).and_then(|before| Ok((before, self.contents(after)?)));
        let changing = contents.and_then(|(before, after)| {
            if before == after {
                let help = "show the cells before the move, `->`, and the same cells after it";
                return Err(fault(Code::BadRule, "this rule changes nothing".to_owned(), help));
            }
            Ok((before, after))
        });
        self.diagnostics.keep(changing)
    }

    fn contents(&self, symbols: &[Spanned<char>]) -> Result<Vec<Content>, Diagnostic> {
        let content = |symbol: &Spanned<char>| match self.symbols.meaning(symbol.value) {
            Some(Meaning::Piece(kind)) => Ok(Some(kind)),
            Some(Meaning::Empty) => Ok(None),
            _ => Err(Diagnostic::new(Code::BadRule, "a rule cannot hold a missing cell")
                .at(symbol.span, "this symbol means no cell")
                .help("every cell of a rule is empty or holds a piece, and it has one `->`")),
        };
        symbols.iter().map(content).collect()
    }
}
