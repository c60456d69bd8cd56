//! Every field that release 0.1 printed as JSON is still there, with a value of the same type.
//!
//! A line of `tests/saved/documents-1.tsv` is an exit code, arguments, and what that release
//! printed for them, with long texts cut short and each list cut to its first item.

use serde_json::Value;

use crate::run::pegstone;

#[test]
fn each_document_keeps_its_fields() {
    let cases = include_str!("saved/documents-1.tsv").lines();
    assert!(cases.clone().count() > 20);
    for case in cases {
        let [code, arguments, released] = case.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{case}")
        };
        let document = pegstone(arguments).json(code.parse().unwrap());
        assert_kept(&serde_json::from_str(released).unwrap(), &document, arguments);
    }
}

fn assert_kept(released: &Value, now: &Value, path: &str) {
    const WORDS: [&str; 8] =
        ["verdict", "status", "turn", "stopped", "kind", "code", "severity", "count"];
    match (released, now) {
        (Value::Object(fields), Value::Object(now)) => {
            for (name, value) in fields {
                let path = format!("{path}.{name}");
                let now = now.get(name).unwrap_or_else(|| panic!("{path} is gone"));
                assert!(!WORDS.contains(&name.as_str()) || now == value, "{path} is {now}");
                assert_kept(value, now, &path);
            }
        }
        (Value::Array(items), Value::Array(now)) => {
            for (index, item) in items.iter().enumerate() {
                assert_kept(
                    item,
                    now.get(index).unwrap_or(&Value::Null),
                    &format!("{path}[{index}]"),
                );
            }
        }
        (Value::Number(_), Value::Number(_)) | (Value::String(_), Value::String(_)) => {}
        _ => assert_eq!(released, now, "{path}"),
    }
}
