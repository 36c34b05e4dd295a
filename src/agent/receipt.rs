//! What a finished request leaves behind: its reply, for a redelivery, and its conversation's memory.

use std::sync::atomic::{AtomicI64, Ordering};

use serde::{Deserialize, Serialize};

use super::{
    Request,
    conversation::{Conversation, Memory},
    wall_clock,
};
use crate::{
    Error, ErrorKind, Outcome, Result,
    state::{Batch, Record, Session},
};

const HOUR: i64 = 3_600_000;
/// How long replies and conversations are stored.
const RETENTION: i64 = 7 * 24 * HOUR;

#[derive(Serialize, Deserialize)]
pub(super) struct Reply {
    /// Tells a redelivery from another request.
    pub fingerprint: String,
    pub outcome: Outcome,
}

impl Record for Reply {
    const KIND: &'static str = "reply";

    fn rank(&self) -> i64 {
        wall_clock()
    }
}

impl Reply {
    /// The outcome that the request's idempotency key already has.
    pub async fn replay(session: &mut Session<'_>, request: &Request, fingerprint: &str) -> Result<Option<Outcome>> {
        let Some(key) = request.key() else { return Ok(None) };
        match session.get::<Self>(&request.user, key).await? {
            Some(reply) if reply.fingerprint != fingerprint => Err(Error::new(
                ErrorKind::KeyReused,
                format!("the idempotency key {key:?} was used for another request; give each request its own"),
            )),
            reply => Ok(reply.map(|reply| reply.outcome)),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Receipt {
    pub key: Option<String>,
    pub reply: Reply,
    conversation: Option<(String, Conversation)>,
}

impl Receipt {
    /// With no `memory`, the conversation stays as it is.
    pub fn new(request: &Request, reply: Reply, memory: Option<Memory>) -> Self {
        let conversation = request.conversation.clone().zip(memory.map(|memory| Conversation::new(request, memory)));
        Self { key: request.idempotency_key.clone(), reply, conversation }
    }

    pub fn save(&self, user: &str, mut batch: Batch) -> Batch {
        if let Some(key) = &self.key {
            batch = batch.put(user, key, &self.reply);
        }
        match &self.conversation {
            Some((name, conversation)) => batch.put(user, name, conversation),
            None => batch,
        }
    }
}

/// Removes old replies and conversations, at most once an hour.
#[derive(Default)]
pub(super) struct Sweeper {
    last: AtomicI64,
}

impl Sweeper {
    pub fn sweep(&self, batch: Batch) -> Batch {
        let now = wall_clock();
        let due = |last| (now - last >= HOUR).then_some(now);
        if batch.is_empty() || self.last.try_update(Ordering::Relaxed, Ordering::Relaxed, due).is_err() {
            return batch;
        }
        batch.expire::<Reply>(now - RETENTION).expire::<Conversation>(now - RETENTION)
    }
}
