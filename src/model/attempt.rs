//! One attempt at a chat with Ollama, under the deadline that suits what the server is doing.

use std::time::Duration;

use ollama_rs::{
    generation::chat::{ChatMessage, MessageRole, request::ChatMessageRequest},
    models::ModelOptions,
};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::{ChatReply, ChatRequest, Message, Ollama, Role, Wait, server::Fault};
use crate::ErrorKind;

/// Loading may take this many timeouts: by default the five minutes that Ollama itself allows.
const LOAD_TIMEOUTS: u32 = 30;
/// Reading a prefix that is not cached may take this many timeouts. On a CPU it takes about ten cached calls' time.
const READ_TIMEOUTS: u32 = 12;
/// A model that is at work answers a ping in milliseconds.
const PING_TIMEOUT: Duration = Duration::from_secs(2);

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
    /// `may_read` is spent on the long deadline, so that a request gets it once.
    pub(super) async fn attempt(&self, request: &ChatRequest, may_read: &mut bool) -> Result<ChatReply, Fault> {
        let mut body = self.body(request.prefix.iter().chain(&request.turns), request.max_tokens);
        if let Some(format) = &request.format {
            body["format"] = format.clone();
        }
        let answer = self.answer(&body, may_read).await?;
        Ok(ChatReply {
            text: answer.message.content,
            cut_off: !answer.done || answer.done_reason.is_some_and(|reason| reason != "stop"),
            prompt_tokens: answer.prompt_eval_count,
            reply_tokens: answer.eval_count,
            retries: 0,
        })
    }

    fn waiting(&self, wait: Wait) -> Waiting<'_> {
        (self.on_wait)(wait);
        Waiting(self)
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

    async fn answer(&self, body: &Value, may_read: &mut bool) -> Result<Answer, Fault> {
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
}
