//! A model that Ollama serves.

use std::sync::atomic::AtomicBool;

use async_trait::async_trait;

use super::{
    ChatReply, ChatRequest, Limits, Model, Wait, host,
    served::Served,
    server::{Api, Server},
};
use crate::Result;

/// A model on an Ollama server. Building one does no I/O.
pub struct Ollama(pub(super) Served);

impl Ollama {
    /// The model named `model` on the server at `host`, which is written as `OLLAMA_HOST` is. Empty means this machine.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Usage`](crate::ErrorKind::Usage) if `host` is not an address.
    pub fn new(host: &str, model: impl Into<String>, limits: Limits) -> Result<Self> {
        Ok(Self(Served::new(Server::new(Api::Ollama, host::parse(host)?), model.into(), limits)))
    }

    /// Sends `key` as a bearer token.
    ///
    /// # Errors
    ///
    /// A key that no header can hold, or one that would cross the internet unencrypted.
    pub fn key(mut self, key: &str) -> Result<Self> {
        self.0.server.set_key(key).map(|()| self)
    }

    /// Calls `hook` when a long wait begins and ends.
    #[must_use]
    pub fn on_wait(mut self, hook: impl Fn(Wait) + Send + Sync + 'static) -> Self {
        self.0.on_wait = Box::new(hook);
        self
    }
}

#[async_trait]
impl Model for Ollama {
    fn name(&self) -> &str {
        &self.0.model
    }

    async fn chat(&self, request: &ChatRequest) -> Result<ChatReply> {
        let may_read = AtomicBool::new(true);
        self.0.chat(|| self.attempt(request, &may_read)).await
    }

    async fn digest(&self) -> Result<Option<String>> {
        Ok(self.models().await?.into_iter().find(|model| model.is_named(self.name())).map(|model| model.digest))
    }
}
