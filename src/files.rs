//! Text files that people keep under version control: cases, recordings, baselines and reports.

use std::{fmt::Display, fs, io, path::Path};

use crate::{Error, ErrorKind, Result};

const MAX_BYTES: u64 = 64 << 20;

pub fn cannot(verb: &str, path: &Path, cause: impl Display) -> Error {
    Error::new(ErrorKind::File, format!("cannot {verb} {}: {cause}", path.display()))
}

/// The file's text, without a byte order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let metadata = fs::metadata(path).map_err(|cause| cannot("read", path, cause))?;
    if metadata.len() > MAX_BYTES {
        return Err(Error::new(ErrorKind::TooLarge, format!("{} is over 64 MiB; split it", path.display())));
    }
    let mut text = fs::read_to_string(path).map_err(|cause| cannot("read", path, cause))?;
    if text.starts_with('\u{feff}') {
        text.remove(0);
    }
    Ok(text)
}

/// Writes the file whole or not at all, making its folder if need be.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    // A rename would replace a link, or a device such as /dev/stdout, in place of writing to it.
    if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, text).map_err(|cause| cannot("write", path, cause));
    }
    let aside = path.with_added_extension(format!("{}.tmp", std::process::id()));
    path.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::write(&aside, text))
        .and_then(|()| fs::rename(&aside, path))
        .map_err(|cause| {
            fs::remove_file(&aside).ok();
            cannot("write", path, cause)
        })
}

/// Makes the folder and those above it. Only the user can enter the ones that are new.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

pub fn check_version(path: &Path, found: u32, known: u32) -> Result<()> {
    if found > known {
        return Err(cannot("read", path, format!("its format is version {found}; upgrade calagent")));
    }
    Ok(())
}
