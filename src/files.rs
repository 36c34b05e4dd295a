//! Reading text files, and writing any file whole or not at all.

use std::{
    fmt::Display,
    fs::{self, File, Metadata},
    io::{self, Write},
    path::Path,
};

use tempfile::TempPath;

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

/// Makes a file that only the user can read, whole or not at all. False if there is one already.
#[cfg(all(feature = "cli", feature = "http"))]
pub fn create_private(path: &Path, text: &str) -> Result<bool> {
    let create = || {
        path.parent().map_or(Ok(()), create_private_folder)?;
        draft_beside(path, text, None, 0o600)?.persist_noclobber(path).map_err(io::Error::from)
    };
    match create() {
        Ok(()) => Ok(true),
        Err(_) if path.exists() => Ok(false),
        Err(cause) => Err(cannot("write", path, cause)),
    }
}

fn write(path: &Path, text: &str, new_mode: u32) -> Result<()> {
    let replace = || match path.symlink_metadata().ok() {
        // A rename would replace a link, or a device such as /dev/stdout, in place of writing to it.
        Some(old) if !old.is_file() => {
            for_writing(new_mode).create(true).truncate(true).open(path)?.write_all(text.as_bytes())
        }
        old => {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            draft_beside(path, text, old.as_ref(), new_mode)?.persist(path).map_err(io::Error::from)
        }
    };
    replace().map_err(|cause| cannot("write", path, cause))
}

fn for_writing(#[cfg_attr(not(unix), expect(unused))] new_mode: u32) -> fs::OpenOptions {
    let mut options = File::options();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, new_mode);
    options
}

/// It is removed unless it is put in place.
fn draft_beside(path: &Path, text: &str, like: Option<&Metadata>, new_mode: u32) -> io::Result<TempPath> {
    let draft = TempPath::try_from_path(path.with_added_extension(format!("{}.tmp", uuid::Uuid::new_v4().simple())))?;
    write_draft(&draft, text.as_bytes(), like, new_mode).map(|()| draft)
}

/// Writes a new file that is to be renamed over another, `like` that one in owner and permissions, and syncs it.
pub fn write_draft(draft: &Path, bytes: &[u8], like: Option<&Metadata>, new_mode: u32) -> io::Result<()> {
    let mut file = for_writing(if like.is_some() { 0o600 } else { new_mode }).create_new(true).open(draft)?;
    file.write_all(bytes)?;
    if let Some(like) = like {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root can keep another user's ownership, and only a member the group.
            _ = fchown(&file, Some(like.uid()), Some(like.gid())).or_else(|_| fchown(&file, None, Some(like.gid())));
        }
        file.set_permissions(like.permissions())?;
    }
    file.sync_all()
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
