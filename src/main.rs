//! The `pegstone` command.

fn main() {}
