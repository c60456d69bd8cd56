//! Files that are written whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use pegstone::Fault;
use tempfile::NamedTempFile;

use super::Failure;

/// Writes a file, in place of any that is there.
pub fn replace(path: &Path, contents: &str) -> Result<(), Failure> {
    try_replace(path, contents).map_err(|error| unwritable(path, &error))
}

/// Writes a file, unless there is one already.
pub fn create(path: &Path, contents: &str) -> Result<(), Failure> {
    let created = draft(path, contents).and_then(|draft| Ok(draft.persist_noclobber(path)?));
    created.map(drop).map_err(|error| unwritable(path, &error))
}

/// Fails now if [`replace`] would fail later.
pub fn check_writable(path: &Path) -> Result<(), Failure> {
    let checked = match fs::metadata(path) {
        Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(existing) if existing.permissions().readonly() => {
            Err(io::ErrorKind::PermissionDenied.into())
        }
        Ok(existing) if !existing.is_file() => Ok(()),
        _ => draft(path, "").map(drop),
    };
    checked.map_err(|error| unwritable(path, &error))
}

fn try_replace(path: &Path, contents: &str) -> io::Result<()> {
    let Ok(existing) = fs::metadata(path) else {
        draft(path, contents)?.persist(path)?;
        return Ok(());
    };
    if !existing.is_file() {
        // A pipe or a device is written to, never replaced.
        return fs::write(path, contents);
    }
    // Write through a symbolic link, and keep the file's permissions.
    let target = fs::canonicalize(path)?;
    let draft = draft(&target, contents)?;
    draft.as_file().set_permissions(existing.permissions())?;
    draft.persist(target)?;
    Ok(())
}

/// The contents in a temporary file beside `path`.
fn draft(path: &Path, contents: &str) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Opened by hand to get the usual permissions, where a temporary file's are private.
    let mut draft = tempfile::Builder::new()
        .prefix(".pegstone-")
        .make_in(folder.unwrap_or(Path::new(".")), |name| fs::File::create_new(name))?;
    draft.as_file_mut().write_all(contents.as_bytes())?;
    Ok(draft)
}

pub fn unwritable(path: &Path, error: &io::Error) -> Failure {
    let (cause, help) = match error.kind() {
        io::ErrorKind::AlreadyExists => ("it exists already".to_owned(), "choose another name"),
        io::ErrorKind::IsADirectory => ("it is a folder".to_owned(), "name a file in it"),
        io::ErrorKind::NotFound => ("its folder does not exist".to_owned(), "make the folder"),
        kind => (kind.to_string(), "choose another place"),
    };
    refusal(path, &cause, help)
}

pub fn refusal(path: &Path, cause: &str, help: &str) -> Failure {
    Failure::new(Fault::CannotWrite, &format!("cannot write {}: {cause}", path.display()), help)
}
