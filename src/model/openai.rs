//! A model behind OpenAI's chat API, which llama.cpp, vLLM, LM Studio and most hosted services also speak.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use async_trait::async_trait;
use serde::Deserialize;
use serde_json::{Value, json};
use url::Url;

use super::{
    ChatReply, ChatRequest, Limits, Model, Wait,
    served::Served,
    server::{Api, Fault, Server, printable},
};
use crate::{Result, error::usage};

/// A model on an OpenAI-compatible server. Building one does no I/O.
pub struct OpenAi {
    served: Served,
    /// Set once the server has refused an optional field or the schema, as OpenAI's reasoning models and strict gateways do.
    is_strict: AtomicBool,
}

#[derive(Deserialize)]
struct Answer {
    choices: [Choice; 1],
    usage: Option<Counts>,
}

#[derive(Deserialize)]
struct Choice {
    message: Said,
    finish_reason: Option<String>,
}

#[derive(Deserialize)]
struct Said {
    content: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Counts {
    prompt_tokens: u64,
    completion_tokens: u64,
}

impl OpenAi {
    /// The model named `model` on the server whose API begins at `url`, such as `http://127.0.0.1:8080/v1`.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Usage`](crate::ErrorKind::Usage) if `url` is no HTTP address.
    pub fn new(url: &str, model: impl Into<String>, limits: Limits) -> Result<Self> {
        let root = url.trim().trim_end_matches('/').trim_end_matches("/chat/completions");
        let url = Url::parse(&format!("{root}/")).ok();
        let url = url.filter(|url| matches!(url.scheme(), "http" | "https") && url.query().is_none());
        let url = url.ok_or_else(|| usage("--model-url is not an address; write it like http://127.0.0.1:8080/v1"))?;
        Ok(Self { served: Served::new(Server::new(Api::OpenAi, url), model.into(), limits), is_strict: false.into() })
    }

    /// Sends `key` as a bearer token.
    ///
    /// # Errors
    ///
    /// A key that no header can hold, or one that would cross the internet unencrypted.
    pub fn key(mut self, key: &str) -> Result<Self> {
        self.served.server.set_key(key).map(|()| self)
    }

    /// Calls `hook` when a long wait begins and ends.
    #[must_use]
    pub fn on_wait(mut self, hook: impl Fn(Wait) + Send + Sync + 'static) -> Self {
        self.served.on_wait = Box::new(hook);
        self
    }

    /// The server's address, without any password.
    pub fn address(&self) -> String {
        self.served.server.address()
    }

    /// The names of the models that the server has.
    pub async fn models(&self) -> Result<Vec<String>> {
        Ok(self.served.within(1, self.listed()).await?)
    }

    async fn listed(&self) -> Result<Vec<String>, Fault> {
        #[derive(Deserialize)]
        struct List {
            data: Vec<Value>,
        }
        let List { data } = self.served.server.call("models", None).await?;
        Ok(data.iter().filter_map(|model| model["id"].as_str()).map(printable).collect())
    }

    fn body(&self, request: &ChatRequest) -> Value {
        let messages: Vec<_> = request.prefix.iter().chain(&request.turns).collect();
        let mut body = json!({"model": self.served.model, "messages": messages});
        let is_strict = self.is_strict.load(Relaxed);
        if let Some(schema) = &request.format {
            body["response_format"] = if is_strict {
                json!({"type": "json_object"})
            } else {
                json!({"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}})
            };
        }
        if !is_strict {
            body["temperature"] = 0.into();
            body["max_tokens"] = request.max_tokens.into();
            body["chat_template_kwargs"] = json!({"enable_thinking": false});
        }
        body
    }

    async fn answer(&self, request: &ChatRequest) -> Result<Answer, Fault> {
        let call = async || self.served.server.call("chat/completions", Some(&self.body(request))).await;
        match call().await {
            Err(fault) if fault.is_bad_request && !self.is_strict.swap(true, Relaxed) => {
                // If that does not help either, the fields were not the cause.
                call().await.inspect_err(|_| self.is_strict.store(false, Relaxed))
            }
            answer => answer,
        }
    }

    async fn attempt(&self, request: &ChatRequest, may_read: &AtomicBool) -> Result<ChatReply, Fault> {
        let ping = async { self.listed().await.map(drop) };
        let Answer { choices: [choice], usage } = self.served.patiently(self.answer(request), ping, may_read).await?;
        let counts = usage.unwrap_or_default();
        Ok(ChatReply {
            text: choice.message.content.unwrap_or_default(),
            cut_off: choice.finish_reason.is_some_and(|reason| reason == "length" || reason == "content_filter"),
            prompt_tokens: counts.prompt_tokens,
            reply_tokens: counts.completion_tokens,
            retries: 0,
        })
    }
}

#[async_trait]
impl Model for OpenAi {
    fn name(&self) -> &str {
        &self.served.model
    }

    async fn chat(&self, request: &ChatRequest) -> Result<ChatReply> {
        let may_read = AtomicBool::new(true);
        self.served.chat(|| self.attempt(request, &may_read)).await
    }
}
