//! What outlives a request: the journal, replies by idempotency key, conversations and escalations.
//!
//! Each is a typed [`Record`] that belongs to one user. Work that must not overlap takes a lock which dies with
//! its process, so whatever is found half done under that lock was left by a crash, and never by a live peer.

mod locks;
mod memory;
mod migrate;
mod record;
mod sql;
mod sqlite;

use std::{path::PathBuf, sync::Mutex, time::Duration};

use tokio::sync::OnceCell;

pub(crate) use locks::{NamedGuard, NamedLocks};
use memory::Memory;
use record::Address;
pub(crate) use record::{Batch, Record};
use sql::{Database, Held};

use crate::{Error, ErrorKind, Result, error::usage};

/// How long a request waits for another to finish.
const PATIENCE: Duration = Duration::from_secs(60);

/// Where an agent keeps its journal, idempotency keys, conversations and escalations.
#[derive(Clone, Default, PartialEq, Eq)]
pub enum Storage {
    /// In the agent, until it is dropped.
    #[default]
    Memory,
    /// In an SQLite file, made on first use. Processes on one machine can share it.
    Sqlite(PathBuf),
    /// In PostgreSQL, by URL. Servers on many machines can share it.
    Postgres(String),
}

impl std::str::FromStr for Storage {
    type Err = Error;

    /// Reads a `postgres://` URL, an `sqlite://` URL or a file's path.
    fn from_str(location: &str) -> Result<Self> {
        match location.split_once("://") {
            Some(("postgres" | "postgresql", _)) => Ok(Self::Postgres(location.to_owned())),
            Some(("sqlite", path)) => Ok(Self::Sqlite(path.into())),
            Some((scheme, _)) => {
                Err(usage(format!("cannot keep state at a {scheme}:// URL; give a file or a postgres:// URL")))
            }
            None => Ok(Self::Sqlite(location.into())),
        }
    }
}

impl std::fmt::Display for Storage {
    /// Leaves out a URL's user and query, either of which can hold a password.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Memory => f.write_str("memory"),
            Self::Sqlite(path) => path.display().fmt(f),
            Self::Postgres(url) => match url::Url::parse(url) {
                Ok(url) => write!(f, "postgres://{}", &url[url::Position::BeforeHost..url::Position::AfterPath]),
                Err(_) => f.write_str("the given postgres:// URL"),
            },
        }
    }
}

/// The stored records. The database is opened by the first query.
pub(crate) struct State {
    storage: Storage,
    database: OnceCell<Database>,
    memory: Mutex<Memory>,
    locks: NamedLocks,
}

impl State {
    pub fn new(storage: Storage) -> Self {
        Self { storage, database: OnceCell::new(), memory: Mutex::default(), locks: NamedLocks::default() }
    }

    /// False if nothing can have been stored yet, so that a mere look need not create a database.
    pub fn exists(&self) -> bool {
        !matches!(&self.storage, Storage::Sqlite(path) if !path.exists())
    }

    /// Access that waits for nobody.
    pub fn session(&self) -> Session<'_> {
        Session { state: self, held: Held::default(), turns: Vec::new() }
    }

    /// Access that excludes every other holder of the lock `name`, in any process.
    pub async fn lock(&self, name: &str) -> Result<Session<'_>> {
        let mut session = self.session();
        session.lock_too(name).await?;
        Ok(session)
    }

    async fn database(&self) -> Result<Option<&Database>> {
        let database = match &self.storage {
            Storage::Memory => return Ok(None),
            Storage::Sqlite(path) => self.database.get_or_try_init(|| Box::pin(Database::sqlite(path))).await,
            Storage::Postgres(url) => self.database.get_or_try_init(|| Box::pin(Database::postgres(url))).await,
        };
        database.map(Some).map_err(|cause| self.failure(cause))
    }

    fn memory(&self) -> std::sync::MutexGuard<'_, Memory> {
        self.memory.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Error {
        let storage = &self.storage;
        Error::new(ErrorKind::State, format!("cannot use the state in {storage}: {cause}; fix that or set --state"))
    }
}

/// Reads and writes records, perhaps holding locks until it is dropped.
pub(crate) struct Session<'a> {
    state: &'a State,
    held: Held,
    turns: Vec<NamedGuard<'a>>,
}

impl Session<'_> {
    /// Takes a further lock, until the session is dropped.
    pub async fn lock_too(&mut self, name: &str) -> Result<()> {
        let state = self.state;
        let lock = async {
            self.turns.push(state.locks.lock(name).await);
            match state.database().await? {
                Some(database) => database.lock(&mut self.held, name).await.map_err(|cause| state.failure(cause)),
                None => Ok(()),
            }
        };
        let late = |_| Error::new(ErrorKind::State, "another request is still at work; try again");
        tokio::time::timeout(PATIENCE, lock).await.map_err(late)?
    }

    /// One of a user's records.
    pub async fn get<R: Record>(&mut self, user: &str, id: &str) -> Result<Option<R>> {
        let address = Address::of::<R>(user, id);
        let body = match self.state.database().await? {
            Some(database) => database.get(&mut self.held, &address).await.map_err(|e| self.state.failure(e))?,
            None => self.state.memory().get(&address),
        };
        body.map(|body| self.decode(&body)).transpose()
    }

    /// The records of one user, or of all, that rank below `below`, highest first.
    pub async fn list<R: Record>(&mut self, user: Option<&str>, below: i64, limit: u32) -> Result<Vec<R>> {
        let bodies = match self.state.database().await? {
            Some(database) => {
                let bodies = database.list(&mut self.held, R::KIND, user, below, limit).await;
                bodies.map_err(|cause| self.state.failure(cause))?
            }
            None => self.state.memory().list(R::KIND, user, below, limit),
        };
        bodies.iter().map(|body| self.decode(body)).collect()
    }

    /// The names of a user's records of a kind.
    pub async fn ids<R: Record>(&mut self, user: &str) -> Result<Vec<String>> {
        match self.state.database().await? {
            Some(database) => database.ids(&mut self.held, R::KIND, user).await.map_err(|e| self.state.failure(e)),
            None => Ok(self.state.memory().ids(R::KIND, user)),
        }
    }

    /// Leaves no trace of removed records in an SQLite file.
    pub async fn scrub(&mut self) -> Result<()> {
        match self.state.database().await? {
            Some(database) => database.scrub().await.map_err(|cause| self.state.failure(cause)),
            None => Ok(()),
        }
    }

    /// Makes all of the changes or none. They survive a crash of this process.
    pub async fn commit(&mut self, batch: Batch) -> Result<()> {
        if batch.is_empty() {
            return Ok(());
        }
        match self.state.database().await? {
            Some(database) => database.commit(&mut self.held, batch).await.map_err(|cause| self.state.failure(cause)),
            None => {
                self.state.memory().commit(batch);
                Ok(())
            }
        }
    }

    /// Makes what was committed survive a loss of power too.
    pub async fn flush(&mut self) -> Result<()> {
        match self.state.database().await? {
            Some(database) => database.flush().await.map_err(|cause| self.state.failure(cause)),
            None => Ok(()),
        }
    }

    fn decode<R: Record>(&self, body: &str) -> Result<R> {
        serde_json::from_str(body).map_err(|cause| self.state.failure(format!("a damaged {} ({cause})", R::KIND)))
    }
}

#[cfg(test)]
mod tests;
