//! What each stage of the pipeline saw, for `--explain` and golden runs.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A stage of the pipeline, in running order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// The direct reader's reading, or why it declined.
    Direct,
    /// The model's raw reply.
    Reply,
    /// The reply as clean JSON.
    Cleaned,
    /// The action, checked against its schema.
    Validated,
    /// The action, checked against the user's words.
    Grounded,
    /// The action, with its times resolved and its event found.
    Resolved,
}

/// What one stage produced, or why it refused.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Note {
    /// Which stage.
    pub stage: Stage,
    /// False if the stage refused its input.
    pub passed: bool,
    /// The stage's output, or the cause.
    pub text: String,
}

/// The story of one command.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Trace {
    /// The stages, in the order they ran.
    pub notes: Vec<Note>,
    /// Replies received from the model.
    pub replies: u32,
    /// Replies that were sent back with an error.
    pub repairs: u32,
    /// Calls that were repeated after a timeout or server fault.
    pub retries: u32,
    /// Prompt tokens, cached ones included.
    pub prompt_tokens: u64,
    /// Tokens that the model wrote.
    pub reply_tokens: u64,
    /// Wall time of the whole request.
    pub micros: u64,
}

impl Trace {
    /// Records a stage's output.
    pub fn passed(&mut self, stage: Stage, text: impl Into<String>) {
        self.notes.push(Note { stage, passed: true, text: text.into() });
    }

    /// Records why a stage refused.
    pub fn refused(&mut self, stage: Stage, cause: impl Into<String>) {
        self.notes.push(Note { stage, passed: false, text: cause.into() });
    }
}
