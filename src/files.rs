//! Text files that people keep under version control: cases, recordings, baselines and reports.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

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

/// Writes the file whole or not at all, making its folder if need be. A file that is there keeps its permissions.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    write(path, text, 0o666)
}

/// As [`replace`], but only the user can read a new file.
pub fn replace_private(path: &Path, text: &str) -> Result<()> {
    write(path, text, 0o600)
}

fn write(path: &Path, text: &str, #[cfg_attr(not(unix), expect(unused))] new_mode: u32) -> Result<()> {
    let mut options = File::options();
    options.write(true).create(true).truncate(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, new_mode);
    let old = path.symlink_metadata().ok();
    // A rename would replace a link, or a device such as /dev/stdout, in place of writing to it.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        let written = options.open(path).and_then(|mut file| file.write_all(text.as_bytes()));
        return written.map_err(|cause| cannot("write", path, cause));
    }
    let aside = path.with_added_extension(format!("{}.tmp", std::process::id()));
    let write_aside = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut file = options.open(&aside)?;
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        file.write_all(text.as_bytes())
    };
    write_aside().and_then(|()| fs::rename(&aside, path)).map_err(|cause| {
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
