//! What every command shares.

use crate::run::pegstone;

#[test]
fn a_usage_error_is_a_diagnostics_document_in_json() {
    let document = pegstone("completions bash --threads 0").json(2);
    assert_eq!(document["diagnostics"][0]["severity"], "error");
    assert_eq!(
        document["diagnostics"][0]["message"],
        "invalid value '0' for '--threads <N>': write a whole number from 1 to 1024"
    );
}

#[test]
fn completions_name_the_flags() {
    pegstone("--time-limit 1s completions bash").exits(0).reports("").says("--memory-limit");
}
