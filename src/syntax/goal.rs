//! The forms of `goal`.

use super::arguments::{Arguments, Parsed};
use super::{Aim, Place, words};
use crate::diagnostic::{Code, Diagnostic, wording};

pub fn parse(line: &mut Arguments) -> Parsed<Aim> {
    if let Some(picture) = line.next_picture() {
        return Ok(Aim::Picture(picture));
    }
    if line.eat("fewest") {
        return Ok(Aim::Fewest(line.word("`pegs`")?));
    }
    if line.eat("reach") {
        return reach(line);
    }
    let exact = line.eat("exactly");
    if !exact && line.peek(0).and_then(words::number).is_none() {
        let known = ["fewest", "reach", "exactly"].into_iter().chain(words::NUMBERS);
        return Err(line.unknown_word("a number, `fewest`, `reach`, `exactly` or a picture", known));
    }
    let number = line.number("the length of the line")?;
    if exact || line.peek(0) == Some("in") {
        line.choice(&[("in", ())])?;
        line.choice(&[("a", ())])?;
        line.choice(&[("line", ()), ("row", ())])?;
        return Ok(Aim::Line { length: number, exact });
    }
    let kind = line.word("`pegs` or `in a line`")?;
    if !line.eat("at") {
        return Ok(Aim::Count(number.value, kind));
    }
    if number.value != 1 {
        return Err(Diagnostic::new(Code::Unexpected, "`at` says where one last piece stands")
            .at(line.previous, "")
            .help("for several pieces on given cells, draw them: `goal { picture }`"));
    }
    Ok(Aim::LastAt(kind, line.cells(true)?))
}

fn reach(line: &mut Arguments) -> Parsed<Aim> {
    if line.eat("row") {
        return Ok(Aim::ReachRow(line.number("the row's number")?));
    }
    let is_word =
        |word: &str| word.chars().all(char::is_alphabetic) && words::number(word).is_none();
    if line.peek(0).is_none_or(is_word) {
        let error = line.unknown_word("a cell or `row`", []);
        let help = "write it like `goal reach e1` or `goal reach row 1`";
        return Err(error.help(wording::suggest(line.peek(0).unwrap_or_default(), ["row"], help)));
    }
    // Without its `or`, a list could be taken to ask for all of its cells.
    let mut cells = vec![line.word("a cell")?.map(Place::Name)];
    while !line.is_empty() {
        if !line.eat("or") {
            return Err(line.expected("`or`").help("write it like `goal reach d1 or e1`"));
        }
        cells.push(line.word("a cell")?.map(Place::Name));
    }
    Ok(Aim::Reach(cells))
}
