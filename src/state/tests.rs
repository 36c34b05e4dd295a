use std::time::Duration;

use serde::{Deserialize, Serialize};
use sqlx::{AnyConnection, Connection};

use super::{migrate::*, *};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Note(i64);

impl Record for Note {
    const KIND: &'static str = "note";

    fn rank(&self) -> i64 {
        self.0
    }
}

#[tokio::test]
async fn memory_and_sqlite_keep_records_alike() {
    let folder = tempfile::tempdir().unwrap();
    for storage in [Storage::Memory, Storage::Sqlite(folder.path().join("odd ?#%41 name/state.db"))] {
        let state = State::new(storage);
        let mut session = state.lock("test").await.unwrap();
        let notes = Batch::default().put("ann", "a", &Note(9)).put("ann", "b", &Note(3)).put("bo", "a", &Note(2));
        session.commit(notes.put("ann", "a", &Note(1))).await.unwrap();
        session.flush().await.unwrap();
        assert_eq!(session.get("ann", "a").await.unwrap(), Some(Note(1)));
        assert_eq!(session.get::<Note>("bo", "b").await.unwrap(), None);
        assert_eq!(session.list::<Note>(Some("ann"), i64::MAX, 9).await.unwrap(), [Note(3), Note(1)]);
        assert_eq!(session.list::<Note>(None, 3, 1).await.unwrap(), [Note(2)]);
        session.commit(Batch::default().expire::<Note>(2).delete::<Note>("ann", "b")).await.unwrap();
        assert_eq!(session.list::<Note>(None, i64::MAX, 9).await.unwrap(), [Note(2)]);
    }
}

#[tokio::test]
async fn a_lock_keeps_out_another_opener_of_the_file_until_it_is_dropped() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| State::new(Storage::Sqlite(folder.path().join("state.db"))));
    let held = first.lock("ann").await.unwrap();
    second.lock("bo").await.unwrap();
    assert!(tokio::time::timeout(Duration::from_millis(50), second.lock("ann")).await.is_err());
    drop(held);
    second.lock("ann").await.unwrap();
}

#[tokio::test]
async fn migrations_keep_data_apply_once_and_fail_whole() {
    sqlx::any::install_default_drivers();
    let mut db = AnyConnection::connect("sqlite::memory:").await.unwrap();
    migrate(&mut db, &MIGRATIONS[..1]).await.unwrap();
    sqlx::query("INSERT INTO calagent_records VALUES ('note', 'ann', 'a', 1, '1')").execute(&mut db).await.unwrap();
    let next = [MIGRATIONS, &["UPDATE calagent_records SET rank = rank + 1"]].concat();
    assert!(migrate(&mut db, &[&next[..], &["not sql"]].concat()).await.is_err());
    migrate(&mut db, &next).await.unwrap();
    migrate(&mut db, &next).await.unwrap();
    let rank: i64 = sqlx::query_scalar("SELECT rank FROM calagent_records").fetch_one(&mut db).await.unwrap();
    assert_eq!(rank, 2);
    let refusal = migrate(&mut db, MIGRATIONS).await.unwrap_err().to_string();
    assert!(refusal.contains("needs an upgrade"), "{refusal}");
}

#[test]
fn a_password_is_never_shown() {
    let storage: Storage = "postgres://ann:hunter2@db.example:5433/cal?password=hunter2".parse().unwrap();
    assert_eq!(storage.to_string(), "postgres://db.example:5433/cal");
}
