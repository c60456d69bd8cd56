//! What happens to the arguments before clap reads them, and after it has refused them.

use std::ffi::OsString;
use std::path::Path;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, FromArgMatches, Subcommand};
use pegstone::Source;

use super::flags::Format;
use super::{Cli, Command, Console, Exit, Failure, Flags, HELP_WIDTH, Outcome, help, load};

/// The process's arguments, put so that clap reads them as they were meant.
pub fn words() -> Vec<OsString> {
    command_first(std::env::args_os().map(shield_level).collect())
}

/// Clap copies the shared flags into every command, which takes as long as a small search. So it is
/// given only the command that is named.
pub fn parse(words: &[OsString]) -> Result<Cli, clap::Error> {
    let whole = Cli::command();
    let parser = match words.get(1).and_then(|word| whole.find_subcommand(word)) {
        Some(named) => {
            let bare = clap::Command::new("pegstone").max_term_width(HELP_WIDTH);
            Flags::augment_args(bare).subcommand(named.clone())
        }
        None => help::grouped(whole),
    };
    Cli::from_arg_matches(&parser.try_get_matches_from(words)?)
}

/// A level that opens with `-1,` or `--oo` would pass for a flag, but not with a blank before it.
fn shield_level(word: OsString) -> OsString {
    let is_level = |text: &&str| match text.strip_prefix("-1") {
        Some(rest) => rest.starts_with([',', ';', ' ', '\t']),
        None => {
            text.starts_with('-')
                && !text.contains(['=', '0', '1', '2'])
                && text.parse::<f64>().is_err()
                && Source::from_word(text).is_ok()
        }
    };
    word.to_str().filter(is_level).map(|text| format!(" {text}").into()).unwrap_or(word)
}

/// Moves the command in front of any shared flags. Clap would otherwise drop a `--with` before
/// the command in favour of one after it.
fn command_first(mut words: Vec<OsString>) -> Vec<OsString> {
    let mut index = 1;
    while let Some(word) = words.get(index).map(|word| word.to_string_lossy()) {
        if !word.starts_with('-') {
            // `help` takes all that follows it for commands.
            if word != "help" {
                words[1..=index].rotate_right(1);
            }
            break;
        }
        let value_follows = word.starts_with("--") && !word.contains('=');
        if matches!(&*word, "--" | "--help" | "--version") {
            break;
        }
        index += 1 + usize::from(value_follows);
    }
    words
}

/// The format that was asked for, among arguments that clap has refused.
pub fn format(words: &[OsString]) -> Format {
    let asks = |pair: &[OsString]| {
        pair[1] == "--format=json" || (pair[0] == "--format" && pair[1] == "json")
    };
    if words.windows(2).any(asks) { Format::Json } else { Format::Text }
}

/// Prints help, the version or a usage error.
pub fn explain(error: &clap::Error, words: &[OsString], console: &mut Console) -> Outcome {
    let styled = error.render();
    if !error.use_stderr() {
        console.text(&styled.ansi().to_string())?;
        return Ok(Exit::Yes);
    }
    let plain = styled.to_string();
    if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand && !console.is_json() {
        console.note(styled.ansi().to_string().trim_end());
        return Ok(Exit::BadInput);
    }
    let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut paragraphs = plain.split("\n\n").map(one_line);
    let message = paragraphs.next().unwrap_or_default();
    let tip = paragraphs.find(|text| text.starts_with("tip: ") && !text.contains("as a value"));
    let command =
        words.get(1).and_then(|word| word.to_str()).filter(|word| Command::has_subcommand(word));
    let is_puzzle = |word: &&OsString| {
        error.kind() == ErrorKind::InvalidSubcommand
            && (Path::new(word).is_file() || load::is_bundled(&word.to_string_lossy()))
    };
    let help = match (tip, command) {
        (_, None) if let Some(puzzle) = words.get(1).filter(is_puzzle) => {
            format!("name a command first: `pegstone solve {}`", puzzle.display())
        }
        (Some(tip), _) => tip.replace("tip: ", ""),
        (None, Some(command)) => {
            format!("`pegstone {command} --help` has the details and an example")
        }
        (None, None) => "`pegstone --help` lists the commands".to_owned(),
    };
    Err(Failure::usage(message.trim_start_matches("error: "), &help))
}
