//! Records in SQLite or PostgreSQL, through one set of queries.

use std::{fs::File, io, path::Path, time::Duration};

use sha2::{Digest, Sha256};
use sqlx::{
    Any, AnyConnection, AnyPool, Connection, Executor,
    any::{AnyArguments, AnyPoolOptions},
    pool::{MaybePoolConnection, PoolConnection},
    query::Query,
};
use tokio::sync::OnceCell;

use super::{
    PATIENCE,
    migrate::{MIGRATIONS, migrate},
    record::{Address, Batch, Operation},
    sqlite::Files,
};

const GET: &str = "SELECT body FROM calagent_records WHERE kind = $1 AND owner = $2 AND id = $3";
const LIST_ALL: &str = "SELECT body FROM calagent_records WHERE kind = $1 AND rank < $2 ORDER BY rank DESC LIMIT $3";
const LIST_OWN: &str =
    "SELECT body FROM calagent_records WHERE kind = $1 AND rank < $2 AND owner = $4 ORDER BY rank DESC LIMIT $3";
const IDS: &str = "SELECT id FROM calagent_records WHERE kind = $1 AND owner = $2";
const PUT: &str = "INSERT INTO calagent_records (kind, owner, id, rank, body) VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (kind, owner, id) DO UPDATE SET rank = excluded.rank, body = excluded.body";
const DELETE: &str = "DELETE FROM calagent_records WHERE kind = $1 AND owner = $2 AND id = $3";
const CLEAR: &str = "DELETE FROM calagent_records WHERE kind = $1 AND owner = $2";
const EXPIRE: &str = "DELETE FROM calagent_records WHERE kind = $1 AND rank < $2";

/// The log is kept short because each new process reads all of it.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 60000; PRAGMA wal_autocheckpoint = 500";
/// It never waits, so that silence means a lost server and not a busy lock.
const POSTGRES_LOCK: &str = "SELECT pg_try_advisory_lock($1)";
const POSTGRES_POLL: Duration = Duration::from_millis(5);
const POSTGRES_CONNECTIONS: u32 = 20;
/// How long PostgreSQL may take over one answer, and twice that to give a connection.
const POSTGRES_PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Database {
    pool: AnyPool,
    /// Only SQLite has files.
    files: Option<Files>,
    checkpointed: OnceCell<()>,
}

/// Locks that the system releases if this process dies.
#[derive(Default)]
pub(super) struct Held {
    /// Closing one releases its lock.
    files: Vec<File>,
    /// Queries go through the connection that holds the locks, so that none runs once they are lost.
    connection: Option<PoolConnection<Any>>,
}

impl Database {
    pub async fn sqlite(path: &Path) -> sqlx::Result<Self> {
        sqlx::any::install_default_drivers();
        let files = Files::create(path)?;
        let _alone = files.lock(lock_number("schema")).await?;
        // One connection: SQLite has one writer, and a second would only sleep in its busy handler.
        let pool = AnyPoolOptions::new()
            .max_connections(1)
            .acquire_timeout(PATIENCE)
            .idle_timeout(None)
            .max_lifetime(None)
            .test_before_acquire(false)
            .connect_lazy(&files.url()?)?;
        let mut connection = pool.acquire().await?;
        // Not in the pool's `after_connect`, which would retry a damaged file until its timeout and hide the cause.
        connection.execute(SQLITE_SETTINGS).await?;
        // An empty database has nothing to lose, and its syncs would cost more than the rest of a first booking.
        if files.is_empty()? {
            connection.execute("PRAGMA synchronous = OFF").await?;
        }
        connection.execute("PRAGMA journal_mode = WAL").await?;
        migrate(&mut connection, MIGRATIONS).await?;
        connection.execute("PRAGMA synchronous = NORMAL").await?;
        Ok(Self { pool, files: Some(files), checkpointed: OnceCell::new() })
    }

    pub async fn postgres(url: &str) -> sqlx::Result<Self> {
        sqlx::any::install_default_drivers();
        // A pool would hide a refused connection behind its own timeout.
        let mut connection = within(POSTGRES_PATIENCE, AnyConnection::connect(url)).await?;
        let prepare = async {
            advisory_lock(&mut connection, "schema").await?;
            migrate(&mut connection, MIGRATIONS).await?;
            connection.close().await
        };
        within(POSTGRES_PATIENCE * 2, prepare).await?;
        let pool = AnyPoolOptions::new()
            .max_connections(POSTGRES_CONNECTIONS)
            .acquire_timeout(PATIENCE)
            // An error in either of these closes the connection.
            .test_before_acquire(false)
            .before_acquire(|connection, _| {
                Box::pin(within(POSTGRES_PATIENCE, async { connection.ping().await.map(|()| true) }))
            })
            .after_release(|connection, _| {
                let unlock = async { connection.execute("SELECT 1 FROM pg_advisory_unlock_all()").await.map(|_| true) };
                Box::pin(within(POSTGRES_PATIENCE, unlock))
            })
            .connect_lazy(url)?;
        Ok(Self { pool, files: None, checkpointed: OnceCell::new() })
    }

    pub async fn lock(&self, held: &mut Held, name: &str) -> sqlx::Result<()> {
        if let Some(files) = &self.files {
            held.files.push(files.lock(lock_number(name)).await?);
            return Ok(());
        }
        let connection = match held.connection.take() {
            Some(connection) => connection,
            None => self.acquire().await?,
        };
        advisory_lock(held.connection.insert(connection), name).await
    }

    pub async fn get(&self, held: &mut Held, address: &Address) -> sqlx::Result<Option<String>> {
        let query = sqlx::query_scalar(GET).bind(address.kind).bind(&address.user).bind(&address.id);
        within(self.patience(), query.fetch_optional(&mut *self.connection(held).await?)).await
    }

    pub async fn list(
        &self,
        held: &mut Held,
        kind: &str,
        user: Option<&str>,
        below: i64,
        limit: u32,
    ) -> sqlx::Result<Vec<String>> {
        let list = |sql| sqlx::query_scalar(sql).bind(kind).bind(below).bind(i64::from(limit));
        let query = user.map_or_else(|| list(LIST_ALL), |user| list(LIST_OWN).bind(user));
        within(self.patience(), query.fetch_all(&mut *self.connection(held).await?)).await
    }

    pub async fn ids(&self, held: &mut Held, kind: &str, user: &str) -> sqlx::Result<Vec<String>> {
        let query = sqlx::query_scalar(IDS).bind(kind).bind(user);
        within(self.patience(), query.fetch_all(&mut *self.connection(held).await?)).await
    }

    pub async fn commit(&self, held: &mut Held, batch: Batch) -> sqlx::Result<()> {
        let (mut connection, patience) = (self.connection(held).await?, self.patience());
        if let [only] = batch.0.as_slice() {
            return within(patience, query(only).execute(&mut *connection)).await.map(drop);
        }
        let mut transaction = within(patience, connection.begin()).await?;
        for operation in &batch.0 {
            within(patience, query(operation).execute(&mut *transaction)).await?;
        }
        within(patience, transaction.commit()).await
    }

    /// Rewrites SQLite's file and empties its log. PostgreSQL vacuums by itself.
    pub async fn scrub(&self) -> sqlx::Result<()> {
        match self.files {
            Some(_) => self.pool.execute("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)").await.map(drop),
            None => Ok(()),
        }
    }

    /// PostgreSQL syncs each commit by itself.
    pub async fn flush(&self) -> sqlx::Result<()> {
        let Some(files) = &self.files else { return Ok(()) };
        // The log is of no use without the database file, which may never have been synced.
        let checkpoint = || async { self.pool.execute("PRAGMA wal_checkpoint").await.map(drop) };
        self.checkpointed.get_or_try_init(checkpoint).await?;
        Ok(files.sync_log().await?)
    }

    /// SQLite may wait for another process, and then gives up by itself.
    fn patience(&self) -> Duration {
        if self.files.is_some() { PATIENCE * 2 } else { POSTGRES_PATIENCE }
    }

    async fn acquire(&self) -> sqlx::Result<PoolConnection<Any>> {
        within(self.patience() * 2, self.pool.acquire()).await
    }

    async fn connection<'a>(&self, held: &'a mut Held) -> sqlx::Result<MaybePoolConnection<'a, Any>> {
        Ok(match &mut held.connection {
            Some(connection) => MaybePoolConnection::Connection(&mut **connection),
            None => MaybePoolConnection::PoolConnection(self.acquire().await?),
        })
    }
}

async fn within<T>(limit: Duration, work: impl Future<Output = sqlx::Result<T>>) -> sqlx::Result<T> {
    let silent = |_| io::Error::new(io::ErrorKind::TimedOut, format!("no answer within {} s", limit.as_secs()));
    tokio::time::timeout(limit, work).await.map_err(silent)?
}

async fn advisory_lock(connection: &mut AnyConnection, name: &str) -> sqlx::Result<()> {
    let lock = || sqlx::query_scalar::<_, bool>(POSTGRES_LOCK).bind(lock_number(name));
    while !within(POSTGRES_PATIENCE, lock().fetch_one(&mut *connection)).await? {
        tokio::time::sleep(POSTGRES_POLL).await;
    }
    Ok(())
}

fn query(operation: &Operation) -> Query<'_, Any, AnyArguments> {
    let at = |sql, address: &Address| sqlx::query(sql).bind(address.kind).bind(&address.user).bind(&address.id);
    match operation {
        Operation::Put { address, rank, body } => at(PUT, address).bind(rank).bind(body),
        Operation::Delete(address) => at(DELETE, address),
        Operation::Clear { kind, user } => sqlx::query(CLEAR).bind(kind).bind(user),
        Operation::Expire { kind, below } => sqlx::query(EXPIRE).bind(kind).bind(below),
    }
}

fn lock_number(name: &str) -> i64 {
    let digest = Sha256::digest(name);
    i64::from_be_bytes(std::array::from_fn(|index| digest[index]))
}
