//! What models on any server share: their limits, their queue, their deadlines and the retries.

use std::{
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use backoff::{ExponentialBackoffBuilder, backoff::Backoff};
use tokio::{
    sync::Semaphore,
    time::{sleep, timeout},
};

use super::{
    ChatReply,
    server::{Fault, Server},
};
use crate::{Error, ErrorKind, Result};

/// Reading a prefix that is not cached may take this many timeouts. On a CPU it takes about twenty cached calls' time.
pub(super) const READ_TIMEOUTS: u32 = 12;
/// A server that is at work answers a ping in milliseconds.
const PING_TIMEOUT: Duration = Duration::from_secs(2);

/// How long to wait for a model, and how much to ask of it at once.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Limits {
    /// For one call. Loading the model may take 30 times this, and reading a new prefix 12 times.
    pub timeout: Duration,
    /// Calls made before giving up, the first included.
    pub attempts: u32,
    /// The mean wait before the first retry. It doubles each time.
    pub backoff: Duration,
    /// Calls in flight at once. Ollama runs one at a time unless `OLLAMA_NUM_PARALLEL` is set.
    pub concurrency: usize,
    /// Calls that may wait for their turn. One more is [`ErrorKind::ModelBusy`].
    pub queue: usize,
    /// The model's context on Ollama, in tokens. Changing it reloads the model.
    pub context_tokens: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(10),
            attempts: 3,
            backoff: Duration::from_millis(250),
            concurrency: 1,
            queue: 64,
            context_tokens: 4096,
        }
    }
}

/// A long wait, for a spinner.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Wait {
    /// The server is loading the model.
    Loading,
    /// The model is reading its instructions for the first time.
    Reading,
    /// The wait has ended, well or badly.
    Over,
}

pub(super) struct Served {
    pub server: Server,
    pub model: String,
    pub limits: Limits,
    pub on_wait: Box<dyn Fn(Wait) + Send + Sync>,
    admitted: Semaphore,
    running: Semaphore,
}

/// Reports [`Wait::Over`] however the wait ends.
pub(super) struct Waiting<'a>(&'a Served);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        (self.0.on_wait)(Wait::Over);
    }
}

impl Served {
    pub fn new(server: Server, model: String, limits: Limits) -> Self {
        let concurrency = limits.concurrency.clamp(1, Semaphore::MAX_PERMITS);
        Self {
            server,
            model,
            admitted: Semaphore::new(concurrency.saturating_add(limits.queue).min(Semaphore::MAX_PERMITS)),
            running: Semaphore::new(concurrency),
            limits,
            on_wait: Box::new(|_| {}),
        }
    }

    pub fn waiting(&self, wait: Wait) -> Waiting<'_> {
        (self.on_wait)(wait);
        Waiting(self)
    }

    /// The call, given up after so many times the timeout.
    pub async fn within<T>(&self, timeouts: u32, call: impl Future<Output = Result<T, Fault>>) -> Result<T, Fault> {
        let limit = self.limits.timeout.saturating_mul(timeouts);
        timeout(limit, call).await.unwrap_or_else(|_| Err(self.server.stalled(limit)))
    }

    /// A server does not say what its cache holds. So a slow call is taken for a first reading of the prefix, if
    /// `may_read` is unspent and the server still answers a `ping`. The call stays open meanwhile.
    pub async fn patiently<T>(
        &self,
        call: impl Future<Output = Result<T, Fault>>,
        ping: impl Future<Output = Result<(), Fault>>,
        may_read: &AtomicBool,
    ) -> Result<T, Fault> {
        let mut call = std::pin::pin!(call);
        let stalled = match self.within(1, &mut call).await {
            Err(fault) if fault.error.kind == ErrorKind::ModelTimeout => fault,
            answer => return answer,
        };
        if may_read.swap(false, Ordering::Relaxed)
            && matches!(timeout(PING_TIMEOUT.min(self.limits.timeout / 2), ping).await, Ok(Ok(())))
        {
            let _waiting = self.waiting(Wait::Reading);
            return self.within(READ_TIMEOUTS - 1, call).await;
        }
        Err(stalled)
    }

    /// Waits for a turn, and then makes attempts until one succeeds or they are spent.
    pub async fn chat<F: Future<Output = Result<ChatReply, Fault>>>(
        &self,
        attempt: impl Fn() -> F,
    ) -> Result<ChatReply> {
        // Servers queue without limit, and time spent in their queue would count against the timeout.
        let busy =
            || Error::new(ErrorKind::ModelBusy, "too many requests are waiting for the model; try again shortly");
        let _place = self.admitted.try_acquire().map_err(|_| busy())?;
        let _turn = self.running.acquire().await.map_err(|_| busy())?;
        // `backoff` counts time and not attempts, so it only supplies the delays.
        let mut delays = ExponentialBackoffBuilder::new()
            .with_initial_interval(self.limits.backoff)
            .with_multiplier(2.0)
            .with_max_elapsed_time(None)
            .build();
        let mut attempts = 0;
        loop {
            attempts += 1;
            match attempt().await {
                Ok(reply) => return Ok(ChatReply { retries: attempts - 1, ..reply }),
                Err(fault) if fault.passing && attempts < self.limits.attempts => {
                    sleep(delays.next_backoff().unwrap_or_default()).await;
                }
                Err(Fault { error, .. }) if attempts == 1 => return Err(error),
                Err(Fault { error, .. }) => {
                    return Err(Error::new(error.kind, format!("{error} ({attempts} attempts)")));
                }
            }
        }
    }
}
