//! What a store remembers of its server between runs, in a private file. Losing it costs only time.

use std::path::PathBuf;

use serde::{Serialize, de::DeserializeOwned};
use tokio::sync::{Mutex, MutexGuard};

use super::OpenOptions;
use crate::{calendar::ical::text::digest, files};

pub struct Memo<T> {
    path: Option<PathBuf>,
    /// A digest of whose it is. One address shows each account a calendar of its own.
    holder: String,
    value: Mutex<Option<T>>,
}

impl<T: Default + Serialize + DeserializeOwned> Memo<T> {
    pub fn new(options: &OpenOptions, name: &str, holder: &str) -> Self {
        let path = options.cache.as_ref().map(|folder| folder.join(digest(name.as_bytes())));
        // Another release may mean something else by the same fields.
        let holder = digest([env!("CARGO_PKG_VERSION"), holder].concat().as_bytes());
        Self { path, holder, value: Mutex::default() }
    }

    pub fn outlasts_the_process(&self) -> bool {
        self.path.is_some()
    }

    /// The value, for one caller at a time.
    pub async fn open(&self) -> tokio::sync::MappedMutexGuard<'_, T> {
        MutexGuard::map(self.value.lock().await, |value| value.get_or_insert_with(|| self.load().unwrap_or_default()))
    }

    fn load(&self) -> Option<T> {
        let text = files::read_text(self.path.as_ref()?).ok()?;
        serde_json::from_str(text.strip_prefix(&self.holder)?).ok()
    }

    pub fn save(&self, value: &T) {
        let (Some(path), Ok(json)) = (&self.path, serde_json::to_string(value)) else { return };
        path.parent().map(files::create_private_folder);
        if let Err(error) = files::replace_private(path, &format!("{}\n{json}", self.holder)) {
            tracing::debug!(%error, "cannot keep a copy of the calendar");
        }
    }
}
