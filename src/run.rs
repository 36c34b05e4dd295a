//! The state of a brief or task: what it read, did and cost.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How the steps of a brief or task are chosen.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Search, fetch, summarize. It suits small models, and works with none.
    #[default]
    Workflow,
    /// The model plans all the steps first.
    Plan,
    /// The model chooses each step after seeing what came of the last.
    Loop,
}

/// Which limit stopped a run.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    /// It took all its steps.
    Steps,
    /// Its tokens cost all that it may spend.
    Cost,
    /// Its time ran out.
    Deadline,
    /// The model made the same call twice.
    Repeat,
}

/// Where a source is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SourceKind {
    /// In the notes folder.
    Note,
    /// On the calendar.
    Meeting,
    /// On the web.
    Page,
}

/// Something that was read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Source {
    /// Where it is.
    pub kind: SourceKind,
    /// A path inside the notes folder, an event's UID, or a URL.
    pub address: String,
    /// What it is called.
    pub title: String,
}

/// A passage that bears on the goal, in its source's own words.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Fact {
    /// The index of its source in [`Run::sources`].
    pub source: usize,
    /// The passage.
    pub text: String,
}

/// One call of a tool.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct ToolCall {
    /// Why the model made it, in the loop.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub thought: Option<String>,
    /// The tool's name. It is empty if the reply named none.
    pub tool: String,
    /// Its input.
    pub input: serde_json::Value,
    /// What it gave, or why it failed.
    pub observation: String,
    /// Whether it failed.
    pub failed: bool,
}

/// The record of one brief or task.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Run {
    /// The version of this format.
    pub version: u32,
    /// The user's words.
    pub goal: String,
    /// How the steps were chosen.
    pub mode: Mode,
    /// The planner's steps, each as `tool: input`.
    pub plan: Vec<String>,
    /// The calls, in order.
    pub steps: Vec<ToolCall>,
    /// All that facts were taken from.
    pub sources: Vec<Source>,
    /// What was found.
    pub facts: Vec<Fact>,
    /// Prompt tokens, cached ones included.
    pub prompt_tokens: u64,
    /// Tokens that the model wrote.
    pub reply_tokens: u64,
    /// The tokens' price in dollars.
    pub cost: f64,
    /// The limit that ended the run early.
    pub stopped: Option<Stop>,
}

impl Run {
    pub(crate) fn new(goal: &str, mode: Mode) -> Self {
        Self { version: 1, goal: goal.to_owned(), mode, ..Self::default() }
    }
}
