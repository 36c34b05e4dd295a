//! Getting escalations from the stored queue to their handler, at least once each.

use std::{
    sync::{Arc, Once, Weak},
    time::Duration,
};

use async_trait::async_trait;
use serde::{Deserialize, Serialize};
use tokio::{
    sync::{Mutex, Notify},
    time::timeout,
};

use super::{Agent, Escalation, Shared, wall_clock};
use crate::{
    Error, ErrorKind, Result,
    state::{Batch, Record},
};

const ATTEMPT_TIMEOUT: Duration = Duration::from_secs(10);
/// For this many milliseconds other processes leave an attempt alone.
const CLAIM: i64 = 15_000;
/// The wait after a failure doubles from the first of these to the second, in milliseconds.
const FIRST_RETRY: i64 = 1_000;
const SLOWEST_RETRY: i64 = 15 * 60_000;
/// How often the queue is looked at for what other processes left.
const POLL: Duration = Duration::from_secs(30);

/// Tells a person of escalations.
#[async_trait]
pub trait EscalationHandler: Send + Sync {
    /// Called until it succeeds, with ten seconds for each try. A crash can repeat a success: go by the `id`.
    async fn deliver(&self, escalation: &Escalation) -> Result<()>;
}

/// What came of one pass over the queue.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Deliveries {
    /// How many escalations reached the handler.
    pub delivered: u32,
    /// Why the pass stopped early.
    pub failure: Option<Error>,
    /// How long until the next try, if any escalation is still to be delivered.
    pub retry_in: Option<Duration>,
}

pub(super) struct Courier {
    handler: Arc<dyn EscalationHandler>,
    pass: Mutex<()>,
    started: Once,
    news: Arc<Notify>,
}

impl Courier {
    pub fn new(handler: Arc<dyn EscalationHandler>) -> Self {
        Self { handler, pass: Mutex::default(), started: Once::new(), news: Arc::default() }
    }
}

/// An escalation that has not been delivered yet.
#[derive(Serialize, Deserialize)]
pub(super) struct Delivery {
    escalation: Escalation,
    failures: u32,
    due: i64,
}

impl Record for Delivery {
    const KIND: &'static str = "delivery";

    /// The soonest comes first.
    fn rank(&self) -> i64 {
        -self.due
    }
}

impl Delivery {
    pub fn new(escalation: Escalation) -> Self {
        Self { escalation, failures: 0, due: wall_clock() }
    }

    /// Puts the next try off, and gives the change to store.
    fn postpone(&mut self, milliseconds: i64) -> Batch {
        self.due = wall_clock() + milliseconds;
        Batch::default().put(&self.escalation.user, &self.escalation.id, self)
    }
}

impl Agent {
    /// Keeps delivering escalations for as long as the agent lives. The first escalation starts this by itself;
    /// call it at start-up to resume what an earlier process left.
    pub fn deliver_in_background(&self) {
        let Some(courier) = &self.0.courier else { return };
        let start = || drop(tokio::spawn(keep_delivering(Arc::downgrade(&self.0), courier.news.clone())));
        courier.started.call_once(start);
        courier.news.notify_one();
    }

    /// Tries the escalations that are due, and stops at the first failure. For a process that is about to end.
    pub async fn deliver_escalations(&self) -> Result<Deliveries> {
        let mut deliveries = Deliveries::default();
        let Some(courier) = &self.0.courier else { return Ok(deliveries) };
        let _alone = courier.pass.lock().await;
        loop {
            let mut queue = self.0.state.lock("deliveries").await?;
            let Some(mut next) = queue.list::<Delivery>(None, i64::MAX, 1).await?.pop() else { return Ok(deliveries) };
            let wait = u64::try_from(next.due - wall_clock()).unwrap_or_default();
            if wait > 0 || deliveries.failure.is_some() {
                return Ok(Deliveries { retry_in: Some(Duration::from_millis(wait)), ..deliveries });
            }
            queue.commit(next.postpone(CLAIM)).await?;
            drop(queue);

            let late = |_| Err(Error::new(ErrorKind::HandlerFailed, "the escalation handler did not answer in time"));
            let attempt = timeout(ATTEMPT_TIMEOUT, courier.handler.deliver(&next.escalation)).await;
            let batch = match attempt.unwrap_or_else(late) {
                Ok(()) => {
                    deliveries.delivered += 1;
                    Batch::default().delete::<Delivery>(&next.escalation.user, &next.escalation.id)
                }
                Err(error) => {
                    tracing::warn!(%error, id = next.escalation.id, "an escalation was not delivered; it stays queued");
                    deliveries.failure = Some(error);
                    let wait = FIRST_RETRY.saturating_mul(2_i64.saturating_pow(next.failures)).min(SLOWEST_RETRY);
                    next.failures += 1;
                    next.postpone(wait)
                }
            };
            self.0.state.session().commit(batch).await?;
        }
    }
}

async fn keep_delivering(shared: Weak<Shared>, news: Arc<Notify>) {
    while let Some(agent) = shared.upgrade().map(Agent) {
        let pass = agent.deliver_escalations().await.inspect_err(|error| tracing::warn!(%error, "cannot deliver"));
        drop(agent);
        let wait = pass.ok().and_then(|pass| pass.retry_in).unwrap_or(POLL).min(POLL);
        timeout(wait, news.notified()).await.ok();
    }
}
