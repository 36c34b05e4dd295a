//! The files around an SQLite database: private to the user, and locked by name.

use std::{
    fs::{File, OpenOptions, TryLockError},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use crate::files::create_private_folder;

const LOCK_POLL: Duration = Duration::from_millis(2);

/// An SQLite file, and a folder of lock files beside it.
pub(super) struct Files(PathBuf);

impl Files {
    /// Makes what is missing. SQLite gives its log the permissions of the database file.
    pub fn create(path: &Path) -> io::Result<Self> {
        let path = std::path::absolute(path)?;
        create_private_folder(path.parent().unwrap_or(&path))?;
        // An existing file is never opened here: closing it would drop SQLite's POSIX locks in this process.
        match private().create_new(true).open(&path) {
            Err(cause) if cause.kind() != io::ErrorKind::AlreadyExists => return Err(cause),
            _ => {}
        }
        // Every path to one database must lead to the same locks.
        let files = Self(path.canonicalize()?);
        create_private_folder(&files.beside("-locks"))?;
        Ok(files)
    }

    pub fn url(&self) -> io::Result<String> {
        let url = url::Url::from_file_path(&self.0).map_err(|()| io::Error::other("its path cannot be a URL"))?;
        Ok(format!("sqlite://{}", &url.path()[usize::from(cfg!(windows))..]))
    }

    pub fn is_empty(&self) -> io::Result<bool> {
        Ok(self.0.metadata()?.len() == 0)
    }

    /// Waits for a lock that lasts until the file is closed. It polls, so that the wait can be given up.
    pub async fn lock(&self, number: i64) -> io::Result<File> {
        let file = private().create(true).open(self.beside("-locks").join(format!("{number:016x}")))?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => tokio::time::sleep(LOCK_POLL).await,
                Err(TryLockError::Error(cause)) => return Err(cause),
            }
        }
    }

    /// What `synchronous = FULL` does after a commit, but off the connection, so that requests sync side by side.
    pub async fn sync_log(&self) -> io::Result<()> {
        let log = self.beside("-wal");
        tokio::task::spawn_blocking(move || private().open(log)?.sync_data()).await?
    }

    fn beside(&self, suffix: &str) -> PathBuf {
        let mut name = self.0.clone().into_os_string();
        name.push(suffix);
        name.into()
    }
}

fn private() -> OpenOptions {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}
