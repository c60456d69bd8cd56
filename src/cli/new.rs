use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Args, ValueHint};
use pegstone::{Format, Source};

use super::console::shown;
use super::{Console, Exit, Failure, Flags, Outcome, file, load};

const STARTER: &str = "\
puzzle \"My puzzle\"
board english
start pegs d2 c3 d3 e3 d4 d5
move jump-capture
goal one peg at d4
";

/// Write a commented starter file for a puzzle of your own
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  pegstone new mine.puzzle\n  pegstone new frogs.puzzle --from toads-and-frogs"
)]
pub struct Arguments {
    /// The file to write, which must not exist yet, or - for standard output
    #[arg(value_hint = ValueHint::FilePath)]
    file: PathBuf,
    /// Start from this puzzle: a file, a name from `pegstone list`, or a level such as oo.o
    #[arg(long, value_name = "PUZZLE", value_hint = ValueHint::FilePath)]
    from: Option<OsString>,
}

impl Arguments {
    pub fn run(&self, flags: &Flags, console: &mut Console) -> Outcome {
        let name = self.file.to_string_lossy();
        let is_own = self.file.extension().is_some_and(|end| end.eq_ignore_ascii_case("puzzle"));
        if Source::has_puzzle_extension(&name) && !is_own {
            let message = format!("{name} has the extension of another format");
            return Err(Failure::usage(
                &message,
                "end the name in .puzzle; `convert` writes the others",
            ));
        }
        let source = match &self.from {
            Some(argument) => load::resolve(argument)?,
            None => Source::new("<starter>", STARTER),
        };
        let starter = load::read(&source, flags, console)?.convert(Format::Commented)?;
        if name == "-" {
            console.print(&starter)?;
            return Ok(Exit::Yes);
        }
        file::create(&self.file, &starter.text)?;
        let report =
            || format!("Wrote {0}. Edit it, then run: pegstone solve {0}\n", shown(&self.file));
        console.either(|| serde_json::json!({ "file": name }), report)?;
        Ok(Exit::Yes)
    }
}
