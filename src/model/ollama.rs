//! Chat with a model that Ollama serves: the queue, the deadlines and the retries.

use std::time::Duration;

use async_trait::async_trait;
use backoff::{ExponentialBackoffBuilder, backoff::Backoff};
use ollama_rs::{
    generation::chat::{ChatMessage, MessageRole, request::ChatMessageRequest},
    models::ModelOptions,
};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::{
    sync::Semaphore,
    time::{sleep, timeout},
};

use super::{
    ChatReply, ChatRequest, Message, Model, Role,
    server::{Fault, Server},
};
use crate::{Error, ErrorKind, Result};

/// Loading may take this many timeouts: by default the five minutes that Ollama itself allows.
const LOAD_TIMEOUTS: u32 = 30;
/// Reading a prefix that is not cached may take this many timeouts. On a CPU it takes about ten cached calls' time.
const READ_TIMEOUTS: u32 = 12;
/// A model that is at work answers a ping in milliseconds.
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
    on_wait: Box<dyn Fn(Wait) + Send + Sync>,
}

/// Where the model is before a call.
#[derive(PartialEq)]
enum Residence {
    Unloaded,
    /// At least in part, so a prefix that is not cached is slow to read.
    Cpu,
    /// On a GPU, or behind a proxy that does not say.
    Elsewhere,
}

/// Reports [`Wait::Over`] however the wait ends.
struct Waiting<'a>(&'a Ollama);

impl Drop for Waiting<'_> {
    fn drop(&mut self) {
        (self.0.on_wait)(Wait::Over);
    }
}

/// The reply type of ollama-rs has no `done_reason`, and drops every count if one of them is zero.
#[derive(Deserialize)]
struct Answer {
    message: Said,
    done: bool,
    done_reason: Option<String>,
    #[serde(default)]
    prompt_eval_count: u64,
    #[serde(default)]
    eval_count: u64,
}

#[derive(Deserialize)]
struct Said {
    content: String,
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

    fn waiting(&self, wait: Wait) -> Waiting<'_> {
        (self.on_wait)(wait);
        Waiting(self)
    }

    pub(super) async fn within<T>(
        &self,
        timeouts: u32,
        call: impl Future<Output = Result<T, Fault>>,
    ) -> Result<T, Fault> {
        let limit = self.limits.timeout.saturating_mul(timeouts);
        timeout(limit, call).await.unwrap_or_else(|_| Err(self.server.stalled(limit)))
    }

    fn body<'a>(&self, messages: impl Iterator<Item = &'a Message>, max_tokens: u32) -> Value {
        let messages = messages.map(|message| {
            let role = match message.role {
                Role::System => MessageRole::System,
                Role::User => MessageRole::User,
                Role::Assistant => MessageRole::Assistant,
            };
            ChatMessage::new(role, message.content.clone())
        });
        let options = ModelOptions::default()
            .temperature(0.0)
            .repeat_penalty(1.0)
            .num_ctx(self.limits.context_tokens.into())
            .num_predict(max_tokens.try_into().unwrap_or(i32::MAX));
        let mut body = json!(ChatMessageRequest::new(self.model.clone(), messages.collect()).options(options));
        // Left to itself the server thinks at length, and cuts the instructions off a long prompt without a word.
        for switch in ["think", "truncate", "shift"] {
            body[switch] = false.into();
        }
        body
    }

    /// A chat with no messages returns as soon as the model is loaded and alive, even while it is busy.
    async fn load(&self) -> Result<(), Fault> {
        self.server.call::<Value>("chat", Some(&self.body([].iter(), 1))).await.map(drop)
    }

    async fn residence(&self) -> Result<Residence, Fault> {
        match self.listed("ps").await {
            Ok(loaded) => Ok(match loaded.iter().find(|model| model.is_named(&self.model)) {
                None => Residence::Unloaded,
                Some(model) if model.size_vram < model.size => Residence::Cpu,
                Some(_) => Residence::Elsewhere,
            }),
            Err(fault) if fault.error.kind == ErrorKind::ModelFailed => Ok(Residence::Elsewhere),
            Err(fault) => Err(fault),
        }
    }

    /// One attempt. `may_read` is spent on the long deadline, so that a request gets it once.
    async fn attempt(&self, body: &Value, may_read: &mut bool) -> Result<Answer, Fault> {
        let residence = self.within(1, self.residence()).await?;
        let mut call = std::pin::pin!(self.server.call("chat", Some(body)));
        if residence == Residence::Unloaded && *may_read {
            let _waiting = self.waiting(Wait::Loading);
            // Hanging up aborts a load, so a second try would only start it over.
            self.within(LOAD_TIMEOUTS, self.load()).await.map_err(|fault| Fault {
                passing: fault.passing && fault.error.kind != ErrorKind::ModelTimeout,
                ..fault
            })?;
            *may_read = false;
            (self.on_wait)(Wait::Reading);
            return self.within(READ_TIMEOUTS, call).await;
        }
        let stalled = match self.within(1, &mut call).await {
            Err(fault) if fault.error.kind == ErrorKind::ModelTimeout => fault,
            answer => return answer,
        };
        // The server does not say what its cache holds. A slow call is taken for a first reading only where that is
        // slow, and only if the model still answers a ping. The call stays open meanwhile.
        if residence == Residence::Cpu && std::mem::take(may_read) {
            let ping = timeout(PING_TIMEOUT.min(self.limits.timeout / 2), self.load()).await;
            if matches!(ping, Ok(Ok(()))) {
                let _waiting = self.waiting(Wait::Reading);
                return self.within(READ_TIMEOUTS - 1, call).await;
            }
        }
        Err(stalled)
    }

    /// `backoff` counts time and not attempts, so it only supplies the delays.
    async fn with_retries(&self, body: &Value) -> Result<(Answer, u32)> {
        let mut delays = ExponentialBackoffBuilder::new()
            .with_initial_interval(self.limits.backoff)
            .with_multiplier(2.0)
            .with_max_elapsed_time(None)
            .build();
        let mut may_read = true;
        let mut attempts = 0;
        loop {
            attempts += 1;
            match self.attempt(body, &mut may_read).await {
                Ok(answer) => return Ok((answer, attempts - 1)),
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

        let mut body = self.body(request.prefix.iter().chain(&request.turns), request.max_tokens);
        if let Some(format) = &request.format {
            body["format"] = format.clone();
        }
        let (answer, retries) = self.with_retries(&body).await?;
        Ok(ChatReply {
            text: answer.message.content,
            cut_off: !answer.done || answer.done_reason.is_some_and(|reason| reason != "stop"),
            prompt_tokens: answer.prompt_eval_count,
            reply_tokens: answer.eval_count,
            retries,
        })
    }

    async fn digest(&self) -> Result<Option<String>> {
        Ok(self.models().await?.into_iter().find(|model| model.is_named(&self.model)).map(|model| model.digest))
    }
}
