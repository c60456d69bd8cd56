#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| pegstone::fuzzing::read("file.pgn", bytes));
