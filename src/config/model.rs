//! The model and its server, from the settings.

use std::sync::Arc;

use super::{Options, Settings, seconds};
use crate::{
    AgentBuilder, Result,
    model::{Limits, Model, Ollama, OpenAi, Wait},
};

const MAX_TIMEOUT_SECONDS: f64 = 3600.0;

/// A model, by the kind of its server.
pub enum Server {
    Ollama(Ollama),
    OpenAi(OpenAi),
}

impl Server {
    pub fn model(self) -> Arc<dyn Model> {
        match self {
            Self::Ollama(model) => Arc::new(model),
            Self::OpenAi(model) => Arc::new(model),
        }
    }
}

impl Settings {
    pub fn timeout(&self) -> Result<Option<std::time::Duration>> {
        seconds("--timeout", self.options.timeout, MAX_TIMEOUT_SECONDS)
    }

    pub fn model_name(&self) -> &str {
        self.options.model.as_deref().unwrap_or(AgentBuilder::DEFAULT_MODEL)
    }

    /// The configured model, with no word of its long waits.
    pub fn model(&self) -> Result<Arc<dyn Model>> {
        self.server(self.model_name(), |_| {}).map(Server::model)
    }

    /// The model of this name on the configured server.
    pub fn server(&self, model: &str, on_wait: impl Fn(Wait) + Send + Sync + 'static) -> Result<Server> {
        let usual = Limits::default();
        let timeout = self.timeout()?.unwrap_or(usual.timeout);
        let (limits, mut key) = (Limits { timeout, ..usual }, self.model_key().into_iter());
        Ok(match address(&self.options) {
            (Some(url), _) => {
                Server::OpenAi(key.try_fold(OpenAi::new(url, model, limits)?.on_wait(on_wait), OpenAi::key)?)
            }
            (None, host) => {
                Server::Ollama(key.try_fold(Ollama::new(host, model, limits)?.on_wait(on_wait), Ollama::key)?)
            }
        })
    }

    /// The key in the file belongs to the server that the file names.
    pub(super) fn model_key(&self) -> Option<&str> {
        let stored = self.stored.model_key.as_deref().filter(|_| address(&self.stored) == address(&self.options));
        self.given.model_key.as_deref().or(stored).filter(|key| !key.trim().is_empty())
    }
}

/// The OpenAI-compatible server, or else Ollama's host.
fn address(options: &Options) -> (Option<&str>, &str) {
    match options.model_url.as_deref().filter(|url| !url.is_empty()) {
        Some(url) => (Some(url), ""),
        None => (None, options.ollama_host.as_deref().unwrap_or_default()),
    }
}
