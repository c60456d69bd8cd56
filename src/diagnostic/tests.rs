use super::{Code, Severity};

#[test]
fn the_manual_lists_every_code_and_no_other() {
    let page = include_str!("../../docs/errors.md");
    let (errors, warnings) = page.split_once("## Warnings").unwrap();
    for (part, severity) in [(errors, Severity::Error), (warnings, Severity::Warning)] {
        let names = part.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next());
        let mut listed: Vec<_> = names.map(|name| format!("pegstone::{name}")).collect();
        let codes = Code::ALL.iter().filter(|code| code.severity() == severity);
        let mut known: Vec<_> = codes.map(|code| code.name()).collect();
        listed.sort();
        known.sort_unstable();
        assert_eq!(listed, known);
    }
}
