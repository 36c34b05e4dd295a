//! Records in SQLite or PostgreSQL, through one set of queries.

use std::{fs::File, path::Path, time::Duration};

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
const PUT: &str = "INSERT INTO calagent_records (kind, owner, id, rank, body) VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT (kind, owner, id) DO UPDATE SET rank = excluded.rank, body = excluded.body";
const DELETE: &str = "DELETE FROM calagent_records WHERE kind = $1 AND owner = $2 AND id = $3";
const EXPIRE: &str = "DELETE FROM calagent_records WHERE kind = $1 AND rank < $2";

/// The log is kept short because each new process reads all of it.
const SQLITE_SETTINGS: &str = "PRAGMA busy_timeout = 60000; PRAGMA wal_autocheckpoint = 500";
const POSTGRES_LOCK: &str = "SELECT 1 FROM pg_advisory_lock($1)";
const POSTGRES_CONNECTIONS: u32 = 20;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

pub(super) struct Database {
    pool: AnyPool,
    /// Only SQLite has files.
    files: Option<Files>,
    checkpointed: OnceCell<()>,
}

/// A lock that the system releases if this process dies.
pub(super) enum Held {
    File(#[expect(dead_code, reason = "closing the file releases the lock")] File),
    /// Queries go through the connection that holds the lock, so that none runs once the lock is lost.
    Connection(PoolConnection<Any>),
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
        let connection = tokio::time::timeout(CONNECT_TIMEOUT, AnyConnection::connect(url)).await;
        let mut connection = connection.map_err(std::io::Error::from)??;
        sqlx::query(POSTGRES_LOCK).bind(lock_number("schema")).execute(&mut connection).await?;
        migrate(&mut connection, MIGRATIONS).await?;
        connection.close().await?;
        let pool = AnyPoolOptions::new()
            .max_connections(POSTGRES_CONNECTIONS)
            .acquire_timeout(PATIENCE)
            .after_release(|connection, _| {
                Box::pin(async { connection.execute("SELECT 1 FROM pg_advisory_unlock_all()").await.map(|_| true) })
            })
            .connect_lazy(url)?;
        Ok(Self { pool, files: None, checkpointed: OnceCell::new() })
    }

    pub async fn lock(&self, name: &str) -> sqlx::Result<Held> {
        if let Some(files) = &self.files {
            return Ok(Held::File(files.lock(lock_number(name)).await?));
        }
        let mut connection = self.pool.acquire().await?;
        sqlx::query(POSTGRES_LOCK).bind(lock_number(name)).execute(&mut *connection).await?;
        Ok(Held::Connection(connection))
    }

    pub async fn get(&self, held: &mut Option<Held>, address: &Address) -> sqlx::Result<Option<String>> {
        let query = sqlx::query_scalar(GET).bind(address.kind).bind(&address.user).bind(&address.id);
        query.fetch_optional(&mut *self.connection(held).await?).await
    }

    pub async fn list(
        &self,
        held: &mut Option<Held>,
        kind: &str,
        user: Option<&str>,
        below: i64,
        limit: u32,
    ) -> sqlx::Result<Vec<String>> {
        let list = |sql| sqlx::query_scalar(sql).bind(kind).bind(below).bind(i64::from(limit));
        let query = user.map_or_else(|| list(LIST_ALL), |user| list(LIST_OWN).bind(user));
        query.fetch_all(&mut *self.connection(held).await?).await
    }

    pub async fn commit(&self, held: &mut Option<Held>, batch: Batch) -> sqlx::Result<()> {
        let mut connection = self.connection(held).await?;
        if let [only] = batch.0.as_slice() {
            return query(only).execute(&mut *connection).await.map(drop);
        }
        let mut transaction = connection.begin().await?;
        for operation in &batch.0 {
            query(operation).execute(&mut *transaction).await?;
        }
        transaction.commit().await
    }

    /// PostgreSQL syncs each commit by itself.
    pub async fn flush(&self) -> sqlx::Result<()> {
        let Some(files) = &self.files else { return Ok(()) };
        // The log is of no use without the database file, which may never have been synced.
        let checkpoint = || async { self.pool.execute("PRAGMA wal_checkpoint").await.map(drop) };
        self.checkpointed.get_or_try_init(checkpoint).await?;
        Ok(files.sync_log().await?)
    }

    async fn connection<'a>(&self, held: &'a mut Option<Held>) -> sqlx::Result<MaybePoolConnection<'a, Any>> {
        Ok(match held {
            Some(Held::Connection(connection)) => MaybePoolConnection::Connection(&mut **connection),
            _ => MaybePoolConnection::PoolConnection(self.pool.acquire().await?),
        })
    }
}

fn query(operation: &Operation) -> Query<'_, Any, AnyArguments> {
    let at = |sql, address: &Address| sqlx::query(sql).bind(address.kind).bind(&address.user).bind(&address.id);
    match operation {
        Operation::Put { address, rank, body } => at(PUT, address).bind(rank).bind(body),
        Operation::Delete(address) => at(DELETE, address),
        Operation::Expire { kind, below } => sqlx::query(EXPIRE).bind(kind).bind(below),
    }
}

fn lock_number(name: &str) -> i64 {
    let digest = Sha256::digest(name);
    i64::from_be_bytes(std::array::from_fn(|index| digest[index]))
}
