use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Console, Exit, Flags, Outcome};

/// Print completions for a shell
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  source <(pegstone completions bash)")]
pub struct Arguments {
    /// The shell that will read them
    shell: Shell,
}

impl Arguments {
    pub fn run(&self, _flags: &Flags, console: &mut Console) -> Outcome {
        // Gathered first, since the generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "pegstone", &mut script);
        let script = String::from_utf8_lossy(&script);
        console.either(|| serde_json::json!({ "script": script }), || script.to_string())?;
        Ok(Exit::Yes)
    }
}
