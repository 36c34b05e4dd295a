//! Records that last as long as the agent.

use std::{cmp::Reverse, collections::BTreeMap};

use super::record::{Address, Batch, Operation};

/// Each record's rank and body.
#[derive(Default)]
pub(super) struct Memory(BTreeMap<Address, (i64, String)>);

impl Memory {
    pub fn get(&self, address: &Address) -> Option<String> {
        self.0.get(address).map(|(_, body)| body.clone())
    }

    pub fn list(&self, kind: &'static str, user: Option<&str>, below: i64, limit: u32) -> Vec<String> {
        let first = Address { kind, user: user.unwrap_or_default().to_owned(), id: String::new() };
        let wanted = |address: &Address| address.kind == kind && user.is_none_or(|user| user == address.user);
        let records = self.0.range(first..).take_while(|(address, _)| wanted(address));
        let mut records: Vec<_> = records.map(|(_, record)| record).filter(|(rank, _)| *rank < below).collect();
        records.sort_by_key(|(rank, _)| Reverse(*rank));
        records.into_iter().take(limit as usize).map(|(_, body)| body.clone()).collect()
    }

    pub fn ids(&self, kind: &str, user: &str) -> Vec<String> {
        self.0.keys().filter(|at| at.kind == kind && at.user == user).map(|at| at.id.clone()).collect()
    }

    pub fn commit(&mut self, batch: Batch) {
        for operation in batch.0 {
            match operation {
                Operation::Put { address, rank, body } => drop(self.0.insert(address, (rank, body))),
                Operation::Delete(address) => drop(self.0.remove(&address)),
                Operation::Clear { kind, user } => self.0.retain(|at, _| at.kind != kind || at.user != user),
                Operation::Expire { kind, below } => self.0.retain(|at, (rank, _)| at.kind != kind || *rank >= below),
            }
        }
    }
}
