//! A model that Ollama serves: its limits, its queue and the retries.

use std::time::Duration;

use async_trait::async_trait;
use backoff::{ExponentialBackoffBuilder, backoff::Backoff};
use tokio::{
    sync::Semaphore,
    time::{sleep, timeout},
};

use super::{
    ChatReply, ChatRequest, Model,
    server::{Fault, Server},
};
use crate::{Error, ErrorKind, Result};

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
    /// The model's context, in tokens. Changing it reloads the model.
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

/// A model on an Ollama server. Building one does no I/O.
pub struct Ollama {
    pub(super) server: Server,
    pub(super) model: String,
    pub(super) limits: Limits,
    admitted: Semaphore,
    running: Semaphore,
    pub(super) on_wait: Box<dyn Fn(Wait) + Send + Sync>,
}

impl Ollama {
    /// The model named `model` on the server at `host`, which is written as `OLLAMA_HOST` is. Empty means this machine.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Usage`] if `host` is not an address.
    pub fn new(host: &str, model: impl Into<String>, limits: Limits) -> Result<Self> {
        let concurrency = limits.concurrency.clamp(1, Semaphore::MAX_PERMITS);
        Ok(Self {
            server: Server::new(host)?,
            model: model.into(),
            admitted: Semaphore::new(concurrency.saturating_add(limits.queue).min(Semaphore::MAX_PERMITS)),
            running: Semaphore::new(concurrency),
            limits,
            on_wait: Box::new(|_| {}),
        })
    }

    /// Calls `hook` when a long wait begins and ends.
    #[must_use]
    pub fn on_wait(mut self, hook: impl Fn(Wait) + Send + Sync + 'static) -> Self {
        self.on_wait = Box::new(hook);
        self
    }

    /// The call, given up after so many times the timeout.
    pub(super) async fn within<T>(
        &self,
        timeouts: u32,
        call: impl Future<Output = Result<T, Fault>>,
    ) -> Result<T, Fault> {
        let limit = self.limits.timeout.saturating_mul(timeouts);
        timeout(limit, call).await.unwrap_or_else(|_| Err(self.server.stalled(limit)))
    }

    /// `backoff` counts time and not attempts, so it only supplies the delays.
    async fn with_retries(&self, request: &ChatRequest) -> Result<ChatReply> {
        let mut delays = ExponentialBackoffBuilder::new()
            .with_initial_interval(self.limits.backoff)
            .with_multiplier(2.0)
            .with_max_elapsed_time(None)
            .build();
        let mut may_read = true;
        let mut attempts = 0;
        loop {
            attempts += 1;
            match self.attempt(request, &mut may_read).await {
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

#[async_trait]
impl Model for Ollama {
    fn name(&self) -> &str {
        &self.model
    }

    async fn chat(&self, request: &ChatRequest) -> Result<ChatReply> {
        // Ollama queues without limit, and time spent in its queue would count against the timeout.
        let busy =
            || Error::new(ErrorKind::ModelBusy, "too many requests are waiting for the model; try again shortly");
        let _place = self.admitted.try_acquire().map_err(|_| busy())?;
        let _turn = self.running.acquire().await.map_err(|_| busy())?;
        self.with_retries(request).await
    }

    async fn digest(&self) -> Result<Option<String>> {
        Ok(self.models().await?.into_iter().find(|model| model.is_named(&self.model)).map(|model| model.digest))
    }
}
