//! The schema and its versions.

use sqlx::{AnyConnection, Connection};

/// Version N is the first N entries. A released entry never changes: add another.
pub(super) const MIGRATIONS: &[&str] = &["
    CREATE TABLE calagent_records (
        kind TEXT NOT NULL,
        owner TEXT NOT NULL,
        id TEXT NOT NULL,
        rank BIGINT NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (kind, owner, id)
    );
    CREATE INDEX calagent_records_by_rank ON calagent_records (kind, owner, rank);
"];

/// Brings the database up to date, wholly or not at all. The caller keeps other processes out.
pub(super) async fn migrate(connection: &mut AnyConnection, migrations: &[&'static str]) -> sqlx::Result<()> {
    let versions = "CREATE TABLE IF NOT EXISTS calagent_migrations (version BIGINT NOT NULL)";
    sqlx::query(versions).execute(&mut *connection).await?;
    let newest = "SELECT COALESCE(MAX(version), 0) FROM calagent_migrations";
    let found: i64 = sqlx::query_scalar(newest).fetch_one(&mut *connection).await?;
    let known = migrations.len();
    let Some(missing) = migrations.get(found as usize..) else {
        let cause = format!("it has version {found} and this release knows {known}, so calagent needs an upgrade");
        return Err(sqlx::Error::InvalidArgument(cause));
    };
    if missing.is_empty() {
        return Ok(());
    }
    let mut transaction = connection.begin().await?;
    for migration in missing {
        sqlx::raw_sql(*migration).execute(&mut *transaction).await?;
    }
    let reached = sqlx::query("INSERT INTO calagent_migrations (version) VALUES ($1)").bind(known as i64);
    reached.execute(&mut *transaction).await?;
    transaction.commit().await
}
