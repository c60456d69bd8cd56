use super::{Error, Puzzle, ReadOptions, Source};
use crate::formats::Collection;

/// One level or game of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its number, from 1.
    pub level: usize,
    /// Its title, which a bad level may have too.
    pub title: Option<String>,
    /// The puzzle, or what is wrong with it.
    pub puzzle: Result<Puzzle, Error>,
}

impl Puzzle {
    /// Reads every level of a file in order, or just [`ReadOptions::level`] if that is set.
    /// A file that cannot be read at all is one bad level.
    ///
    /// ```
    /// # use pegstone::{Puzzle, ReadOptions, Source};
    /// let source = Source::new("levels", "Short\noo.\n\nLong\noo.o");
    /// let entries: Vec<_> = Puzzle::read_each(&source, &ReadOptions::default()).collect();
    /// assert_eq!((entries[1].level, entries[1].title.as_deref()), (2, Some("Long")));
    /// ```
    pub fn read_each(
        source: &Source,
        options: &ReadOptions,
    ) -> impl Iterator<Item = Entry> + use<> {
        let collection = Collection::open(options.input(source)).map_err(Error::all);
        let count = collection.as_ref().map_or(1, |collection| collection.levels().len());
        options.level.map_or(1..=count, |level| level..=level).map(move |level| {
            let collection = collection.as_ref().map_err(Clone::clone);
            let listed = collection
                .as_ref()
                .ok()
                .and_then(|all| all.levels().get(level.wrapping_sub(1))?.title.clone());
            let puzzle = collection
                .and_then(|all| all.read(Some(level)).map(Self::from_loaded).map_err(Error::all));
            let title = puzzle.as_ref().map_or(listed, |puzzle| puzzle.title().map(str::to_owned));
            Entry { level, title, puzzle }
        })
    }
}
