//! The notes folder, as people keep it.

use std::{fs, path::Path};

use encoding_rs::UTF_8;
use walkdir::{DirEntry, WalkDir};

use super::{Source, SourceKind, failure, page, passage::Document};
use crate::{Result, words::among};

const MAX_NOTE_BYTES: u64 = 16 << 20;
const MAX_FOLDER_BYTES: u64 = 256 << 20;
const MAX_ENTRIES: usize = 100_000;

/// Gives each note to `visit`, and returns a sentence for each that could not be read.
pub(super) fn each(folder: &Path, mut visit: impl FnMut(&Document)) -> Result<Vec<String>> {
    let (names, mut skipped) = list(folder)?;
    for name in names {
        match read(folder, &name) {
            Ok(note) => visit(&note),
            Err(cause) => skipped.push(format!("{} was not read: {cause}.", name.display())),
        }
    }
    Ok(skipped)
}

/// The note at a path inside the folder.
pub(super) fn read(folder: &Path, name: &Path) -> Result<Document> {
    let path = folder.join(name);
    let unreadable = |cause: std::io::Error| failure(cause.to_string());
    if path.metadata().map_err(unreadable)?.len() > MAX_NOTE_BYTES {
        return Err(failure(format!("it is over {} MiB", MAX_NOTE_BYTES >> 20)));
    }
    // A byte order mark is dropped, and selects UTF-16 if it says so.
    let bytes = fs::read(path).map_err(unreadable)?;
    let (text, _, is_malformed) = UTF_8.decode(&bytes);
    let mut text = text.replace('\0', "");
    if is_malformed && bytes.contains(&0) {
        return Err(failure("it is not text"));
    } else if among!(extension(name).as_str(), html htm) {
        let (title, body) = page::readable(&text)?;
        text = format!("# {title}\n{body}");
    }
    let address = name.to_string_lossy().into_owned();
    Ok(Document { source: Source { kind: SourceKind::Note, title: address.clone(), address }, text })
}

/// The notes' paths inside the folder, and what was passed over. A folder too large is refused before any is read.
fn list(folder: &Path) -> Result<(Vec<Box<Path>>, Vec<String>)> {
    let is_shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let inside = |path: &Path| Box::<Path>::from(path.strip_prefix(folder).unwrap_or(path));
    let (mut names, mut skipped, mut bytes) = (Vec::new(), Vec::new(), 0);
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown);
    for (count, entry) in entries.enumerate() {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_note(entry.path()) => {
                let size = entry.metadata().map_or(0, |metadata| metadata.len());
                bytes += if size > MAX_NOTE_BYTES { 0 } else { size };
                names.push(inside(entry.path()));
            }
            // A link in a loop, or to nothing, hides no note.
            Err(error)
                if error.io_error().is_some_and(|cause| cause.kind() == std::io::ErrorKind::PermissionDenied) =>
            {
                let name = inside(error.path().unwrap_or(folder));
                skipped.push(format!("{} was not read: permission denied.", name.display()));
            }
            _ => {}
        }
        // The folder itself is number 0.
        if count > MAX_ENTRIES || bytes > MAX_FOLDER_BYTES {
            let most = format!("{MAX_ENTRIES} files or {} MiB of text", MAX_FOLDER_BYTES >> 20);
            return Err(failure(format!("the folder holds over {most}; give --notes a smaller one")));
        }
    }
    Ok((names, skipped))
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_note(path: &Path) -> bool {
    let extension = extension(path);
    // "Minutes 3.10" has no extension either.
    !extension.starts_with(char::is_alphabetic)
        || among!(extension.as_str(), md markdown mdx txt text org rst adoc html htm csv tsv log)
}
