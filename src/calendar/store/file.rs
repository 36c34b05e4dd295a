//! A calendar that is one `.ics` file.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use async_trait::async_trait;

use super::{Calendar, Contents, Write, disk, splice};
use crate::{Result, calendar::ical::document::Document, when::Window};

/// An `.ics` file. Clones share their state.
#[derive(Clone)]
pub struct FileCalendar(Arc<Shared>);

struct Shared {
    id: String,
    path: PathBuf,
    address: Option<String>,
    /// The last index. The file is read every time, but only indexed if its bytes have changed.
    last: Mutex<Arc<Document>>,
    /// Lines up this process's writers, so that they need not poll the file lock.
    turn: tokio::sync::Mutex<()>,
    /// Lines up its readers, so that a burst holds one copy of the file and one thread.
    reading: tokio::sync::Mutex<()>,
}

impl FileCalendar {
    /// The calendar at a resolved path, for the user with this address.
    pub fn new(path: PathBuf, address: Option<String>) -> Self {
        let id = path.to_string_lossy().into_owned();
        Self(Arc::new(Shared {
            id,
            path,
            address,
            last: Mutex::default(),
            turn: Default::default(),
            reading: Default::default(),
        }))
    }

    async fn load(&self) -> Result<Arc<Document>> {
        let (shared, _reading) = (self.0.clone(), self.0.reading.lock().await);
        disk::blocking(move || shared.index(disk::read(&shared.path)?)).await
    }
}

impl Shared {
    fn index(&self, bytes: Vec<u8>) -> Result<Arc<Document>> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if last.bytes != bytes || last.source.is_empty() {
            *last = Arc::new(Document::parse(bytes, &self.id)?);
        }
        Ok(last.clone())
    }

    fn write(&self, writes: &[Write]) -> Result<Vec<Write>> {
        let _lock = disk::lock(&disk::beside(&self.path, "lock"), &self.path)?;
        disk::update(&self.path, &disk::beside(&self.path, "tmp"), |bytes| {
            let (bytes, stored) = splice::apply(&*self.index(bytes)?, writes)?;
            Ok((Some(bytes), stored))
        })
    }
}

#[async_trait]
impl Calendar for FileCalendar {
    fn id(&self) -> &str {
        &self.0.id
    }

    async fn read(&self, _: &Window) -> Result<Contents> {
        Ok(Contents::whole(self.load().await?).owned_by(self.0.address.clone(), false))
    }

    async fn write(&self, writes: &[Write]) -> Result<Vec<Write>> {
        if writes.is_empty() {
            return Ok(Vec::new());
        }
        let (shared, writes) = (self.0.clone(), writes.to_vec());
        let _turn = self.0.turn.lock().await;
        disk::blocking(move || shared.write(&writes)).await
    }

    async fn landed(&self, write: &Write) -> Result<bool> {
        write.is_held_by(&*self.load().await?)
    }
}
