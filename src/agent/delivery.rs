//! Getting escalations and mail from their stored queues to their handlers, at least once each.

use std::{
    sync::{Arc, Once, Weak},
    time::Duration,
};

use async_trait::async_trait;
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tokio::{
    sync::{Mutex, Notify},
    time::timeout,
};

use super::{Agent, Escalation, Mail, Mailer, Sent, Shared, wall_clock};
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
    /// How many escalations and mails reached their handlers.
    pub delivered: u32,
    /// Why the pass stopped early.
    pub failure: Option<Error>,
    /// How long until the next try, if any is still to be delivered.
    pub retry_in: Option<Duration>,
}

pub(super) struct Courier {
    pub handler: Option<Arc<dyn EscalationHandler>>,
    pub mailer: Option<Arc<dyn Mailer>>,
    pass: Mutex<()>,
    started: Once,
    news: Arc<Notify>,
}

impl Courier {
    pub fn new(handler: Option<Arc<dyn EscalationHandler>>, mailer: Option<Arc<dyn Mailer>>) -> Self {
        Self { handler, mailer, pass: Mutex::default(), started: Once::new(), news: Arc::default() }
    }
}

/// What has a queue of its own.
pub(super) trait Parcel: Serialize + DeserializeOwned + Send + Sync {
    /// The kind of its records.
    const QUEUE: &'static str;
    /// What a log calls one.
    const NOUN: &'static str;

    /// Its user and its name.
    fn key(&self) -> (&str, &str);
}

impl Parcel for Escalation {
    const QUEUE: &'static str = "delivery";
    const NOUN: &'static str = "an escalation";

    fn key(&self) -> (&str, &str) {
        (&self.user, &self.id)
    }
}

impl Parcel for Mail {
    const QUEUE: &'static str = "mail";
    const NOUN: &'static str = "a mail";

    fn key(&self) -> (&str, &str) {
        (&self.user, &self.id)
    }
}

/// What has not been delivered yet.
#[derive(Serialize, Deserialize)]
pub(super) struct Delivery<T> {
    #[serde(alias = "escalation")]
    parcel: T,
    failures: u32,
    due: i64,
}

impl<T: Parcel> Record for Delivery<T> {
    const KIND: &'static str = T::QUEUE;

    /// The soonest comes first.
    fn rank(&self) -> i64 {
        -self.due
    }
}

impl<T: Parcel> Delivery<T> {
    /// Adds `parcel` to its queue.
    pub fn queued(batch: Batch, parcel: T) -> Batch {
        Self { parcel, failures: 0, due: 0 }.postponed(batch, 0)
    }

    /// Puts the next try off.
    fn postponed(&mut self, batch: Batch, milliseconds: i64) -> Batch {
        self.due = wall_clock() + milliseconds;
        let (user, id) = self.parcel.key();
        batch.put(user, id, self)
    }
}

impl Agent {
    /// What stores an escalation, and queues it if there is a handler.
    pub(super) fn raised(&self, escalation: Escalation) -> Batch {
        let batch = Batch::default().put(&escalation.user, &escalation.id, &escalation);
        if self.0.courier.handler.is_some() { Delivery::queued(batch, escalation) } else { batch }
    }

    /// Keeps delivering escalations and mail for as long as the agent lives. The first of either starts this by itself;
    /// call it at start-up to resume what an earlier process left.
    pub fn deliver_in_background(&self) {
        let courier = &self.0.courier;
        if courier.handler.is_some() || courier.mailer.is_some() || self.0.team.is_some() {
            let start = || drop(tokio::spawn(keep_delivering(Arc::downgrade(&self.0), courier.news.clone())));
            courier.started.call_once(start);
            courier.news.notify_one();
        }
    }

    /// Tries the escalations and the mail that are due, each up to its first failure. For a process that is about to end.
    pub async fn deliver_escalations(&self) -> Result<Deliveries> {
        let (courier, mut deliveries) = (&self.0.courier, Deliveries::default());
        let _alone = courier.pass.lock().await;
        self.deliver_to_teammates(self.teammates_with_post().await?).await;
        if let Some(mailer) = &courier.mailer {
            let send = |mail: Mail| async move {
                Ok(match mailer.send(&mail).await? {
                    Sent::Accepted => Batch::default(),
                    Sent::Refused(cause) => self.raised(Escalation::of_refused(&mail, &cause)),
                })
            };
            self.deliver(send, &mut deliveries).await?;
        }
        if let Some(handler) = &courier.handler {
            let send =
                |escalation: Escalation| async move { handler.deliver(&escalation).await.map(|()| Batch::default()) };
            self.deliver(send, &mut deliveries).await?;
        }
        Ok(deliveries)
    }

    /// One pass over a queue. `send` gives what else is to be stored once a parcel has left it.
    async fn deliver<T: Parcel + Clone, Sending: Future<Output = Result<Batch>>>(
        &self,
        send: impl Fn(T) -> Sending,
        deliveries: &mut Deliveries,
    ) -> Result<()> {
        let mut has_failed = false;
        loop {
            let mut queue = self.0.state.lock("deliveries").await?;
            let Some(mut next) = queue.list::<Delivery<T>>(None, i64::MAX, 1).await?.pop() else { return Ok(()) };
            let wait = Duration::from_millis(u64::try_from(next.due - wall_clock()).unwrap_or_default());
            if !wait.is_zero() || has_failed {
                deliveries.retry_in = Some(deliveries.retry_in.map_or(wait, |other| other.min(wait)));
                return Ok(());
            }
            queue.commit(next.postponed(Batch::default(), CLAIM)).await?;
            drop(queue);

            let late = |_| Err(Error::new(ErrorKind::HandlerFailed, "its handler did not answer in time"));
            let (user, id) = next.parcel.key();
            let batch = match timeout(ATTEMPT_TIMEOUT, send(next.parcel.clone())).await.unwrap_or_else(late) {
                Ok(batch) => {
                    deliveries.delivered += 1;
                    batch.delete::<Delivery<T>>(user, id)
                }
                Err(error) => {
                    tracing::warn!(%error, id, "{} was not delivered; it stays queued", T::NOUN);
                    (deliveries.failure, has_failed) = (Some(error), true);
                    let wait = FIRST_RETRY.saturating_mul(2_i64.saturating_pow(next.failures)).min(SLOWEST_RETRY);
                    next.failures += 1;
                    next.postponed(Batch::default(), wait)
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
