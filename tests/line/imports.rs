//! The parts of each engine import one another in no circle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

#[test]
fn the_engines_have_no_circle_of_imports() {
    let search = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/search");
    let mut folders = vec![search.join("line"), search.join("bitboard")];
    while let Some(folder) = folders.pop() {
        let mut imports = imports_among_parts(&folder);
        assert!(!imports.is_empty());
        let is_leaf = |imports: &Imports, part: &String| {
            imports[part].iter().all(|used| used == part || !imports.contains_key(used))
        };
        while let Some(leaf) = imports.keys().find(|part| is_leaf(&imports, part)).cloned() {
            imports.remove(&leaf);
        }
        assert!(imports.is_empty(), "a circle in {}: {imports:?}", folder.display());
        folders.extend(parts(&folder).filter(|part| part.is_dir()));
    }
}

type Imports = BTreeMap<String, BTreeSet<String>>;

fn parts(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| stem(path) != "tests")
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap().to_str().unwrap().to_owned()
}

/// For each file or folder in `folder`, the names that it imports from there.
fn imports_among_parts(folder: &Path) -> Imports {
    let absolute = format!("{}::", stem(folder));
    let imports = parts(folder).map(|part| {
        let files = if part.is_dir() { parts(&part).collect() } else { vec![part.clone()] };
        let mut used = BTreeSet::new();
        for file in files.iter().filter(|file| file.is_file()) {
            let mut text = fs::read_to_string(file).unwrap();
            if *file == part || stem(file) == "mod" {
                text = text.replace("super::", &absolute);
            }
            used.extend(text.split(&absolute).skip(1).flat_map(crate::layers::first_segments));
        }
        (stem(&part), used)
    });
    imports.collect()
}
