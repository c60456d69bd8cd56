//! `pegstone --help`, with the commands in groups. Clap would put them all under one heading.

use std::fmt::Write;

use clap::Command;

/// The first command of each group, and its heading.
const GROUPS: [(&str, &str); 5] = [
    ("solve", "Start here"),
    ("show", "Look and play"),
    ("count", "Ask more"),
    ("check", "Make levels"),
    ("completions", "Set up"),
];

const FOOT: &str = "\
Examples:
  pegstone list
  pegstone solve english
  pegstone new mine.puzzle && pegstone solve mine.puzzle

`pegstone COMMAND --help` has a command's own options.
Exit codes: 0 yes, 1 a definite no, 2 bad input, 3 undecided, 130 interrupted.";

pub fn grouped(parser: Command) -> Command {
    let (header, literal) = (parser.get_styles().get_header(), parser.get_styles().get_literal());
    let width = parser.get_subcommands().map(|own| own.get_name().len()).max().unwrap_or(0);
    let mut template = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for command in parser.get_subcommands() {
        let (name, about) = (command.get_name(), command.get_about().unwrap_or_default());
        if let Some((_, heading)) = GROUPS.iter().find(|(first, _)| *first == name) {
            let _ = writeln!(template, "\n{header}{heading}:{header:#}");
        }
        let _ = writeln!(template, "  {literal}{name:width$}{literal:#}  {about}");
    }
    let _ = write!(template, "\n{header}Options:{header:#}\n{{options}}{{after-help}}");
    parser.help_template(template).after_help(FOOT)
}
