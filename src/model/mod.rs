//! Language models.

mod attempt;
mod host;
mod library;
mod ollama;
mod openai;
mod recorder;
mod served;
mod server;

use std::sync::Arc;

use async_trait::async_trait;
use serde::{Deserialize, Serialize};

use crate::{
    Result,
    trace::{Stage, Trace},
};
pub use library::{Installed, PullProgress};
pub use ollama::Ollama;
pub use openai::OpenAi;
pub use recorder::Recorder;
pub(crate) use recorder::Usage;
pub use served::{Limits, Wait};

/// Who said something.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The instructions.
    System,
    /// The user.
    User,
    /// The model.
    Assistant,
}

/// One turn of a chat.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Message {
    /// Who said it.
    pub role: Role,
    /// What was said.
    pub content: String,
}

impl Message {
    /// A turn of a chat.
    pub fn new(role: Role, content: impl Into<String>) -> Self {
        Self { role, content: content.into() }
    }
}

/// What a model is asked.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct ChatRequest {
    /// The instructions and examples: the same for many requests, so that the server can cache them.
    pub prefix: Arc<[Message]>,
    /// The turns of this request.
    pub turns: Vec<Message>,
    /// A JSON Schema that decoding is held to.
    pub format: Option<serde_json::Value>,
    /// The most tokens to write.
    pub max_tokens: u32,
}

/// What a model answered.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatReply {
    /// The reply as written.
    pub text: String,
    /// True if the model was stopped before it had finished.
    pub cut_off: bool,
    /// Prompt tokens, cached ones included.
    pub prompt_tokens: u64,
    /// Tokens written.
    pub reply_tokens: u64,
    /// Calls that failed before this one.
    pub retries: u32,
}

impl ChatReply {
    /// Adds the reply and its costs to a trace.
    pub(crate) fn note_in(&self, trace: &mut Trace) {
        trace.passed(Stage::Reply, &self.text);
        trace.replies += 1;
        trace.retries += self.retries;
        trace.prompt_tokens += self.prompt_tokens;
        trace.reply_tokens += self.reply_tokens;
    }
}

/// A language model. Implement it to use one that neither [`Ollama`] nor [`OpenAi`] reaches.
#[async_trait]
pub trait Model: Send + Sync {
    /// The model's name, for messages and reports.
    fn name(&self) -> &str;

    /// Answers one request.
    async fn chat(&self, request: &ChatRequest) -> Result<ChatReply>;

    /// What identifies the weights behind the name, if that is known. Recordings keep it.
    async fn digest(&self) -> Result<Option<String>> {
        Ok(None)
    }
}
