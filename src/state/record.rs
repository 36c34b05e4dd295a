//! Records, and batches of changes to them.

use serde::{Serialize, de::DeserializeOwned};

/// Something kept for a user, as JSON. A change to a record's shape that old JSON does not fit needs a migration.
pub(crate) trait Record: Serialize + DeserializeOwned {
    /// The stored name of this kind of record.
    const KIND: &'static str;

    /// What records of this kind are ordered and expired by.
    fn rank(&self) -> i64;
}

/// Names one record.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Address {
    pub kind: &'static str,
    pub user: String,
    pub id: String,
}

impl Address {
    pub fn of<R: Record>(user: &str, id: &str) -> Self {
        Self { kind: R::KIND, user: user.to_owned(), id: id.to_owned() }
    }
}

pub(super) enum Operation {
    Put { address: Address, rank: i64, body: String },
    Delete(Address),
    Clear { kind: &'static str, user: String },
    Expire { kind: &'static str, below: i64 },
}

/// Changes that are made together.
#[derive(Default)]
pub(crate) struct Batch(pub(super) Vec<Operation>);

impl Batch {
    /// Adds or replaces a record.
    pub fn put<R: Record>(mut self, user: &str, id: &str, record: &R) -> Self {
        let body = serde_json::json!(record).to_string();
        self.0.push(Operation::Put { address: Address::of::<R>(user, id), rank: record.rank(), body });
        self
    }

    /// Removes a record, if it is there.
    pub fn delete<R: Record>(mut self, user: &str, id: &str) -> Self {
        self.0.push(Operation::Delete(Address::of::<R>(user, id)));
        self
    }

    /// Removes all of a user's records of a kind.
    pub fn clear<R: Record>(mut self, user: &str) -> Self {
        self.0.push(Operation::Clear { kind: R::KIND, user: user.to_owned() });
        self
    }

    /// Removes every user's records of a kind that rank below `below`.
    pub fn expire<R: Record>(mut self, below: i64) -> Self {
        self.0.push(Operation::Expire { kind: R::KIND, below });
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
