//! Builds every `puzzles/*.puzzle` into the library.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=puzzles");
    let mut names = Vec::new();
    for entry in fs::read_dir("puzzles")? {
        let file = entry?.file_name();
        names.extend(file.to_string_lossy().strip_suffix(".puzzle").map(str::to_owned));
    }
    names.sort();
    let mut table = String::new();
    for name in names {
        let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/{name}.puzzle")"#);
        writeln!(table, r#"("{name}", include_str!({path})),"#)?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("bundled.rs"), format!("&[{table}]"))?;
    Ok(())
}
