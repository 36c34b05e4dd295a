//! A calendar in memory.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use async_trait::async_trait;
use uuid::Uuid;

use super::{Calendar, Contents, Write, splice};
use crate::{
    Result,
    calendar::ical::document::{Document, HEAD, TAIL},
    when::Window,
};

const SOURCE: &str = "the calendar";

/// A calendar that lives in memory and behaves as a file does: for tests and golden runs.
#[derive(Debug)]
pub struct MemoryCalendar {
    id: String,
    document: Mutex<Arc<Document>>,
}

impl MemoryCalendar {
    /// An empty calendar.
    pub fn new() -> Self {
        Self { id: format!("memory:{}", Uuid::new_v4()), document: Mutex::default() }
    }

    /// A calendar with the events of an iCalendar text.
    pub fn from_ics(text: &str) -> Result<Self> {
        Ok(Self { document: Mutex::new(Arc::new(Document::parse(text.into(), SOURCE)?)), ..Self::new() })
    }

    /// The calendar as iCalendar text.
    pub fn to_ics(&self) -> String {
        let document = self.document();
        document.end.map_or_else(|| [HEAD, TAIL].concat(), |_| String::from_utf8_lossy(&document.bytes).into_owned())
    }

    fn document(&self) -> MutexGuard<'_, Arc<Document>> {
        self.document.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Default for MemoryCalendar {
    fn default() -> Self {
        Self::new()
    }
}

#[async_trait]
impl Calendar for MemoryCalendar {
    fn id(&self) -> &str {
        &self.id
    }

    async fn read(&self, _: &Window) -> Result<Contents> {
        Ok(Contents::whole(self.document().clone()))
    }

    async fn write(&self, writes: &[Write]) -> Result<Vec<Write>> {
        let mut document = self.document();
        let (bytes, stored) = splice::apply(&document, writes)?;
        *document = Arc::new(Document::parse(bytes, SOURCE)?);
        Ok(stored)
    }

    async fn landed(&self, write: &Write) -> Result<bool> {
        write.is_held_by(&self.document())
    }
}
