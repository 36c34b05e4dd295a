//! Keeping other writers away from a calendar.

use std::{
    any::Any,
    fs::{File, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Weak},
    time::Duration,
};

use tokio::sync::Mutex;

use super::disk::unwritable;
use crate::Result;

const PATIENCE: Duration = Duration::from_secs(30);
const POLL: Duration = Duration::from_millis(1);

/// How a calendar is kept to one user while a change is decided and written.
pub enum Lock {
    /// The store has a lock of its own, which lasts until this is dropped.
    Held(Box<dyn Any + Send + Sync>),
    /// The agent takes a lock of this name in its state. That keeps out all who share the state.
    Named(String),
}

/// The lock of a file or folder, which dies with its process. It is a file of its own, because a rename replaces the
/// calendar's.
pub struct FileLock {
    path: PathBuf,
    calendar: PathBuf,
    /// The open file, for as long as anything in this process needs the lock.
    held: Mutex<Weak<File>>,
    /// These line up the decisions and the writes of this process, which share that file.
    deciding: Arc<Mutex<()>>,
    writing: Arc<Mutex<()>>,
}

impl FileLock {
    pub fn new(path: PathBuf, calendar: &Path) -> Self {
        let (held, deciding, writing) = Default::default();
        Self { path, calendar: calendar.to_owned(), held, deciding, writing }
    }

    /// For a decision and the write that follows it.
    pub async fn for_deciding(&self) -> Result<Lock> {
        self.take(&self.deciding).await
    }

    /// For one write, whether or not a decision holds the lock.
    pub async fn for_writing(&self) -> Result<Lock> {
        self.take(&self.writing).await
    }

    async fn take(&self, queue: &Arc<Mutex<()>>) -> Result<Lock> {
        let take = async {
            let turn = queue.clone().lock_owned().await;
            let mut held = self.held.lock().await;
            let file = match held.upgrade() {
                Some(file) => file,
                None => Arc::new(self.wait().await?),
            };
            *held = Arc::downgrade(&file);
            Ok(Lock::Held(Box::new((file, turn))))
        };
        let late = |_| Err(io::Error::new(io::ErrorKind::TimedOut, "another calagent has held its lock too long"));
        let taken = tokio::time::timeout(PATIENCE, take).await.unwrap_or_else(late);
        taken.map_err(|error| unwritable(&self.calendar, &error))
    }

    /// Polls, so that waiting takes no thread from the holder. Missing folders are created.
    async fn wait(&self) -> io::Result<File> {
        // Another user who shares the calendar may own the lock file; reading it is enough.
        let file = File::open(&self.path).or_else(|_| {
            crate::files::create_private_folder(self.path.parent().unwrap_or(&self.path))?;
            File::options().append(true).create(true).open(&self.path)
        })?;
        loop {
            match file.try_lock() {
                Ok(()) => return Ok(file),
                Err(TryLockError::WouldBlock) => tokio::time::sleep(POLL).await,
                Err(TryLockError::Error(error)) => return Err(error),
            }
        }
    }
}
