fn main() {
    // The linker otherwise pads every index to five bytes.
    println!("cargo::rustc-link-arg-cdylib=--compress-relocations");
}
