//! Reading files, and replacing them so that a crash leaves the old one or the new one.

use std::{
    ffi::OsString,
    fs::{self, File, Metadata},
    io::{self, Read},
    path::{Path, PathBuf},
    thread,
    time::Duration,
};

use crate::{
    Error, ErrorKind, Result,
    calendar::ical::document::{MAX_BYTES, check_size},
    files,
};

/// How often a write starts over because a program that takes no lock has saved meanwhile.
const ATTEMPTS: usize = 5;
/// An empty file may be one that another program has just begun to save. This is its time to go on.
const SAVE_GRACE: Duration = Duration::from_millis(100);
const MAX_LINKS: usize = 40;

/// The error for a calendar that cannot be read.
pub fn unreadable(path: &Path, cause: impl ToString) -> Error {
    let (path, cause) = (path.display(), cause.to_string());
    Error::new(
        ErrorKind::CalendarUnreadable,
        format!("cannot read {path}: {cause}; check the path and its permissions"),
    )
}

/// The error for a calendar that was there and is no longer. Taken for a new one, all its time would look free.
pub fn vanished(path: &Path) -> Error {
    let message = format!("{} has vanished or been emptied; restore it, or restart to begin a new one", path.display());
    Error::new(ErrorKind::CalendarUnreadable, message)
}

/// The error for a calendar that cannot be written.
pub fn unwritable(path: &Path, cause: &io::Error) -> Error {
    let advice = match cause.kind() {
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => "free some space",
        io::ErrorKind::TimedOut => "try again",
        _ => "check the permissions of the file and its folder",
    };
    let message = format!("cannot write {}: {cause}. It is unchanged; {advice}", path.display());
    Error::new(ErrorKind::CalendarUnwritable, message)
}

/// Runs file work off the async threads. It finishes even if the caller stops waiting.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let stopped = |error| Error::new(ErrorKind::OutcomeUnknown, format!("work on the calendar was cut short: {error}"));
    tokio::task::spawn_blocking(work).await.map_err(stopped)?
}

/// The absolute path without symbolic links, even if its last parts do not exist yet. A rename must replace the
/// file that a link points to, not the link.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let mut path = std::path::absolute(path).map_err(|error| unreadable(path, error))?;
    for _ in 0..MAX_LINKS {
        if let Ok(real) = path.canonicalize() {
            return Ok(real);
        }
        let (Some(parent), Some(name)) = (path.parent(), path.file_name()) else { return Ok(path) };
        match fs::read_link(&path) {
            Ok(target) => path = parent.join(target),
            Err(_) => return Ok(resolve(parent)?.join(name)),
        }
    }
    Err(unreadable(&path, "its symbolic links form a loop"))
}

/// The visible files in `folder` that have this extension, by name.
pub fn list(folder: &Path, extension: &str) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        let fits = Path::new(&name).extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        if fits
            && !name.as_encoded_bytes().starts_with(b".")
            && (entry.file_type()?.is_file() || entry.path().is_file())
        {
            files.push(entry.path());
        }
    }
    files.sort_unstable_by(|one, other| one.as_os_str().cmp(other.as_os_str()));
    Ok(files)
}

fn metadata(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        other => other.map(Some),
    }
}

/// A calendar file's bytes, which are none if it does not exist.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let Some(metadata) = metadata(path).map_err(|error| unreadable(path, error))? else { return Ok(Vec::new()) };
    if !metadata.is_file() {
        return Err(unreadable(path, "it is not a plain file"));
    }
    check_size(metadata.len(), &path.to_string_lossy())?;
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    match File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(unreadable(path, error)),
        _ => Ok(bytes),
    }
}

/// A hidden neighbour of `path`.
pub fn beside(path: &Path, extension: &str) -> PathBuf {
    let name = [".".as_ref(), path.file_name().unwrap_or_default(), ".".as_ref(), extension.as_ref()];
    path.with_file_name(name.into_iter().collect::<OsString>())
}

/// Replaces the file by what `change` makes of its bytes, or removes it if that is `None`.
///
/// The caller holds the lock, which also guards `draft`: a draft that a crash left behind is simply reused.
pub fn update<T>(path: &Path, draft: &Path, change: impl Fn(Vec<u8>) -> Result<(Option<Vec<u8>>, T)>) -> Result<T> {
    for _ in 0..ATTEMPTS {
        let seen = metadata(path).map_err(|error| unreadable(path, error))?;
        let (bytes, result) = change(read(path)?)?;
        let outcome = replace(path, draft, bytes.as_deref(), seen.as_ref());
        if outcome.as_ref().is_ok_and(|&replaced| replaced) {
            return Ok(result);
        }
        _ = fs::remove_file(draft);
        outcome.map_err(|error| unwritable(path, &error))?;
    }
    let message = format!("another program keeps changing {}, so nothing was written; try again", path.display());
    Err(Error::new(ErrorKind::Conflict, message))
}

/// False if the file is no longer as it was `seen`.
fn replace(path: &Path, draft: &Path, bytes: Option<&[u8]>, seen: Option<&Metadata>) -> io::Result<bool> {
    if seen.is_some() {
        // A rename would get around a file's write protection.
        File::options().write(true).open(path)?;
    }
    if let Some(bytes) = bytes {
        _ = fs::remove_file(draft);
        files::write_draft(draft, bytes, seen, 0o600)?;
    }
    if seen.is_some_and(|seen| seen.len() == 0) {
        thread::sleep(SAVE_GRACE);
    }
    let version = |metadata: &Metadata| (metadata.len(), metadata.modified().ok(), metadata.created().ok());
    if metadata(path)?.as_ref().map(version) != seen.map(version) {
        return Ok(false);
    }
    if bytes.is_some() { fs::rename(draft, path) } else { fs::remove_file(path) }?;
    // The change is visible by now, so a folder that cannot be synced is no reason to report a failure.
    if let Err(error) = File::open(path.parent().unwrap_or(path)).and_then(|folder| folder.sync_all()) {
        tracing::debug!(%error, "cannot sync the calendar's folder");
    }
    Ok(true)
}
