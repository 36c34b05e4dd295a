//! Locks by name, within one process.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use tokio::sync::OwnedMutexGuard;

type Queue = Arc<tokio::sync::Mutex<()>>;

/// First come, first served for each name. A name that nobody holds or waits for takes no memory.
#[derive(Default)]
pub(crate) struct NamedLocks(Mutex<HashMap<String, Queue>>);

/// Holds a name, or a place in its queue, until dropped.
pub(crate) struct NamedGuard<'a> {
    locks: &'a NamedLocks,
    name: String,
    turn: Option<OwnedMutexGuard<()>>,
}

impl NamedLocks {
    pub async fn lock(&self, name: &str) -> NamedGuard<'_> {
        // Made before the wait, so that a waiter who gives up also tidies up.
        let mut guard = NamedGuard { locks: self, name: name.to_owned(), turn: None };
        let queue = Arc::clone(self.queues().entry(name.to_owned()).or_default());
        guard.turn = Some(queue.lock_owned().await);
        guard
    }

    fn queues(&self) -> MutexGuard<'_, HashMap<String, Queue>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for NamedGuard<'_> {
    fn drop(&mut self) {
        self.turn = None;
        let mut queues = self.locks.queues();
        if queues.get(&self.name).is_some_and(|queue| Arc::strong_count(queue) == 1) {
            queues.remove(&self.name);
        }
    }
}
