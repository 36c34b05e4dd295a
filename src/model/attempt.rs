//! One attempt at a chat with Ollama, under the deadline that suits what the server is doing.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{ChatReply, ChatRequest, Message, Ollama, Wait, served::READ_TIMEOUTS, server::Fault};
use crate::ErrorKind;

/// Loading may take this many timeouts: by default the five minutes that Ollama itself allows.
const LOAD_TIMEOUTS: u32 = 30;

/// Where the model is before a call.
#[derive(PartialEq)]
enum Residence {
    Unloaded,
    /// At least in part, so a prefix that is not cached is slow to read.
    Cpu,
    /// On a GPU, or behind a proxy that does not say.
    Elsewhere,
}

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
    pub(super) async fn attempt(&self, request: &ChatRequest, may_read: &AtomicBool) -> Result<ChatReply, Fault> {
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

    fn body<'a>(&self, messages: impl Iterator<Item = &'a Message>, max_tokens: u32) -> Value {
        json!({
            "model": self.0.model,
            "messages": Vec::from_iter(messages),
            "options": {"temperature": 0.0, "repeat_penalty": 1.0, "num_ctx": self.0.limits.context_tokens, "num_predict": max_tokens},
            "stream": false,
            // Left to itself the server thinks at length, and cuts the instructions off a long prompt without a word.
            "think": false,
            "truncate": false,
            "shift": false,
        })
    }

    /// A chat with no messages returns as soon as the model is loaded and alive, even while it is busy.
    async fn load(&self) -> Result<(), Fault> {
        self.0.server.call::<Value>("chat", Some(&self.body([].iter(), 1))).await.map(drop)
    }

    async fn residence(&self) -> Result<Residence, Fault> {
        match self.listed("ps").await {
            Ok(loaded) => Ok(match loaded.iter().find(|model| model.is_named(&self.0.model)) {
                None => Residence::Unloaded,
                Some(model) if model.size_vram < model.size => Residence::Cpu,
                Some(_) => Residence::Elsewhere,
            }),
            Err(fault) if fault.error.kind == ErrorKind::ModelFailed => Ok(Residence::Elsewhere),
            Err(fault) => Err(fault),
        }
    }

    async fn answer(&self, body: &Value, may_read: &AtomicBool) -> Result<Answer, Fault> {
        let residence = self.0.within(1, self.residence()).await?;
        let call = self.0.server.call("chat", Some(body));
        if residence == Residence::Unloaded && may_read.load(Relaxed) {
            let _waiting = self.0.waiting(Wait::Loading);
            // Hanging up aborts a load, so a second try would only start it over.
            self.0.within(LOAD_TIMEOUTS, self.load()).await.map_err(|fault| Fault {
                passing: fault.passing && fault.error.kind != ErrorKind::ModelTimeout,
                ..fault
            })?;
            may_read.store(false, Relaxed);
            (self.0.on_wait)(Wait::Reading);
            return self.0.within(READ_TIMEOUTS, call).await;
        }
        // Only a CPU is so slow to read.
        match residence {
            Residence::Cpu => self.0.patiently(call, self.load(), may_read).await,
            _ => self.0.within(1, call).await,
        }
    }
}
