//! A calendar that is one `.ics` file.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use async_trait::async_trait;

use super::{Calendar, Contents, Lock, Write, disk, lock::FileLock, splice};
use crate::{
    Result,
    calendar::ical::{document::Document, guests::Owner},
    when::Window,
};

/// An `.ics` file. Clones share their state.
#[derive(Clone)]
pub struct FileCalendar(Arc<Shared>);

struct Shared {
    id: String,
    path: PathBuf,
    owner: Owner,
    /// Whether it has been seen with anything in it.
    was_there: AtomicBool,
    /// The last index. The file is read every time, but only indexed if its bytes have changed.
    last: Mutex<Arc<Document>>,
    lock: FileLock,
    /// Lines up this process's readers, so that a burst holds one copy of the file and one thread.
    reading: tokio::sync::Mutex<()>,
}

impl FileCalendar {
    /// The calendar at a resolved path.
    pub fn new(path: PathBuf, owner: Owner) -> Self {
        let id = path.to_string_lossy().into_owned();
        Self(Arc::new(Shared {
            id,
            owner,
            was_there: path.metadata().is_ok_and(|file| file.len() > 0).into(),
            last: Mutex::default(),
            lock: FileLock::new(disk::beside(&path, "lock"), &path),
            path,
            reading: Default::default(),
        }))
    }

    async fn load(&self) -> Result<Arc<Document>> {
        let (shared, _reading) = (self.0.clone(), self.0.reading.lock().await);
        // Asked before the file is read, which may be just before the first write.
        let was_there = shared.was_there.load(Ordering::Relaxed);
        disk::blocking(move || shared.index(disk::read(&shared.path)?, was_there)).await
    }
}

impl Shared {
    fn index(&self, bytes: Vec<u8>, was_there: bool) -> Result<Arc<Document>> {
        if was_there && bytes.is_empty() {
            return Err(disk::vanished(&self.path));
        }
        self.was_there.fetch_or(!bytes.is_empty(), Ordering::Relaxed);
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if last.bytes != bytes || last.source.is_empty() {
            *last = Arc::new(Document::parse(bytes, &self.id)?);
        }
        Ok(last.clone())
    }

    fn write(&self, writes: &[Write], _held: Lock) -> Result<Vec<Write>> {
        let stored = disk::update(&self.path, &disk::beside(&self.path, "tmp"), |bytes| {
            let (bytes, stored) = splice::apply(&*self.index(bytes, self.was_there.load(Ordering::Relaxed))?, writes)?;
            Ok((Some(bytes), stored))
        })?;
        self.was_there.store(true, Ordering::Relaxed);
        Ok(stored)
    }
}

#[async_trait]
impl Calendar for FileCalendar {
    fn id(&self) -> &str {
        &self.0.id
    }

    async fn read(&self, _: &Window) -> Result<Contents> {
        let document = self.load().await?;
        Ok(Contents { owner: self.0.owner.clone(), is_missing: document.end.is_none(), ..Contents::whole(document) })
    }

    async fn lock(&self) -> Result<Lock> {
        self.0.path.try_exists().map_err(|error| disk::unreadable(&self.0.path, error))?;
        self.0.lock.for_deciding().await
    }

    async fn write(&self, writes: &[Write]) -> Result<Vec<Write>> {
        if writes.is_empty() {
            return Ok(Vec::new());
        }
        let (shared, writes) = (self.0.clone(), writes.to_vec());
        let lock = self.0.lock.for_writing().await?;
        disk::blocking(move || shared.write(&writes, lock)).await
    }

    async fn landed(&self, write: &Write) -> Result<bool> {
        write.is_held_by(&*self.load().await?)
    }
}
